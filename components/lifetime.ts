import { defineComponent, timer } from '../src/ecs/component.ts';

/** Removes a ground item, or a monster that was summoned for a while, when its time is up. */
export const Lifetime = defineComponent({ expiryTimer: timer() });

import { defineComponent, i32, timer } from '../src/ecs/component.ts';

/** A creature is alive while `hp` is above 0. */
export const Vitals = defineComponent({
  hp: i32({ saved: 'hp', public: true }),
  mp: i32({ saved: 'mp', public: true }),
  sp: i32({ saved: 'sp', public: true }),
  regenerationTimer: timer({ handedOff: true }),
});

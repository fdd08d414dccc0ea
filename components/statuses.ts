import { defineComponent, f64, i32, object, timer, u32 } from '../src/ecs/component.ts';
import type { DamageParts, Effect } from '../src/tables/effects.ts';

/** An effect that runs on one creature. Times are game times, or infinity. */
export interface Status {
  readonly effect: Effect;
  readonly until: number;
  readonly stacks: number;
  /** Those of the effect's states that took. They may end before the rest. */
  states: number;
  readonly statesUntil: number;
  /** When it next damages or heals, and the damage of all its stacks. */
  nextAt: number;
  readonly damage: DamageParts | undefined;
  /** An id and no handle, since a status outlasts a logout and a handoff. 0 if nobody cast it. */
  readonly casterId: number;
  readonly casterTid: number;
  /** The caster's copy of the skill. */
  readonly skillId: number;
  /** The script that ends it if it is switched off. */
  readonly script: string | undefined;
  /** It ends when its caster, a monster, evades or dies. */
  readonly endsWithFight: boolean;
}

type List = readonly Status[] | undefined;

/** Ten years, as JSON has no infinity. */
const MAX_SAVED_MS = 3.2e11;

function withTimes(list: List, change: (time: number) => number): List {
  return list?.map((status) => ({
    ...status,
    until: change(status.until),
    statesUntil: change(status.statesUntil),
    nextAt: change(status.nextAt),
  }));
}

/** R-STATUS-6 */
export const isSaved = ({ effect, endsWithFight }: Status): boolean => effect.isHostile === true && !endsWithFight;

export const Statuses = defineComponent({
  /** Undefined when it has none. The list is replaced, never changed. */
  list: object<List>({
    saved: 'statuses',
    handedOff: true,
    shiftTimes: (list, ms) => withTimes(list, (time) => time + ms),
    toSaved: (list) =>
      list?.some(isSaved) ? withTimes(list.filter(isSaved), (ms) => Math.min(ms, MAX_SAVED_MS)) : undefined,
    summarise: (list) => list?.map(({ effect, stacks, until }) => ({ key: effect.key, stacks, until })),
  }),
  /** Due when one of them next acts or ends. */
  timer: timer(),
  /** Bits of `State`, from its statuses and passives. */
  states: u32(),
  /** These two follow from the list too. Every hit reads them. */
  damageTaken: f64({ initial: 1 }),
  floorHp: i32(),
});

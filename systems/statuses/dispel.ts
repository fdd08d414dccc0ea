import type { Status } from '../../components/statuses.ts';
import { State } from '../../src/tables/effects.ts';
import type { Dispel } from '../../src/tables/skill.ts';

const ENDS: Readonly<Record<Dispel, (status: Status) => unknown>> = {
  hostile: ({ effect }) => effect.isHostile,
  all: () => true,
  stunsAndSlows: ({ effect, states }) =>
    states & (State.stunned | State.slowed) ||
    (effect.isHostile && ((effect.percent?.speed ?? 0) < 0 || (effect.factors?.speed ?? 1) < 1)),
  states: ({ states }) => states,
};

/** Boosts, and what GMs and resurrection give, are never dispelled. */
export function isEndedBy(dispel: Dispel): (status: Status) => boolean {
  return (status) => status.effect.isDispellable === true && Boolean(ENDS[dispel](status));
}

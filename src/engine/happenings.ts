// What the tick tells scripts.
import type { World } from './world.ts';

export interface Happening {
  readonly kind: 'spawned' | 'hit' | 'killedPlayer' | 'evaded' | 'died';
  readonly monster: number;
  /** The handle of the attacker, the victim or the killer. */
  readonly other: number;
  readonly damage: number;
}

/** Only for monsters that scripts have to do with, so that the rest cost nothing. */
export function record(world: World, kind: Happening['kind'], monster: number, other = 0, damage = 0): void {
  const { behaviours, effects } = world.components.Monster;
  if (behaviours[monster] > 0 || effects[monster]) world.happenings.push({ kind, monster, other, damage });
}

/** Its behaviours run from the next tick, for as long as something keeps it awake. */
export function wake(world: World, entity: number): void {
  if (world.components.Monster.behaviours[entity] > 0) world.woken.add(entity);
}

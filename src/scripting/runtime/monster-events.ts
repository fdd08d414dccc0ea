import { handleOf, isAlive, isMonster, resolve } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Death, Origin, WorldEvent } from '../../engine/world-events.ts';
import type { Kill } from '../api/context.ts';
import type { Creature } from '../api/entities.ts';
import { isLiving } from './handles.ts';

/** A world event, as the behaviours of one monster see it. `other` and `victims` are handles. */
export type MonsterEvent = { readonly monster: number } & (
  | { readonly kind: 'spawned' }
  | { readonly kind: 'evaded' }
  | { readonly kind: 'hit' | 'struck'; readonly other: number; readonly damage: number; readonly cause: Origin }
  | { readonly kind: 'killedPlayer'; readonly other: number }
  | { readonly kind: 'died'; readonly death: Death }
  | { readonly kind: 'telegraphLanded'; readonly name: string; readonly victims: readonly number[] }
  | { readonly kind: 'interrupted'; readonly name: string }
);

/** Calls `tell` for each creature with behaviours that the event is about. */
export function toMonsterEvents(world: World, event: WorldEvent, tell: (event: MonsterEvent) => void): void {
  const { behaviours } = world.components.Monster;
  switch (event.kind) {
    case 'respawned':
      return tell({ kind: 'spawned', monster: event.monster });
    case 'evaded':
    case 'telegraphLanded':
    case 'interrupted':
      return tell(event);
    case 'damaged': {
      const { target, sourceHandle, amount: damage, origin: cause } = event;
      const source = resolve(world, sourceHandle);
      if (behaviours[target] > 0) tell({ kind: 'hit', monster: target, other: sourceHandle, damage, cause });
      if (behaviours[source] > 0 && isAlive(world, target))
        tell({ kind: 'struck', monster: source, other: handleOf(world, target), damage, cause });
      return;
    }
    case 'killed':
      if (isMonster(world, event.victim)) return tell({ kind: 'died', monster: event.victim, death: event });
      return tell({ kind: 'killedPlayer', monster: event.killer, other: event.victimHandle });
    default:
  }
}

export function killOf(world: World, { hit, killerHandle, threat = [] }: Death): Kill {
  const remembered = threat.toSorted((a, b) => b.damage - a.damage).map(({ attacker }) => attacker);
  const participants = [...new Set([...remembered, killerHandle])].filter((handle) => isLiving(world, handle));
  return {
    damage: hit?.amount ?? 0,
    cause: hit?.origin ?? 'script',
    skillTid: hit?.skillTid,
    participants: participants as Creature[],
  };
}

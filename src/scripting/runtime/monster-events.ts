import { isMonster } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { WorldEvent } from '../../engine/world-events.ts';

/** A world event, as the behaviours of one monster see it. */
export interface MonsterEvent {
  readonly kind: 'spawned' | 'hit' | 'killedPlayer' | 'evaded' | 'died';
  readonly monster: number;
  /** The handle of the attacker, the victim or the killer. */
  readonly other?: number;
  readonly damage?: number;
}

/** Undefined for one that behaviours are not told of. Its `monster` may be any entity. */
export function toMonsterEvent(world: World, event: WorldEvent): MonsterEvent | undefined {
  switch (event.kind) {
    case 'respawned':
      return { kind: 'spawned', monster: event.monster };
    case 'evaded':
      return event;
    case 'damaged':
      return { kind: 'hit', monster: event.target, other: event.sourceHandle, damage: event.amount };
    case 'killed':
      return isMonster(world, event.victim)
        ? { kind: 'died', monster: event.victim, other: event.killerHandle }
        : { kind: 'killedPlayer', monster: event.killer, other: event.victimHandle };
    default:
      return undefined;
  }
}

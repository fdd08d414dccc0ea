// What a client that is away must be told when it resumes, beyond what a rebuilt view shows (R-RECONNECT-2).

import { type KnownEntities, KnownKey } from '../../src/contracts/handoff.ts';
import type { EventOf, GameEvent } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';

/** Far more than a player can lose in a minute without a client. */
const MAX_REMOVALS = 500;

/** What the client had when its connection ended. */
export class Away extends Map<number, number> {
  /** The realm sends a guild and contacts again, but a list cannot say what has left it. */
  readonly removals: EventOf<'notified'>[] = [];
}

/** With this, a rebuilt view begins with the answer to a reconnect. */
export function resuming(known: KnownEntities | undefined): Away {
  const away = known instanceof Away ? known : new Away(known);
  return away.set(KnownKey.resuming, 0);
}

/** Reads this tick's events, of which none reaches a client that is away, has just dropped or is about to resume. */
export function noteMissed(world: World): void {
  const { audienceEnds, audiences, events, length } = world.events;
  const { Identity, Linkdead } = world.components;
  for (let index = 0; index < length; index++) {
    const event = events[index];
    if (!canBeMissed(event)) continue;
    for (let at = index === 0 ? 0 : audienceEnds.items[index - 1]; at < audienceEnds.items[index]; at++) {
      const player = audiences.items[at];
      const away = Linkdead.known[player] ?? world.aoi.toRebuild.get(player);
      if (away instanceof Away) note(away, Identity.id[player], event);
    }
  }
}

type Missable = EventOf<'notified' | 'traded' | 'partyChanged' | 'skillLearned' | 'skillUpgraded'>;

const canBeMissed = (event: GameEvent): event is Missable =>
  event.kind === 'notified' ||
  event.kind === 'traded' ||
  event.kind === 'partyChanged' ||
  event.kind === 'skillLearned' ||
  event.kind === 'skillUpgraded';

function note(away: Away, playerId: number, event: Missable): void {
  switch (event.kind) {
    case 'traded':
      away.set(KnownKey.trade, 0);
      return;
    case 'partyChanged':
      if (event.before && !away.has(KnownKey.party)) away.set(KnownKey.party, event.before.id);
      return;
    case 'notified':
      if (isRemoval(event, playerId) && away.removals.length < MAX_REMOVALS) away.removals.push(event);
      return;
    case 'skillLearned':
    case 'skillUpgraded':
      away.delete(KnownKey.skills);
  }
}

function isRemoval({ notification }: EventOf<'notified'>, playerId: number): boolean {
  if (notification.kind === 'guildMember')
    return notification.member.id === playerId && (notification.change === 'left' || notification.change === 'kicked');
  return (
    notification.kind === 'guildDisbanded' || (notification.kind === 'contact' && notification.change === 'removed')
  );
}

// Turns events into chat lines and notices, for what the client has no other message for.

import type { Party, PartyAnswer } from '../../../../contracts/social.ts';
import { nameOf } from '../../../../engine/entities.ts';
import type { EventOf, GameEvent } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { LineKind, Undelivered } from '../../codec/server-messages.ts';
import type { Note } from '../records.ts';
import type { Shouts } from './shouts.ts';

const NONE: readonly Note[] = [];

const PARTY_ANSWERS: Record<PartyAnswer, (name: string) => string> = {
  invited: (name) => `${name} invites you to a party. Type /party accept ${name}, or /party decline ${name}.`,
  declined: (name) => `${name} has declined your invitation.`,
  accepted: (name) => `${name} has accepted your invitation.`,
  kicked: (name) => `${name} has put you out of the party.`,
  inAnotherParty: (name) => `${name} is in a party already.`,
  alreadyInParty: () => 'You are in a party already.',
  full: () => 'The party is full.',
  notLeader: () => "Only a party's leader can invite.",
  absent: (name) => `${name} cannot be invited.`,
  refusesInvitations: (name) => `${name} takes no invitations.`,
};

const notice = (text: string): Note => ({ kind: 'notice', text });

const line = (lineKind: number, sender: string, text: string): Note => ({
  kind: 'chat',
  message: { kind: 'line', lineKind, sender, text },
});

export function linesOf(world: World, subject: number, event: GameEvent, shouts: Shouts): readonly Note[] {
  switch (event.kind) {
    case 'spoke': {
      const { channel, text, to = '' } = event;
      const from = nameOf(world, subject);
      if (channel === 'whisper') return [{ kind: 'tell', from, to, text }];
      const id = world.components.Identity.id[subject];
      return [line(channel === 'shout' ? shouts.kindOf(id, text) : LineKind.zone, from, text)];
    }
    case 'telegraphed':
      return [line(LineKind.zone, nameOf(world, subject), event.text)];
    case 'notice':
    case 'announcement':
      return [notice(event.text)];
    case 'whisperBlocked':
      return [
        { kind: 'chat', message: { kind: 'undelivered', reason: Undelivered.noReason } },
        notice(`${event.by} is not taking tells.`),
      ];
    case 'partyChanged': {
      const names = namesIn(event.after);
      if (names === namesIn(event.before)) return NONE;
      return [notice(names ? `Your party is ${names}.` : 'You are no longer in a party.')];
    }
    case 'notified':
      return linesOfNotification(event);
    default:
      return NONE;
  }
}

const namesIn = (party: Party | undefined): string => party?.members.map(({ name }) => name).join(', ') ?? '';

function linesOfNotification({ notification }: EventOf<'notified'>): readonly Note[] {
  if (notification.kind === 'partyAnswer') return [notice(PARTY_ANSWERS[notification.answer](notification.other.name))];
  if ((notification.kind !== 'remark' && notification.kind !== 'whisper') || notification.remark.kind !== 'line')
    return NONE;
  const [from, { text }] = [notification.from.name, notification.remark];
  if (notification.kind === 'whisper') return [{ kind: 'tell', from, to: notification.to, text }];
  return [line(LineKind.group, from, notification.to === 'guild' ? `[Guild] ${text}` : text)];
}

// Encodes the realm's party and guild notifications, as text where the client has no known message.

import type { GuildAnswer, PartyAnswer } from '../../../../contracts/social.ts';
import type { EventOf } from '../../../../engine/events.ts';
import { ChatKind } from '../../codec/world.ts';
import { toTheirName } from '../mapping.ts';
import type { Outbox } from './outbox.ts';

const GROUP_KINDS = { party: ChatKind.party, guild: ChatKind.linkshell };
const HOW_TO_ANSWER = 'Type /accept or /decline.';

/** In both tables, % stands for the other player or the linkshell. */
const PARTY_ANSWERS: Record<PartyAnswer, string> = {
  invited: `% invites you to a party. ${HOW_TO_ANSWER}`,
  declined: '% declines your invitation.',
  accepted: '% joins the party.',
  kicked: '% has put you out of the party.',
  inAnotherParty: '% is in a party already.',
  alreadyInParty: 'You are in a party already.',
  full: 'The party is full.',
  notLeader: "Only a party's leader can invite.",
  absent: 'No other player online is called %.',
  refusesInvitations: '% takes no invitations.',
};

const GUILD_ANSWERS: Record<GuildAnswer, string> = {
  nameTaken: 'There is a linkshell of that name already.',
  badName: "A linkshell's name is 1 to 32 ASCII letters and digits.",
  alreadyMember: 'That character is in a linkshell already, and can be in only one.',
  full: 'The linkshell is full.',
  cannotJoin: 'There is no such linkshell.',
  masterCannotLeave: "A linkshell's master cannot leave it. Hand it over with /rank, or disband it.",
  masterOnly: 'Your rank in the linkshell does not allow that.',
  wrongPassword: "That is not the linkshell's password.",
  created: 'You have founded %.',
  disbanded: '% is disbanded.',
  joined: 'You have joined %.',
  declined: '% declines your invitation.',
  left: 'You have left %.',
  kicked: 'You have been put out of %.',
  hasGuild: '% is in a linkshell already.',
  refusesInvitations: '% takes no invitations.',
  joinRequested: 'You have asked to join %.',
  leaveRequested: 'You have asked to leave. You go when the master or a deputy releases you, or else in a day.',
};

const withName = (template: string, name = ''): string => template.split('%').join(toTheirName(name));

export function sendNotification(out: Outbox, { notification }: EventOf<'notified'>): void {
  const tellNotice = (guild: string, text: string): void => (text ? out.notice(`${guild}: ${text}`) : undefined);
  switch (notification.kind) {
    case 'remark':
    case 'whisper': {
      const { from, remark } = notification;
      const kind = notification.kind === 'whisper' ? ChatKind.tell : GROUP_KINDS[notification.to];
      return remark.kind === 'line' ? out.speech(from.id, toTheirName(from.name), kind, remark.text) : undefined;
    }
    case 'partyAnswer': {
      const { name } = notification.other;
      const answers = { accept: `/accept ${name}`, decline: `/decline ${name}` };
      if (notification.answer === 'invited') out.signal({ kind: 'invited', answers });
      return out.notice(withName(PARTY_ANSWERS[notification.answer], name));
    }
    case 'guildInvitation': {
      const answers = {
        accept: `/linkshell join ${notification.guild}`,
        decline: `/linkshell decline ${notification.guild}`,
      };
      out.signal({ kind: 'invited', answers });
      return out.notice(
        `${toTheirName(notification.from)} invites you to the linkshell ${notification.guild}. ${HOW_TO_ANSWER}`,
      );
    }
    case 'guildAnswer':
      return out.notice(withName(GUILD_ANSWERS[notification.answer], notification.about));
    case 'guildNotice':
      return tellNotice(notification.guild, notification.text);
    case 'guild':
      out.signal(notification);
      return tellNotice(notification.guild.name, notification.guild.notice);
    case 'guildMember':
    case 'guildDisbanded':
      return out.signal(notification);
    default:
  }
}

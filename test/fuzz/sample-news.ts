import type { CharacterSheet } from '../../src/contracts/characters.ts';
import type { NotificationOf, SocialNotification, SocialState } from '../../src/contracts/social.ts';

const other = { id: 3, name: 'Cat' };
const member = { id: 1, name: 'Ann', rank: 'master', joinedAt: 1_000, level: 1, tid: 96, isOnline: true } as const;
const guild = { id: 7, name: 'Owls', notice: 'hoot', createdAt: 1_000, members: [member] };
const contact = { ...other, isFriend: false, blocks: ['trades'], isOnline: true } as const;

export const TIES: SocialState = { contacts: [contact], guild };

/** News of every kind, which the type keeps so. `members` are those of a party. */
export function newsOf(members: CharacterSheet[]) {
  const byKind: { [Kind in SocialNotification['kind']]: Omit<NotificationOf<Kind>, 'kind'> } = {
    party: { party: { id: 8, members, sharing: { exp: 'byLevel', loot: 'inTurn' } } },
    sharingSet: { partyId: 8, leaderId: 1, sharing: { exp: 'byDamage', loot: 'free' } },
    partyAnswer: { answer: 'invited', other },
    memberStatus: { sheet: members.at(-1) },
    guild: { guild },
    guildMember: { change: 'seen', guild: guild.name, member },
    guildNotice: { guild: guild.name, text: 'meet at dusk' },
    guildDisbanded: { guild: guild.name },
    guildInvitation: { guild: guild.name, from: other.name },
    guildAnswer: { answer: 'joined', about: guild.name },
    contacts: { contacts: [contact] },
    contact: { change: 'blocksSet', contact },
    friendship: { step: 'asked', name: other.name },
    contactRefused: { reason: 'absent' },
    remark: { to: 'party', from: other, remark: { kind: 'line', text: 'this way', colour: 'ff0000' } },
  };
  const addOn = { kind: 'remark', to: 'guild', from: other, remark: { kind: 'addOn', prefix: 'map', payload: 'AQI=' } };
  return [...Object.entries(byKind).map(([kind, rest]) => ({ kind, ...rest })), addOn] as SocialNotification[];
}

// Changes to the player's party and guild, in words. The server sends only the new state, so two states are compared.
import type { WorldModel } from '../../../../client/world-model.ts';
import { GuildRank } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import { ExpSharing, ItemSharing } from '../../../../protocols/aupacket/codec/layouts/party.ts';

const RANKS: Readonly<Record<number, string>> = {
  [GuildRank.master]: 'the guild’s master',
  [GuildRank.deputy]: 'a deputy of the guild',
  [GuildRank.member]: 'an ordinary member of the guild',
};
const EXP_SHARINGS: Readonly<Record<number, string>> = {
  [ExpSharing.byLevel]: 'by level',
  [ExpSharing.byDamage]: 'by damage',
};
const LOOT_SHARINGS: Readonly<Record<number, string>> = {
  [ItemSharing.inTurn]: 'in turn',
  [ItemSharing.free]: 'freely',
  [ItemSharing.byDamage]: 'by damage',
};

export interface GroupState {
  readonly ownName: string;
  /** Names, the leader's first. Empty outside a party. */
  readonly party: readonly string[];
  readonly sharing: string;
  /** Ranks by name, without applicants. Empty outside a guild, and while its list is arriving. */
  readonly guild: ReadonlyMap<string, number>;
}

export function groupStateOf({ cid, self, party, guild }: WorldModel): GroupState {
  const members = guild.isLoaded ? [...guild.members.values()] : [];
  return {
    ownName: self.name,
    party: party.members.includes(cid) ? party.seenMembers().map(({ name }) => name) : [],
    sharing: `experience ${EXP_SHARINGS[party.expSharing]}, and loot ${LOOT_SHARINGS[party.itemSharing]}`,
    guild: new Map(members.filter(({ rank }) => rank !== GuildRank.applicant).map(({ name, rank }) => [name, rank])),
  };
}

export function describeChanges(before: GroupState, after: GroupState): string[] {
  return [...partyChanges(before, after), ...guildChanges(before, after)];
}

const becomes = ({ ownName }: GroupState, name: string, role: string): string =>
  `${name === ownName ? 'You are' : `${name} is`} now ${role}.`;

function joinsAndLeaves(before: readonly string[], after: readonly string[], group: string): string[] {
  return [
    ...after.filter((name) => !before.includes(name)).map((name) => `${name} has joined your ${group}.`),
    ...before.filter((name) => !after.includes(name)).map((name) => `${name} has left your ${group}.`),
  ];
}

function partyChanges(before: GroupState, after: GroupState): string[] {
  const { ownName, party } = after;
  const [leader] = party;
  if (party.length === 0) return before.party.length > 0 ? ['You are no longer in a party.'] : [];
  if (before.party.length === 0)
    return leader === ownName ? joinsAndLeaves([ownName], party, 'party') : [`You have joined ${leader}’s party.`];
  const lines = joinsAndLeaves(before.party, party, 'party');
  // A party of one is about to be dissolved.
  if (leader !== before.party[0] && party.length > 1) lines.push(becomes(after, leader, 'the party’s leader'));
  if (after.sharing !== before.sharing) lines.push(`The party now shares ${after.sharing}.`);
  return lines;
}

/** The server has messages of its own for the player's joining and leaving. */
function guildChanges(before: GroupState, after: GroupState): string[] {
  if (before.guild.size === 0 || after.guild.size === 0) return [];
  const reranked = [...after.guild].filter(([name, rank]) => RANKS[rank] && (before.guild.get(name) ?? rank) !== rank);
  return [
    ...joinsAndLeaves([...before.guild.keys()], [...after.guild.keys()], 'guild'),
    ...reranked.map(([name, rank]) => becomes(after, name, RANKS[rank])),
  ];
}

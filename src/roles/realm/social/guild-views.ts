import { isDeepStrictEqual } from 'node:util';
import { nameKey } from '../../../contracts/characters.ts';
import type { Guild, GuildList, GuildMember, NotificationOf, SocialNotification } from '../../../contracts/social.ts';
import { loadState } from '../roster.ts';
import { type GuildRecord, isGuildName, type MemberRecord } from '../store/records.ts';
import type { SocialContext } from './context.ts';
import { noticeOf } from './guild-text.ts';

const MAX_ROWS = 100;
const MAX_LEVELS_KEPT = 100_000;

export const fullMembersOf = ({ members }: GuildRecord): MemberRecord[] =>
  members.filter(({ rank }) => rank !== 'applicant');

export const fullMemberIdsOf = (guild: GuildRecord): number[] => fullMembersOf(guild).map(({ id }) => id);

export const memberOf = (guild: GuildRecord | undefined, characterId: number | undefined): MemberRecord | undefined =>
  guild?.members.find(({ id }) => id === characterId);

/** Read-only views of guilds, for their members and the console. */
export class GuildViews {
  private readonly context: SocialContext;
  /** Cached levels, so that listing a guild does not load every member's saved state. */
  private readonly levels = new Map<number, number>();

  constructor(context: SocialContext) {
    this.context = context;
  }

  /** Returns the ids of the full members of the player's guild. Empty for an applicant. */
  membersWith(playerId: number): number[] {
    const guild = this.context.store.social.guildOf(playerId);
    const ids = guild ? fullMemberIdsOf(guild) : [];
    return ids.includes(playerId) ? ids : [];
  }

  describe(guild: GuildRecord): Guild {
    const { id, name, createdAt, members } = guild;
    const notice = noticeOf(guild, this.context.settings);
    return { id, name, notice, createdAt, members: members.map((member) => this.describeMember(member)) };
  }

  describeMember({ id, rank, joinedAt }: MemberRecord): GuildMember {
    const { directory, store } = this.context;
    const [name, tid] = [directory.nameOf(id), store.profiles.get(id)?.tid ?? 0];
    return { id, name, rank, joinedAt, level: this.levelOf(id), tid, isOnline: directory.isOnline(id) };
  }

  list(search: string): GuildList {
    const { directory, store } = this.context;
    const { guildNames, guilds } = store.social;
    const range = { start: nameKey(search), end: `${nameKey(search)}~`, limit: MAX_ROWS };
    const ids = search === '' || isGuildName(search) ? [...guildNames.getRange(range)] : [];
    const rows = ids.flatMap(({ value: id }) => {
      const guild = guilds.get(id);
      if (!guild) return [];
      const members = fullMembersOf(guild);
      const master = directory.nameOf(members.find(({ rank }) => rank === 'master')?.id ?? 0);
      const online = members.filter((member) => directory.isOnline(member.id)).length;
      return [{ id, name: guild.name, master, members: members.length, online }];
    });
    return { count: (guilds.getStats() as { entryCount: number }).entryCount, rows };
  }

  /** Sends the full guild to each player separately, because its encoding ends with the receiver's own membership. */
  sendWhole(guild: GuildRecord, playerIds: readonly number[]): void {
    const notification = { kind: 'guild', guild: this.describe(guild) } as const;
    for (const id of playerIds) this.context.directory.tell([id], notification);
  }

  tellAll(guild: GuildRecord, notification: SocialNotification): void {
    this.context.directory.tell(fullMemberIdsOf(guild), notification);
  }

  /** Tells the guild, and the member itself even if that is only an applicant. */
  tellOf(guild: GuildRecord, change: NotificationOf<'guildMember'>['change'], member: GuildMember): void {
    const ids = new Set([member.id, ...fullMemberIdsOf(guild)]);
    this.context.directory.tell([...ids], { kind: 'guildMember', change, guild: guild.name, member });
    if (change === 'left' || change === 'kicked') this.restoreNamesake(guild.id, member);
  }

  /** Returns the guild as this member will see it once in game. */
  describeFor(playerId: number): Guild | undefined {
    const record = this.context.store.social.guildOf(playerId);
    if (!record || memberOf(record, playerId)?.rank === 'applicant') return undefined;
    const guild = this.describe(record);
    const members = guild.members.map((member) => (member.id === playerId ? { ...member, isOnline: true } : member));
    return { ...guild, members };
  }

  /** Sends a player the changes to its guild since its admission. */
  catchUp(playerId: number, known: Guild | undefined): void {
    const { directory } = this.context;
    const guild = this.describeFor(playerId);
    if (isDeepStrictEqual(guild, known)) return;
    for (const member of known?.members ?? []) {
      const isKept = guild?.members.some(({ id, name }) => id === member.id && name === member.name);
      const isGone = guild?.id === known?.id ? !isKept : member.id === playerId;
      if (isGone) directory.tell([playerId], { kind: 'guildMember', change: 'left', guild: known?.name ?? '', member });
    }
    if (guild) directory.tell([playerId], { kind: 'guild', guild });
  }

  /** Tells the guild that a member has logged in or out. An applicant is told too, as its admission carries no guild. */
  announce(id: number): void {
    const { directory, store } = this.context;
    const guild = store.social.guildOf(id);
    const member = memberOf(guild, id);
    if (!guild || !member) return;
    if (member.rank === 'applicant') return this.tellOf(guild, 'listed', this.describeMember(member));
    const others = fullMemberIdsOf(guild).filter((other) => other !== id);
    directory.tell(others, {
      kind: 'guildMember',
      change: 'seen',
      guild: guild.name,
      member: this.describeMember(member),
    });
  }

  noteLevel(id: number, level: number): void {
    if ((this.levels.get(id) ?? level) === level) return;
    this.levels.set(id, level);
    const guild = this.context.store.social.guildOf(id);
    const member = memberOf(guild, id);
    if (guild && member && member.rank !== 'applicant') this.tellOf(guild, 'seen', this.describeMember(member));
  }

  /** Resends a member with the removed one's name. Clients remove by name, which two can share after a rename (R-GM-11). */
  private restoreNamesake(guildId: number, removed: GuildMember): void {
    const { directory, store } = this.context;
    const guild = store.social.guilds.get(guildId);
    const namesake = guild?.members.find(({ id }) => id !== removed.id && directory.nameOf(id) === removed.name);
    if (!guild || !namesake) return;
    this.sendWhole(guild, fullMemberIdsOf(guild));
    this.announce(namesake.id);
  }

  private levelOf(id: number): number {
    const level = this.levels.get(id) ?? loadState(this.context.store, id).level;
    if (this.levels.size >= MAX_LEVELS_KEPT) this.levels.clear();
    this.levels.set(id, level);
    return level;
  }
}

import type { Database, RootDatabase } from 'lmdb';
import { nameKey } from '../../../contracts/characters.ts';
import { type ContactRecord, type GuildRecord, isGuildName, type MemberRecord } from './records.ts';

/** The guild under a new master. The old one becomes a deputy. */
export function ledBy(guild: GuildRecord, heir: number): GuildRecord {
  const members = guild.members.map((member): MemberRecord => {
    if (member.id === heir) return { id: heir, joinedAt: member.joinedAt, rank: 'master' };
    return member.rank === 'master' ? { ...member, rank: 'deputy' } : member;
  });
  return { ...guild, members };
}

/** Guilds and contacts, with their indexes. Call the methods that write inside the store's `transaction`. */
export class SocialRecords {
  readonly guilds: Database<GuildRecord, number>;
  /** Guild ids, by lower-case name and by character id. */
  readonly guildNames: Database<number, string>;
  readonly memberships: Database<number, number>;
  /** Contact lists, by owner id. */
  readonly contacts: Database<readonly ContactRecord[], number>;
  /** The reverse index of `contacts`. The value is true for a friend, and false for an ignored player. */
  readonly listings: Database<boolean, [listed: number, owner: number]>;

  constructor(root: RootDatabase) {
    this.guilds = root.openDB({ name: 'guilds', encoding: 'json' });
    this.guildNames = root.openDB({ name: 'guildNames', encoding: 'json' });
    this.memberships = root.openDB({ name: 'memberships', encoding: 'json' });
    this.contacts = root.openDB({ name: 'contacts', encoding: 'json' });
    this.listings = root.openDB({ name: 'listings', encoding: 'json' });
  }

  /** Returns the guild that a character belongs to or has applied to. */
  guildOf(characterId: number): GuildRecord | undefined {
    return this.guilds.get(this.memberships.get(characterId) ?? 0);
  }

  rankOf(characterId: number): MemberRecord['rank'] | undefined {
    return this.guildOf(characterId)?.members.find(({ id }) => id === characterId)?.rank;
  }

  guildNamed(name: string): GuildRecord | undefined {
    return isGuildName(name) ? this.guilds.get(this.guildNames.get(nameKey(name)) ?? 0) : undefined;
  }

  /** A guild with no members is removed. */
  putGuild(guild: GuildRecord): void {
    const idsOf = (of?: GuildRecord): Set<number> => new Set(of?.members.map(({ id }) => id));
    const [before, after] = [idsOf(this.guilds.get(guild.id)), idsOf(guild)];
    for (const id of before) if (!after.has(id)) this.memberships.removeSync(id);
    for (const id of after) if (!before.has(id)) this.memberships.putSync(id, guild.id);
    if (after.size === 0) {
      this.guilds.removeSync(guild.id);
      this.guildNames.removeSync(nameKey(guild.name));
    } else {
      this.guilds.putSync(guild.id, guild);
      this.guildNames.putSync(nameKey(guild.name), guild.id);
    }
  }

  removeMember(characterId: number): void {
    const guild = this.guildOf(characterId);
    if (guild) this.putGuild({ ...guild, members: guild.members.filter(({ id }) => id !== characterId) });
  }

  contactsOf(owner: number): readonly ContactRecord[] {
    return this.contacts.get(owner) ?? [];
  }

  contactOf(owner: number, otherId: number): ContactRecord | undefined {
    return this.contactsOf(owner).find(({ id }) => id === otherId);
  }

  /** The owners of the lists that have this character. */
  listersOf(listed: number): number[] {
    return [...this.listings.getKeys({ start: [listed, 0], end: [listed + 1, 0] })].map(([, owner]) => owner);
  }

  /** Replaces any existing entry for the same character. */
  putContact(owner: number, contact: ContactRecord): void {
    this.contacts.putSync(owner, [...this.contactsOf(owner).filter(({ id }) => id !== contact.id), contact]);
    this.listings.putSync([contact.id, owner], contact.isFriend);
  }

  removeContact(owner: number, otherId: number): void {
    const others = this.contactsOf(owner).filter(({ id }) => id !== otherId);
    if (others.length > 0) this.contacts.putSync(owner, others);
    else this.contacts.removeSync(owner);
    this.listings.removeSync([otherId, owner]);
  }

  /** Removes a character from its guild and from all contact lists. It must not be a guild master. */
  forget(characterId: number): void {
    this.removeMember(characterId);
    for (const owner of this.listersOf(characterId)) this.removeContact(owner, characterId);
    for (const { id } of this.contactsOf(characterId)) this.removeContact(characterId, id);
  }
}

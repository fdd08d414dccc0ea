import type { GuildAnswer } from '../../../contracts/social.ts';
import type { GuildRecord, MemberRecord } from '../store/records.ts';
import { ledBy } from '../store/social.ts';
import { idsOf, type SocialContext } from './context.ts';
import { fullMemberIdsOf, type GuildViews, memberOf } from './guild-views.ts';

export const NOTICE_PERIOD_MS = 86_400_000;

/** Applies changes to guilds, without permission checks. Each change is on disk before anyone is notified. */
export class GuildMembership {
  private readonly context: SocialContext;
  private readonly views: GuildViews;
  /** When each member who asked to leave is removed automatically, by character id. */
  private readonly leavers = new Map<number, number>();

  constructor(context: SocialContext, views: GuildViews) {
    this.context = context;
    this.views = views;
    for (const { value } of context.store.social.guilds.getRange())
      for (const member of value.members) this.noteLeaver(member);
  }

  answer(playerId: number, answer: GuildAnswer, about?: string): void {
    this.context.directory.tell([playerId], { kind: 'guildAnswer', answer, about });
  }

  /** Adds a member or an applicant, or changes its rank. An application to another guild is withdrawn first. */
  async put(guild: GuildRecord, member: MemberRecord): Promise<void> {
    const { store } = this.context;
    const other = store.social.guildOf(member.id);
    if (other && other.id !== guild.id) await this.remove(member.id, 'left');
    const before = memberOf(guild, member.id);
    const members = before ? guild.members.map((old) => (old === before ? member : old)) : [...guild.members, member];
    const changed = await this.save({ ...guild, members });
    this.noteLeaver(member);
    const described = this.views.describeMember(member);
    if (member.rank === 'applicant' || (before && before.rank !== 'applicant'))
      return this.views.tellOf(changed, 'listed', described);

    this.views.sendWhole(changed, [member.id]);
    for (const change of ['listed', 'seen'] as const)
      this.views.tellAll(guild, { kind: 'guildMember', change, guild: guild.name, member: described });
  }

  /** Removes a member or an applicant. Never call it for the master. */
  async remove(characterId: number, change: 'left' | 'kicked'): Promise<void> {
    const { store } = this.context;
    const guild = store.social.guildOf(characterId);
    const member = memberOf(guild, characterId);
    if (!guild || !member) return;
    await store.transaction(() => store.social.removeMember(characterId));
    this.leavers.delete(characterId);
    this.views.tellOf(guild, change, this.views.describeMember(member));
    this.answer(characterId, change, guild.name);
  }

  /** The old master becomes a deputy. */
  async handOver(guild: GuildRecord, heir: number): Promise<void> {
    const changed = await this.save(ledBy(guild, heir));
    this.leavers.delete(heir);
    this.views.sendWhole(changed, fullMemberIdsOf(changed));
  }

  async setNotice(guild: GuildRecord, text: string): Promise<void> {
    await this.save({ ...guild, notice: text, isNoticeUnicode: true });
    this.views.tellAll(guild, { kind: 'guildNotice', guild: guild.name, text });
  }

  async disband(guild: GuildRecord): Promise<void> {
    await this.save({ ...guild, members: [] });
    const { directory } = this.context;
    directory.tell(idsOf(guild), { kind: 'guildDisbanded', guild: guild.name });
    directory.tell(idsOf(guild), { kind: 'guildAnswer', answer: 'disbanded', about: guild.name });
  }

  /** Removes the leaving members whose notice period has ended (R-GUILD-4). */
  async releaseOverdue(): Promise<void> {
    const { store } = this.context;
    for (const [id, leavesAt] of this.leavers) {
      if (leavesAt > store.now()) continue;
      if (store.social.rankOf(id) === 'leaving') await this.remove(id, 'left');
      this.leavers.delete(id);
    }
  }

  private noteLeaver({ id, leavesAt }: MemberRecord): void {
    if (leavesAt === undefined) this.leavers.delete(id);
    // Cap the wait, because the wall clock may have been wrong when the time was stored, or may be wrong now.
    else this.leavers.set(id, Math.min(leavesAt, this.context.store.now() + NOTICE_PERIOD_MS));
  }

  private async save(guild: GuildRecord): Promise<GuildRecord> {
    const { store } = this.context;
    await store.transaction(() => store.social.putGuild(guild));
    return guild;
  }
}

import { GuildOp, GuildRank } from '../../protocols/aupacket/codec/layouts/guild.ts';
import type { FieldsOf } from '../../protocols/aupacket/codec/packets.ts';
import { keepLatest } from '../latest.ts';
import type { WorldModel } from '../world-model.ts';
import { Invitations } from './invitations.ts';

export interface SeenMember {
  readonly name: string;
  /** One of `GuildRank`. */
  readonly rank: number;
  readonly level: number;
  readonly tid: number;
  readonly isOnline: boolean;
}

export interface GuildAnswer {
  /** One of `GuildMessage`. */
  readonly code: number;
  /** The guild or the player that it is about, if any. */
  readonly about: string;
}

/** The player's guild. Also updates the `guildName` of every character in the world model. */
export class GuildModel {
  /** Empty outside a guild, and for an applicant. */
  name = '';
  masterName = '';
  notice = '';
  maxMembers = 0;
  /** The guild that the player has asked to join, if any. */
  appliedTo = '';
  /** By name, applicants and the player included. */
  readonly members = new Map<string, SeenMember>();
  /** Whether the list of members is complete. */
  isLoaded = false;
  /** Each names the guild, and `from` is the inviter. */
  readonly invitations: Invitations<{ readonly name: string; readonly from: string }>;
  /** The latest messages. */
  readonly answers: GuildAnswer[] = [];
  private readonly world: WorldModel;

  constructor(world: WorldModel) {
    this.world = world;
    this.invitations = new Invitations(world.clock);
  }

  /** The player's own rank, one of `GuildRank`. */
  get rank(): number | undefined {
    return this.appliedTo ? GuildRank.applicant : this.members.get(this.ownName)?.rank;
  }

  apply(fields: FieldsOf<'guild'>): void {
    const { op, cid = 0, guildName = '', masterName = '', notice = '', member = {} } = fields;
    switch (op) {
      case GuildOp.create:
        this.forget();
        this.invitations.clear();
        this.name = guildName;
        this.masterName = masterName;
        this.notice = notice;
        this.maxMembers = fields.maxMembers ?? 0;
        return;
      case GuildOp.invite:
        return this.invitations.add({ name: guildName, from: masterName });
      case GuildOp.join:
        if (member.name === this.ownName && member.rank === GuildRank.applicant) this.appliedTo = guildName;
        else if (this.isOwn(guildName)) this.list(member);
        return;
      case GuildOp.link:
        return this.link(cid, guildName, member);
      case GuildOp.leave:
      case GuildOp.kick:
        return this.removeMembers(guildName, (name) => name === member.name);
      case GuildOp.disband:
        return this.removeMembers(guildName, () => true);
      case GuildOp.notice:
        if (this.isOwn(guildName)) this.notice = notice;
        return;
      case GuildOp.message:
        return keepLatest(this.answers, { code: cid, about: guildName });
      default:
    }
  }

  private get ownName(): string {
    return this.world.characters.get(this.world.cid)?.name ?? '';
  }

  private isOwn(guildName: string): boolean {
    if (guildName !== this.name) this.world.contradict(`guild ${guildName} is not the player's`);
    return guildName === this.name;
  }

  private list({ name = '', rank = 0, level, tid = 0, online }: NonNullable<FieldsOf<'guild'>['member']>): void {
    this.members.set(name, { name, rank, level: Number(level ?? 0), tid, isOnline: !!online });
  }

  /** Records a character's guild. Links for the player's own guild also arrive for members out of view. */
  private link(cid: number, guildName: string, member: NonNullable<FieldsOf<'guild'>['member']>): void {
    const seen = this.world.characters.get(cid);
    if (seen) seen.guildName = guildName;
    // The player's own link marks the end of the member list.
    if (cid === this.world.cid && guildName === this.name) this.isLoaded = true;
    if (guildName === this.name) this.list(member);
    else if (!seen) this.world.contradict(`character ${cid} of guild ${guildName} is not in view`);
  }

  private removeMembers(guildName: string, isGone: (name: string) => boolean): void {
    for (const seen of this.world.characters.values())
      if (seen.guildName === guildName && isGone(seen.name)) seen.guildName = '';
    if (guildName !== this.name && guildName !== this.appliedTo) return;
    if (isGone(this.ownName)) this.forget();
    for (const name of this.members.keys()) if (isGone(name)) this.members.delete(name);
  }

  private forget(): void {
    this.name = '';
    this.masterName = '';
    this.notice = '';
    this.appliedTo = '';
    this.members.clear();
    this.isLoaded = false;
  }
}

import { type GuildAnswer, type GuildRequest, LONGEST_NOTICE, type Rank } from '../../messages/social.ts';
import { plainText } from '../../messages/text.ts';
import { findAccount } from '../accounts.ts';
import { hasReservedWord } from '../reserved-names.ts';
import { type GuildRecord, isGuildName, type MemberRecord } from '../store/social.ts';
import type { Circle } from './circle.ts';
import { NOT_SAVING } from './directory.ts';
import { fullMembersOf, memberOf } from './guild-board.ts';
import { type GuildRoll, NOTICE_PERIOD_MS } from './guild-roll.ts';
import { clientEncodingOf } from './guild-text.ts';

const STANDING: Readonly<Record<Rank, number>> = { master: 2, deputy: 1, member: 0, leaving: 0, applicant: 0 };

/** A request whose password has been dealt with, as that takes too long to do in turn. */
export type CheckedRequest =
  | Exclude<GuildRequest, { password: string }>
  | { readonly kind: 'create'; readonly guild: string; readonly passwordHash: string }
  /** `fits` is the stored hash that the password was found to match. */
  | { readonly kind: 'disband'; readonly fits: string | undefined };

type Answer = Promise<GuildAnswer | void>;

/** R-GUILD: who may do what to a guild. Requests must take turns. */
export class Guilds {
  private readonly circle: Circle;
  private readonly roll: GuildRoll;

  constructor(circle: Circle, roll: GuildRoll) {
    this.circle = circle;
    this.roll = roll;
  }

  async handle(playerId: number, request: CheckedRequest): Promise<void> {
    const answer = await this.carryOut(playerId, request);
    if (answer) this.roll.answer(playerId, answer);
  }

  private async carryOut(playerId: number, request: CheckedRequest): Answer {
    const { directory, store } = this.circle;
    if (request.kind === 'create') return this.create(playerId, request.guild, request.passwordHash);
    if (request.kind === 'decline') return this.decline(playerId, store.social.guildNamed(request.guild));
    if (request.kind === 'join' && (request.name === '' || directory.find(request.name) === playerId))
      return this.join(playerId, store.social.guildNamed(request.guild));

    const guild = store.social.guildOf(playerId);
    const own = memberOf(guild, playerId);
    if (!guild || !own) return directory.say(playerId, 'You are not in a guild.');
    if (request.kind === 'leave') return this.leave(guild, own);
    const isForMaster = request.kind === 'disband' || request.kind === 'setRank';
    if (STANDING[own.rank] < (isForMaster ? STANDING.master : STANDING.deputy)) return 'masterOnly';

    if (request.kind === 'disband')
      return request.fits === guild.passwordHash ? this.roll.disband(guild) : 'wrongPassword';
    if (request.kind === 'invite') return this.invite(guild, playerId, request.name);
    if (request.kind === 'setNotice') {
      const text = plainText(request.text);
      // The game's own client has room for that many bytes.
      const excess = clientEncodingOf(this.circle.settings).encode(text).length - LONGEST_NOTICE;
      if (excess <= 0) return this.roll.setNotice(guild, text);
      const hint = Array.from(text).length > LONGEST_NOTICE ? '' : ', and some letters count as two';
      return directory.say(playerId, `A notice has ${LONGEST_NOTICE} characters at most${hint}.`);
    }
    const member = memberOf(guild, directory.find(request.name));
    if (!member) return directory.say(playerId, `${request.name || 'That player'} is not in your guild.`);
    return this.dealWith(guild, own, member, request);
  }

  private async dealWith(
    guild: GuildRecord,
    own: MemberRecord,
    member: MemberRecord,
    request: CheckedRequest & { name: string },
  ): Answer {
    const { directory } = this.circle;
    const refuse = (why: string): void => directory.say(own.id, `${directory.nameOf(member.id)} ${why}.`);
    if (request.kind === 'join') return member.rank === 'applicant' ? this.admit(guild, member.id) : 'alreadyMember';
    if (request.kind === 'letLeave')
      return member.rank === 'leaving' ? this.roll.remove(member.id, 'left') : refuse('has not asked to leave');
    if (STANDING[member.rank] >= STANDING[own.rank])
      return member === own && own.rank === 'master' ? 'masterCannotLeave' : 'masterOnly';
    if (request.kind !== 'setRank') return this.roll.remove(member.id, 'kicked');
    if (member.rank === 'applicant' || member.rank === 'leaving') return refuse('is joining or leaving');
    return request.rank === 'master'
      ? this.roll.handOver(guild, member.id)
      : this.roll.put(guild, { ...member, rank: request.rank });
  }

  private hasGuild(id: number): boolean {
    return (memberOf(this.circle.store.social.guildOf(id), id)?.rank ?? 'applicant') !== 'applicant';
  }

  private isFull(guild: GuildRecord): boolean {
    return fullMembersOf(guild).length >= this.circle.settings['limits.guild_size'];
  }

  private async create(playerId: number, name: string, passwordHash: string): Answer {
    const { directory, groupIds, now, settings, store } = this.circle;
    if (this.hasGuild(playerId)) return 'alreadyMember';
    const isStaff = (findAccount(store, store.profiles.get(playerId)?.account ?? '')?.gmLevel ?? 0) > 0;
    if (!isGuildName(name) || (!isStaff && hasReservedWord(name, settings['auth.reserved_names']))) return 'badName';
    if (store.social.guildNamed(name)) return 'nameTaken';
    const id = groupIds.take();
    if (id === undefined) return directory.say(playerId, NOT_SAVING);
    const guild = { id, name, notice: '', createdAt: now(), passwordHash, isPasswordUnicode: true, members: [] };
    await this.roll.put(guild, { id: playerId, rank: 'master', joinedAt: now() });
    this.roll.answer(playerId, 'created', name);
  }

  private async invite(guild: GuildRecord, inviter: number, name: string): Answer {
    const { directory, invitations } = this.circle;
    const invitee = directory.findOnline({ id: 0, name });
    if (invitee === undefined) return directory.say(inviter, `${name || 'That player'} is not online.`);
    if (this.hasGuild(invitee)) return this.roll.answer(inviter, 'hasGuild', directory.nameOf(invitee));
    if (this.isFull(guild)) return 'full';
    if (!directory.welcomes(invitee, 'guild', inviter))
      return this.roll.answer(inviter, 'refusesInvitations', directory.nameOf(invitee));
    invitations.add(invitee, 'guild', inviter, guild.id);
    directory.tell([invitee], { kind: 'guildInvitation', guild: guild.name, from: directory.nameOf(inviter) });
  }

  private decline(playerId: number, guild: GuildRecord | undefined): void {
    const { directory, invitations } = this.circle;
    const inviter = guild && invitations.take(playerId, 'guild', guild.id);
    if (!guild || inviter === undefined) return;
    for (const { id, rank } of guild.members)
      if (id === inviter || rank === 'master') this.roll.answer(id, 'declined', directory.nameOf(playerId));
  }

  private async join(playerId: number, guild: GuildRecord | undefined): Answer {
    const { invitations, now, settings } = this.circle;
    if (this.hasGuild(playerId)) return 'alreadyMember';
    if (!guild) return 'cannotJoin';
    const inviter = memberOf(guild, invitations.take(playerId, 'guild', guild.id));
    if (inviter && STANDING[inviter.rank] > 0) return this.admit(guild, playerId);
    if (!memberOf(guild, playerId)) {
      // Applicants count here, which bounds them, but never keep out someone who is invited.
      if (guild.members.length >= settings['limits.guild_size']) return 'full';
      await this.roll.put(guild, { id: playerId, rank: 'applicant', joinedAt: now() });
    }
    this.roll.answer(playerId, 'joinRequested', guild.name);
  }

  private async admit(guild: GuildRecord, id: number): Answer {
    if (this.isFull(guild)) return 'full';
    await this.roll.put(guild, { id, rank: 'member', joinedAt: this.circle.now() });
    this.roll.answer(id, 'joined', guild.name);
  }

  private async leave(guild: GuildRecord, own: MemberRecord): Answer {
    if (own.rank === 'master') return 'masterCannotLeave';
    if (own.rank === 'applicant') return this.roll.remove(own.id, 'left');
    if (own.rank !== 'leaving')
      await this.roll.put(guild, { ...own, rank: 'leaving', leavesAt: this.circle.now() + NOTICE_PERIOD_MS });
    return 'leaveRequested';
  }
}

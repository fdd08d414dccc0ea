import { plainText } from '../../../base/text.ts';
import { type GuildAnswer, type GuildRequest, MAX_NOTICE_LENGTH, type Rank } from '../../../contracts/social.ts';
import { gmLevelOf } from '../accounts.ts';
import { hasReservedWord } from '../reserved-names.ts';
import { type GuildRecord, isGuildName, type MemberRecord } from '../store/records.ts';
import type { SocialContext } from './context.ts';
import { NOT_SAVING } from './directory.ts';
import { type GuildMembership, NOTICE_PERIOD_MS } from './guild-membership.ts';
import { clientEncodingOf } from './guild-text.ts';
import { fullMembersOf, memberOf } from './guild-views.ts';

const RANK_ORDER: Readonly<Record<Rank, number>> = { master: 2, deputy: 1, member: 0, leaving: 0, applicant: 0 };

/** A request whose password is already hashed or verified, since that is too slow to do under the social lock. */
export type CheckedRequest =
  | Exclude<GuildRequest, { password: string }>
  | { readonly kind: 'create'; readonly guild: string; readonly passwordHash: string }
  /** `fits` is the stored hash that the password was found to match. */
  | { readonly kind: 'disband'; readonly fits: string | undefined };

type Answer = Promise<GuildAnswer | void>;

/** Guild requests and their permission checks (R-GUILD). Callers must run one request at a time. */
export class Guilds {
  private readonly context: SocialContext;
  private readonly membership: GuildMembership;

  constructor(context: SocialContext, membership: GuildMembership) {
    this.context = context;
    this.membership = membership;
  }

  async handle(playerId: number, request: CheckedRequest): Promise<void> {
    const answer = await this.dispatch(playerId, request);
    if (answer) this.membership.answer(playerId, answer);
  }

  private async dispatch(playerId: number, request: CheckedRequest): Answer {
    const { directory, store } = this.context;
    if (request.kind === 'create') return this.create(playerId, request.guild, request.passwordHash);
    if (request.kind === 'decline') return this.decline(playerId, store.social.guildNamed(request.guild));
    if (request.kind === 'join' && (request.name === '' || directory.find(request.name) === playerId))
      return this.join(playerId, store.social.guildNamed(request.guild));

    const guild = store.social.guildOf(playerId);
    const own = memberOf(guild, playerId);
    if (!guild || !own) return directory.say(playerId, 'You are not in a guild.');
    if (request.kind === 'leave') return this.leave(guild, own);
    const isForMaster = request.kind === 'disband' || request.kind === 'setRank';
    if (RANK_ORDER[own.rank] < (isForMaster ? RANK_ORDER.master : RANK_ORDER.deputy)) return 'masterOnly';

    if (request.kind === 'disband')
      return request.fits === guild.passwordHash ? this.membership.disband(guild) : 'wrongPassword';
    if (request.kind === 'invite') return this.invite(guild, playerId, request.name);
    if (request.kind === 'setNotice') {
      const text = plainText(request.text);
      // The game's own client has room for that many bytes.
      const excess = clientEncodingOf(this.context.settings).encode(text).length - MAX_NOTICE_LENGTH;
      if (excess <= 0) return this.membership.setNotice(guild, text);
      const hint = Array.from(text).length > MAX_NOTICE_LENGTH ? '' : ', and some letters count as two';
      return directory.say(playerId, `A notice has ${MAX_NOTICE_LENGTH} characters at most${hint}.`);
    }
    const member = memberOf(guild, directory.find(request.name));
    if (!member) return directory.say(playerId, `${request.name || 'That player'} is not in your guild.`);
    return this.handleMemberRequest(guild, own, member, request);
  }

  private async handleMemberRequest(
    guild: GuildRecord,
    own: MemberRecord,
    member: MemberRecord,
    request: CheckedRequest & { name: string },
  ): Answer {
    const { directory } = this.context;
    const refuse = (why: string): void => directory.say(own.id, `${directory.nameOf(member.id)} ${why}.`);
    if (request.kind === 'join') return member.rank === 'applicant' ? this.admit(guild, member.id) : 'alreadyMember';
    if (request.kind === 'letLeave')
      return member.rank === 'leaving' ? this.membership.remove(member.id, 'left') : refuse('has not asked to leave');
    if (RANK_ORDER[member.rank] >= RANK_ORDER[own.rank])
      return member === own && own.rank === 'master' ? 'masterCannotLeave' : 'masterOnly';
    if (request.kind !== 'setRank') return this.membership.remove(member.id, 'kicked');
    if (member.rank === 'applicant' || member.rank === 'leaving') return refuse('is joining or leaving');
    return request.rank === 'master'
      ? this.membership.handOver(guild, member.id)
      : this.membership.put(guild, { ...member, rank: request.rank });
  }

  private hasGuild(id: number): boolean {
    return (this.context.store.social.rankOf(id) ?? 'applicant') !== 'applicant';
  }

  private isFull(guild: GuildRecord): boolean {
    return fullMembersOf(guild).length >= this.context.settings['limits.guild_size'];
  }

  private async create(playerId: number, name: string, passwordHash: string): Answer {
    const { directory, groupIds, settings, store } = this.context;
    if (this.hasGuild(playerId)) return 'alreadyMember';
    const isStaff = gmLevelOf(store, store.profiles.get(playerId)?.account ?? '') > 0;
    if (!isGuildName(name) || (!isStaff && hasReservedWord(name, settings['auth.reserved_names']))) return 'badName';
    if (store.social.guildNamed(name)) return 'nameTaken';
    const id = groupIds.take();
    if (id === undefined) return directory.say(playerId, NOT_SAVING);
    const guild = { id, name, notice: '', createdAt: store.now(), passwordHash, isPasswordUnicode: true, members: [] };
    await this.membership.put(guild, { id: playerId, rank: 'master', joinedAt: store.now() });
    this.membership.answer(playerId, 'created', name);
  }

  private async invite(guild: GuildRecord, inviter: number, name: string): Answer {
    const { directory, invitations } = this.context;
    const invitee = directory.findOnline({ id: 0, name });
    if (invitee === undefined) return directory.say(inviter, `${name || 'That player'} is not online.`);
    if (this.hasGuild(invitee)) return this.membership.answer(inviter, 'hasGuild', directory.nameOf(invitee));
    if (this.isFull(guild)) return 'full';
    if (!directory.accepts(invitee, 'guild', inviter))
      return this.membership.answer(inviter, 'refusesInvitations', directory.nameOf(invitee));
    invitations.add(invitee, 'guild', inviter, guild.id);
    directory.tell([invitee], { kind: 'guildInvitation', guild: guild.name, from: directory.nameOf(inviter) });
  }

  private decline(playerId: number, guild: GuildRecord | undefined): void {
    const { directory, invitations } = this.context;
    const inviter = guild && invitations.take(playerId, 'guild', guild.id);
    if (!guild || inviter === undefined) return;
    for (const { id, rank } of guild.members)
      if (id === inviter || rank === 'master') this.membership.answer(id, 'declined', directory.nameOf(playerId));
  }

  private async join(playerId: number, guild: GuildRecord | undefined): Answer {
    const { invitations, settings, store } = this.context;
    if (this.hasGuild(playerId)) return 'alreadyMember';
    if (!guild) return 'cannotJoin';
    const inviter = memberOf(guild, invitations.take(playerId, 'guild', guild.id));
    if (inviter && RANK_ORDER[inviter.rank] > 0) return this.admit(guild, playerId);
    if (!memberOf(guild, playerId)) {
      // Applicants count towards the size here, to bound their number. They never block an invited player.
      if (guild.members.length >= settings['limits.guild_size']) return 'full';
      await this.membership.put(guild, { id: playerId, rank: 'applicant', joinedAt: store.now() });
    }
    this.membership.answer(playerId, 'joinRequested', guild.name);
  }

  private async admit(guild: GuildRecord, id: number): Answer {
    if (this.isFull(guild)) return 'full';
    await this.membership.put(guild, { id, rank: 'member', joinedAt: this.context.store.now() });
    this.membership.answer(id, 'joined', guild.name);
  }

  private async leave(guild: GuildRecord, own: MemberRecord): Answer {
    if (own.rank === 'master') return 'masterCannotLeave';
    if (own.rank === 'applicant') return this.membership.remove(own.id, 'left');
    if (own.rank !== 'leaving')
      await this.membership.put(guild, {
        ...own,
        rank: 'leaving',
        leavesAt: this.context.store.now() + NOTICE_PERIOD_MS,
      });
    return 'leaveRequested';
  }
}

import type { Logger } from 'pino';
import { UserError } from '../../../base/errors.ts';
import type { CharacterProfile } from '../../../contracts/characters.ts';
import type { SendOrder } from '../../../contracts/orders.ts';
import type { GroupKind, GuildRequest, Refusal, Remark, SocialReport, SocialState } from '../../../contracts/social.ts';
import { HashingQueue } from '../auth/hashing-queue.ts';
import { Mutex } from '../mutex.ts';
import { PendingLimiter } from '../pending-limiter.ts';
import type { Presence } from '../presence.ts';
import { removeCharacter } from '../roster.ts';
import { Contacts } from './contacts.ts';
import type { SocialContext } from './context.ts';
import { Directory, NOT_SAVING } from './directory.ts';
import { GuildMembership } from './guild-membership.ts';
import { hashGuildPassword, verifyGuildPassword } from './guild-text.ts';
import { GuildViews, memberOf } from './guild-views.ts';
import { type CheckedRequest, Guilds } from './guilds.ts';
import { Invitations } from './invitations.ts';
import { Parties } from './parties.ts';

/** The limit on one player's queued guild and contact requests. */
const MAX_WAITING = 256;
const LEAVER_CHECK_MS = 10_000;

export interface SocialServiceOptions extends Omit<SocialContext, 'directory' | 'invitations'> {
  readonly presence: Presence;
  readonly order: SendOrder;
  readonly log: Logger;
}

/** Parties, guilds and contacts for all zones. Writes run one at a time, so each sees the last one's result. */
export class SocialService {
  readonly views: GuildViews;
  readonly membership: GuildMembership;
  readonly parties: Parties;
  private readonly context: SocialContext & SocialServiceOptions;
  private readonly guilds: Guilds;
  private readonly contacts: Contacts;
  private readonly mutex = new Mutex();
  private readonly hashing = new HashingQueue(1);
  private readonly waiting = new PendingLimiter();
  /** The social state sent with each admission, kept until the player has entered the game. */
  private readonly admittedWith = new Map<number, SocialState>();
  private nextCheckAt = 0;

  constructor(options: SocialServiceOptions) {
    const directory = new Directory(options.store, options.presence, options.order);
    this.context = { ...options, directory, invitations: new Invitations(() => options.store.now()) };
    this.views = new GuildViews(this.context);
    this.membership = new GuildMembership(this.context, this.views);
    this.parties = new Parties(this.context);
    this.guilds = new Guilds(this.context, this.membership);
    this.contacts = new Contacts(this.context);
  }

  stateForAdmission(id: number): SocialState {
    const state = { contacts: this.contacts.listOf(id), guild: this.views.describeFor(id) };
    this.admittedWith.set(id, state);
    return state;
  }

  receive(playerId: number, report: SocialReport): void {
    const { directory } = this.context;
    if (report.kind === 'entered') this.onEntered(playerId, report.refuses);
    if (!directory.isOnline(playerId)) return;
    switch (report.kind) {
      case 'entered':
        return;
      case 'refuses':
        return directory.enter(playerId, report.refuses);
      case 'viewRebuilt':
        return this.resend(playerId);
      case 'whisper':
        return this.whisper(playerId, report);
      case 'remark':
        return this.relay(playerId, report.to, report.remark);
      case 'status':
        return directory.tell(this.parties.membersWith(playerId), { kind: 'memberStatus', sheet: report.sheet });
      case 'party':
        return this.parties.handle(playerId, report.request);
      case 'contact':
        return this.queue(playerId, () =>
          this.withLockFor(playerId, () => this.contacts.handle(playerId, report.request)),
        );
      case 'guild':
        return this.queue(playerId, async () => {
          const request = await this.checkPassword(playerId, report.request);
          await this.withLockFor(playerId, () => this.guilds.handle(playerId, request));
        });
    }
  }

  /** Marks a player as in game without announcing it, because its friends and guild already know. */
  adopt(id: number, refuses: readonly Refusal[]): void {
    this.context.directory.enter(id, refuses);
  }

  /** `profile` is as it was admitted. */
  noteLeft(profile: CharacterProfile): void {
    const { id, name } = profile;
    const wasInGame = this.context.directory.leave(profile);
    this.admittedWith.delete(id);
    this.context.invitations.forget(id);
    this.parties.leave(id);
    this.noteRenamed(id, name);
    if (wasInGame) this.announce(id);
  }

  /** Updates guild and contact lists. Call it only once offline, as an online character keeps its old name. */
  noteRenamed(id: number, oldName: string): void {
    const { directory, store } = this.context;
    if (directory.nameOf(id) === oldName) return;
    const guild = store.social.guildOf(id);
    const record = memberOf(guild, id);
    if (guild && record) {
      const member = this.views.describeMember(record);
      this.views.tellOf(guild, 'left', { ...member, name: oldName });
      this.views.tellOf(guild, 'listed', member);
      // Only the full guild notification carries the master's name.
      if (record.rank === 'master') this.views.sendWhole(guild, this.views.membersWith(id));
    }
    for (const entry of this.contacts.entriesFor(id)) {
      this.contacts.tell(entry.owner, 'removed', entry.record, oldName);
      this.contacts.tell(entry.owner, 'added', entry.record);
    }
  }

  isGuildMaster(id: number): boolean {
    return this.context.store.social.rankOf(id) === 'master';
  }

  /** R-GUILD-7. Returns false, and deletes nothing, for a guild's master. */
  deleteCharacter(profile: CharacterProfile): Promise<boolean> {
    const { rules, store } = this.context;
    return this.withLock(async () => {
      if (this.isGuildMaster(profile.id)) return false;
      const guild = store.social.guildOf(profile.id);
      const record = memberOf(guild, profile.id);
      const [member, entries] = [record && this.views.describeMember(record), this.contacts.entriesFor(profile.id)];
      await removeCharacter(store, profile, rules);
      if (guild && member) this.views.tellOf(guild, 'left', member);
      for (const entry of entries) this.contacts.tell(entry.owner, 'removed', entry.record, profile.name);
      return true;
    });
  }

  withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.mutex.take('everyone', work);
  }

  advance(): void {
    if (this.context.store.now() < this.nextCheckAt) return;
    this.nextCheckAt = Number.POSITIVE_INFINITY;
    void this.withLock(() => this.membership.releaseOverdue())
      .catch((error: unknown) => this.reportFailure(error))
      .finally(() => (this.nextCheckAt = this.context.store.now() + LEAVER_CHECK_MS));
  }

  allDone(): Promise<void> {
    return this.mutex.allTaken();
  }

  private onEntered(id: number, refuses: readonly Refusal[]): void {
    const { directory } = this.context;
    const [known, wasOnline] = [this.admittedWith.get(id), directory.isOnline(id)];
    if (!this.context.presence.isLive(id)) return;
    this.admittedWith.delete(id);
    directory.enter(id, refuses);
    if (known) this.contacts.catchUp(id, known.contacts);
    if (known) this.views.catchUp(id, known.guild);
    if (!wasOnline) this.announce(id);
  }

  private resend(id: number): void {
    this.context.directory.tell([id], { kind: 'contacts', contacts: this.contacts.listOf(id) });
    this.views.catchUp(id, undefined);
    this.parties.resend(id);
  }

  /** Delivers a whisper between zones (R-CHAT-1). A chat line is echoed to its sender. */
  private whisper(playerId: number, { to: name, remark, requestId }: SocialReport & { kind: 'whisper' }): void {
    const { directory } = this.context;
    const listener = directory.findOnline({ id: 0, name });
    const [to, isLine] = [listener === undefined ? name : directory.nameOf(listener), remark.kind === 'line'];
    if (listener !== undefined && directory.accepts(listener, isLine ? 'whispers' : 'addOns', playerId))
      return directory.tell(isLine ? [playerId, listener] : [listener], {
        kind: 'whisper',
        to,
        from: directory.named(playerId),
        remark,
      });
    const isOnline = listener !== undefined;
    directory.tell([playerId], { kind: 'whisperFailed', to, isOnline, requestId: isLine ? undefined : requestId });
  }

  private announce(id: number): void {
    this.views.announce(id);
    this.contacts.announce(id);
  }

  /** Relays group chat (R-GROUP-4). The speaker is listed first, so that its own copy is sent without delay. */
  private relay(playerId: number, to: GroupKind, remark: Remark): void {
    const { directory } = this.context;
    const members = (to === 'party' ? this.parties : this.views).membersWith(playerId);
    if (members.length === 0) return directory.say(playerId, `You are not in a ${to}.`);
    const listeners = [playerId, ...members.filter((id) => id !== playerId)];
    directory.tell(listeners, { kind: 'remark', to, from: directory.named(playerId), remark });
  }

  /** Queues a player's requests in order. Only the first competes for the shared lock, so no player can starve the others. */
  private queue(playerId: number, work: () => Promise<void>): void {
    const { directory } = this.context;
    const queued = this.waiting.tryRun([[playerId, MAX_WAITING]], () => this.mutex.take(`${playerId}`, work));
    if (!queued) return directory.say(playerId, NOT_SAVING);
    queued.catch((error: unknown) => {
      this.reportFailure(error);
      directory.say(playerId, NOT_SAVING);
    });
  }

  private withLockFor(playerId: number, work: () => Promise<void>): Promise<void> {
    // The character may have been deleted while the request waited.
    return this.withLock(async () => (this.context.store.profiles.doesExist(playerId) ? work() : undefined));
  }

  private async checkPassword(playerId: number, request: GuildRequest): Promise<CheckedRequest> {
    const { settings, store } = this.context;
    if (request.kind === 'create') {
      const hash = (): Promise<string> => hashGuildPassword(request.password, settings);
      return { kind: 'create', guild: request.guild, passwordHash: (await this.hashing.run(playerId, hash)) ?? '' };
    }
    if (request.kind !== 'disband') return request;
    const guild = this.isGuildMaster(playerId) ? store.social.guildOf(playerId) : undefined;
    const isRight =
      guild && (await this.hashing.run(playerId, () => verifyGuildPassword(guild, request.password, settings)));
    return { kind: 'disband', fits: isRight ? guild.passwordHash : undefined };
  }

  /** The store reports its own failures. */
  private reportFailure(error: unknown): void {
    if (!(error instanceof UserError))
      this.context.log.error({ err: error }, 'a change to a guild or to contacts failed');
  }
}

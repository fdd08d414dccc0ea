import type { Logger } from 'pino';
import type { CharacterProfile } from '../../messages/characters.ts';
import { UserError } from '../../messages/errors.ts';
import type { SendOrder } from '../../messages/orders.ts';
import type { GroupKind, GuildRequest, Refusal, Remark, SocialReport, Ties } from '../../messages/social.ts';
import { HashingQueue } from '../hashing-queue.ts';
import type { Presence } from '../presence.ts';
import { removeCharacter } from '../roster.ts';
import { Turns } from '../turns.ts';
import type { Circle } from './circle.ts';
import { Contacts } from './contacts.ts';
import { Directory, NOT_SAVING } from './directory.ts';
import { GuildBoard, memberOf } from './guild-board.ts';
import { GuildRoll } from './guild-roll.ts';
import { fitsGuildPassword, hashGuildPassword } from './guild-text.ts';
import { type CheckedRequest, Guilds } from './guilds.ts';
import { Invitations } from './invitations.ts';
import { Parties } from './parties.ts';

/** Of one player's requests that need the disk. */
const MOST_WAITING = 256;
const LOOK_FOR_LEAVERS_MS = 10_000;

export interface SocietyOptions extends Omit<Circle, 'directory' | 'invitations'> {
  readonly presence: Presence;
  readonly order: SendOrder;
  readonly log: Logger;
}

/** Parties, guilds and contacts, across all zones. Whatever writes takes turns, so each request sees the last one's result. */
export class Society {
  readonly board: GuildBoard;
  readonly roll: GuildRoll;
  readonly parties: Parties;
  private readonly options: SocietyOptions;
  private readonly circle: Circle;
  private readonly guilds: Guilds;
  private readonly contacts: Contacts;
  private readonly turns = new Turns();
  private readonly hashing = new HashingQueue(1);
  private readonly waitingOf = new Map<number, number>();
  /** Of those who are yet to enter the game. */
  private readonly admittedWith = new Map<number, Ties>();
  private nextLookAt = 0;

  constructor(options: SocietyOptions) {
    const directory = new Directory(options.store, options.presence, options.order);
    this.options = options;
    this.circle = { ...options, directory, invitations: new Invitations(options.now) };
    this.board = new GuildBoard(this.circle);
    this.roll = new GuildRoll(this.circle, this.board);
    this.parties = new Parties(this.circle);
    this.guilds = new Guilds(this.circle, this.roll);
    this.contacts = new Contacts(this.circle);
  }

  tiesForAdmission(id: number): Ties {
    const ties = { contacts: this.contacts.listOf(id), guild: this.board.describeFor(id) };
    this.admittedWith.set(id, ties);
    return ties;
  }

  hear(playerId: number, report: SocialReport): void {
    const { directory } = this.circle;
    if (report.kind === 'entered') this.welcome(playerId, report.refuses);
    if (!directory.isOnline(playerId)) return;
    switch (report.kind) {
      case 'entered':
        return;
      case 'refuses':
        return directory.enter(playerId, report.refuses);
      case 'viewRebuilt':
        return this.remind(playerId);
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
          this.inTurnFor(playerId, () => this.contacts.handle(playerId, report.request)),
        );
      case 'guild':
        return this.queue(playerId, async () => {
          const request = await this.checkPassword(playerId, report.request);
          await this.inTurnFor(playerId, () => this.guilds.handle(playerId, request));
        });
    }
  }

  /** One whom its friends and guild already know to be in game. */
  adopt(id: number, refuses: readonly Refusal[]): void {
    this.circle.directory.enter(id, refuses);
  }

  /** `profile` is as it was admitted. */
  noteLeft(profile: CharacterProfile): void {
    const { id, name } = profile;
    const wasInGame = this.circle.directory.leave(profile);
    this.admittedWith.delete(id);
    this.circle.invitations.forget(id);
    this.parties.leave(id);
    this.noteRenamed(id, name);
    if (wasInGame) this.announce(id);
  }

  /** Lists show a new name from when its character does, so call it only for one who is offline. */
  noteRenamed(id: number, oldName: string): void {
    const { directory, store } = this.circle;
    if (directory.nameOf(id) === oldName) return;
    const guild = store.social.guildOf(id);
    const record = memberOf(guild, id);
    if (guild && record) {
      const member = this.board.describeMember(record);
      this.board.tellOf(guild, 'left', { ...member, name: oldName });
      this.board.tellOf(guild, 'listed', member);
      // Only the whole guild names its master.
      if (record.rank === 'master') this.board.sendWhole(guild, this.board.membersWith(id));
    }
    for (const entry of this.contacts.entriesFor(id)) {
      this.contacts.tell(entry.owner, 'removed', entry.record, oldName);
      this.contacts.tell(entry.owner, 'added', entry.record);
    }
  }

  isGuildMaster(id: number): boolean {
    return memberOf(this.circle.store.social.guildOf(id), id)?.rank === 'master';
  }

  /** R-GUILD-7. Gives false, and deletes nothing, for a guild's master. */
  deleteCharacter(profile: CharacterProfile): Promise<boolean> {
    const { rules, store } = this.circle;
    return this.inTurn(async () => {
      if (this.isGuildMaster(profile.id)) return false;
      const guild = store.social.guildOf(profile.id);
      const record = memberOf(guild, profile.id);
      const [member, entries] = [record && this.board.describeMember(record), this.contacts.entriesFor(profile.id)];
      await removeCharacter(store, profile, rules);
      if (guild && member) this.board.tellOf(guild, 'left', member);
      for (const entry of entries) this.contacts.tell(entry.owner, 'removed', entry.record, profile.name);
      return true;
    });
  }

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.take('everyone', work);
  }

  advance(): void {
    if (this.circle.now() < this.nextLookAt) return;
    this.nextLookAt = Number.POSITIVE_INFINITY;
    void this.inTurn(() => this.roll.releaseOverdue())
      .catch((error: unknown) => this.reportFailure(error))
      .finally(() => (this.nextLookAt = this.circle.now() + LOOK_FOR_LEAVERS_MS));
  }

  allDone(): Promise<void> {
    return this.turns.allTaken();
  }

  private welcome(id: number, refuses: readonly Refusal[]): void {
    const { directory } = this.circle;
    const [known, wasOnline] = [this.admittedWith.get(id), directory.isOnline(id)];
    if (!this.options.presence.isLive(id)) return;
    this.admittedWith.delete(id);
    directory.enter(id, refuses);
    if (known) this.contacts.catchUp(id, known.contacts);
    if (known) this.board.catchUp(id, known.guild);
    if (!wasOnline) this.announce(id);
  }

  private remind(id: number): void {
    this.circle.directory.tell([id], { kind: 'contacts', contacts: this.contacts.listOf(id) });
    this.board.catchUp(id, undefined);
    this.parties.remind(id);
  }

  /** R-CHAT-1, between zones. A line is shown to its sender too. */
  private whisper(playerId: number, { to: name, remark, requestId }: SocialReport & { kind: 'whisper' }): void {
    const { directory } = this.circle;
    const listener = directory.findOnline({ id: 0, name });
    const [to, isLine] = [listener === undefined ? name : directory.nameOf(listener), remark.kind === 'line'];
    if (listener !== undefined && directory.welcomes(listener, isLine ? 'whispers' : 'addOns', playerId))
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
    this.board.announce(id);
    this.contacts.announce(id);
  }

  /** R-GROUP-4. The speaker comes first, which makes it that player's own news. */
  private relay(playerId: number, to: GroupKind, remark: Remark): void {
    const { directory } = this.circle;
    const members = (to === 'party' ? this.parties : this.board).membersWith(playerId);
    if (members.length === 0) return directory.say(playerId, `You are not in a ${to}.`);
    const listeners = [playerId, ...members.filter((id) => id !== playerId)];
    directory.tell(listeners, { kind: 'remark', to, from: directory.named(playerId), remark });
  }

  /** A player's requests keep their order, and only the first waits among everyone's, so nobody can crowd the others out. */
  private queue(playerId: number, work: () => Promise<void>): void {
    const { directory } = this.circle;
    const count = (change: number): void => {
      const waiting = (this.waitingOf.get(playerId) ?? 0) + change;
      if (waiting > 0) this.waitingOf.set(playerId, waiting);
      else this.waitingOf.delete(playerId);
    };
    if (this.waitingOf.get(playerId) === MOST_WAITING) return directory.say(playerId, NOT_SAVING);
    count(1);
    void this.turns
      .take(`${playerId}`, work)
      .catch((error: unknown) => {
        this.reportFailure(error);
        directory.say(playerId, NOT_SAVING);
      })
      .finally(() => count(-1));
  }

  private inTurnFor(playerId: number, work: () => Promise<void>): Promise<void> {
    // It may have been deleted while it waited.
    return this.inTurn(async () => (this.circle.store.profiles.doesExist(playerId) ? work() : undefined));
  }

  private async checkPassword(playerId: number, request: GuildRequest): Promise<CheckedRequest> {
    const { settings, store } = this.circle;
    if (request.kind === 'create') {
      const hash = (): Promise<string> => hashGuildPassword(request.password, settings);
      return { kind: 'create', guild: request.guild, passwordHash: (await this.hashing.run(playerId, hash)) ?? '' };
    }
    if (request.kind !== 'disband') return request;
    const guild = this.isGuildMaster(playerId) ? store.social.guildOf(playerId) : undefined;
    const isRight =
      guild && (await this.hashing.run(playerId, () => fitsGuildPassword(guild, request.password, settings)));
    return { kind: 'disband', fits: isRight ? guild.passwordHash : undefined };
  }

  /** The store reports its own failures. */
  private reportFailure(error: unknown): void {
    if (!(error instanceof UserError))
      this.options.log.error({ err: error }, 'a change to a guild or to contacts failed');
  }
}

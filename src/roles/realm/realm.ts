import type { Logger } from 'pino';
import { RateLimiter } from '../../base/rate-limiter.ts';
import {
  type CharacterProfile,
  type CharacterRules,
  type CharacterSheet,
  isCharacterName,
  MAX_OPAQUE_LOOKS_BYTES,
} from '../../contracts/characters.ts';
import type { CameraLinks } from '../../contracts/clips.ts';
import { CloseReason } from '../../contracts/farewells.ts';
import type { GatewayMessage } from '../../contracts/gateway.ts';
import type { HandoffState } from '../../contracts/handoff.ts';
import type { LimitHits } from '../../contracts/limits.ts';
import type { SendOrder } from '../../contracts/orders.ts';
import type {
  Checkpoint,
  CheckpointAnswer,
  LobbyRequests,
  MaintenanceRefusal,
  Principal,
  Revocation,
  Route,
  ZoneRequests,
} from '../../contracts/realm.ts';
import type { SocialReport } from '../../contracts/social.ts';
import type { Admission, ZoneMessage } from '../../contracts/zone.ts';
import { siteOf } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/schema.ts';
import { gmLevelOf } from './accounts.ts';
import { AuditLog } from './audit/audit-log.ts';
import { Authenticator } from './auth/authenticator.ts';
import { isRevoked } from './auth/sessions.ts';
import { newWireKey, Tickets } from './auth/tickets.ts';
import { findBan, findMute } from './bans.ts';
import { ClipService } from './clips/clip-service.ts';
import { DiskWatch } from './disk-watch.ts';
import { EconomyService } from './economy/economy-service.ts';
import { CommandService } from './gm/command-service.ts';
import { RestartCountdown } from './gm/countdown.ts';
import type { Reloader } from './gm/reload.ts';
import { InventoryLocks } from './inventory-locks.ts';
import { Retention } from './ledger/retention.ts';
import { Maintenance, maintenanceNoticeFor } from './maintenance.ts';
import { Mutex } from './mutex.ts';
import { SignInLog } from './personal-data/sign-in-log.ts';
import { Sweeper } from './personal-data/sweeper.ts';
import { type PlayerSession, Presence } from './presence.ts';
import { RateService } from './rates.ts';
import { ReservedNames } from './reserved-names.ts';
import { addCharacter, findProfile, findProfileByName, loadState, profilesOf, renameCharacter } from './roster.ts';
import { Sanctions } from './sanctions.ts';
import { Scheduler } from './scheduler.ts';
import type { GroupIds } from './social/group-ids.ts';
import { SocialService } from './social/social-service.ts';
import type { Store } from './store/store.ts';
import { WebService } from './web-service.ts';

type Request<Name extends keyof LobbyRequests> = Parameters<LobbyRequests[Name]>[0];
type Answer<Name extends keyof LobbyRequests> = ReturnType<LobbyRequests[Name]>;

/** The time for an account to regain one of its `limits.new_characters`. Limited because each adds ledger entries. */
const NAMING_EVERY_MS = 300_000;
/** Each resends a whole view, with no password hash or admission queue to slow it. The game's client tries every 5 s. */
const RESUME_RATE = { burst: 10, everyMs: 5_000 };

export interface RealmOptions {
  readonly store: Store;
  readonly dataFolder: string;
  /** From the store's sequence. It keeps the ids of items that the realm creates unique across restarts. */
  readonly epoch: number;
  readonly groupIds: GroupIds;
  readonly rules: CharacterRules;
  readonly zone: (message: ZoneMessage) => void;
  /** Moves a character that is in combat, or reconnecting, to the new route and resolves to true. Otherwise evicts it (R-CHAR-10). */
  readonly takeOver: (id: number, route: Route, reason: string) => Promise<boolean>;
  readonly order: SendOrder;
  readonly cameras: CameraLinks;
  readonly reloader?: Reloader;
  readonly gateway: (message: GatewayMessage) => void;
  readonly limitHits: LimitHits;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

/** Owns accounts, characters, tickets and who is online. It is the only writer of characters, and has no tick. */
export class Realm implements LobbyRequests, ZoneRequests {
  readonly commands: CommandService;
  readonly web: WebService;
  readonly clips: ClipService;
  readonly countdown: RestartCountdown;
  readonly disk: DiskWatch;
  readonly economy: EconomyService;
  readonly sanctions: Sanctions;
  readonly socialService: SocialService;
  readonly presence: Presence;
  readonly rates: RateService;
  readonly maintenance: Maintenance;
  readonly scheduler: Scheduler;
  readonly signIns: SignInLog;
  /** Where a browser finds the pages, for links. A deployment sets it once the web port is open. */
  site: string;
  private readonly sweeper: Sweeper;
  private readonly options: RealmOptions;
  private readonly tickets: Tickets<{ account: string; name: string; id: number; principal: Principal }>;
  private readonly returnKeys: Tickets<{ account: string; name: string }>;
  private readonly retention: Retention;
  private readonly audit: AuditLog;
  private readonly authenticator: Authenticator;
  private readonly reservedNames: ReservedNames;
  /** Limits character creation and renaming, by account. */
  private readonly namings: RateLimiter;
  /** By account. */
  private readonly resumptions: RateLimiter;
  private readonly locks: InventoryLocks;
  private readonly mutex = new Mutex();
  private itemsMade = 0;

  constructor(options: RealmOptions) {
    const { clock, settings } = options;
    this.options = options;
    this.locks = new InventoryLocks(options.store, options.order);
    this.presence = new Presence(options.store, options.zone, options.epoch, this.locks, {
      saved: (id, { level }) => this.socialService.views.noteLevel(id, level),
      ended: (profile) => this.socialService.noteLeft(profile),
    });
    this.tickets = new Tickets(options, newWireKey);
    this.returnKeys = new Tickets(options, newWireKey);
    this.site = siteOf(settings, settings['net.http_port']);
    this.signIns = new SignInLog(options.store, settings);
    this.sweeper = new Sweeper(options, this.signIns);
    this.disk = new DiskWatch(options.store, this.presence, options.log);
    this.sanctions = new Sanctions(options, this.presence);
    this.retention = new Retention(options.store, settings, options.log);
    this.economy = new EconomyService(options, this.presence);
    this.countdown = new RestartCountdown(options);
    this.reservedNames = new ReservedNames(options.store, settings);
    this.namings = new RateLimiter({ burst: settings['limits.new_characters'], everyMs: NAMING_EVERY_MS }, clock);
    this.resumptions = new RateLimiter(RESUME_RATE, clock);
    const { countdown, sanctions, presence, reservedNames, mutex } = this;
    const socialService = new SocialService({ ...options, presence });
    this.socialService = socialService;
    this.rates = new RateService(options);
    this.maintenance = new Maintenance(options, presence);
    this.audit = new AuditLog(options);
    this.scheduler = new Scheduler({
      ...options,
      audit: this.audit,
      execute: (caller, line) => this.commands.execute(caller, line),
    });
    const newItemId = (): string => this.newItemId();
    this.clips = new ClipService({ ...options, isOnline: (id) => presence.isLive(id) });
    this.commands = new CommandService({
      ...options,
      audit: this.audit,
      clips: this.clips,
      economy: this.economy,
      countdown,
      sanctions,
      presence,
      reservedNames,
      socialService,
      mutex,
      locks: this.locks,
      newItemId,
      signIns: this.signIns,
      site: () => this.site,
      rates: this.rates,
      maintenance: this.maintenance,
      scheduler: this.scheduler,
    });
    this.authenticator = new Authenticator(options);
    this.web = new WebService(options, this.authenticator, {
      audit: this.audit,
      commands: this.commands,
      sanctions,
      guilds: socialService.views,
      signIns: this.signIns,
      economy: this.economy,
    });
  }

  /** Call it several times a second. */
  checkClock(): void {
    const nowMs = this.options.clock();
    this.countdown.advance();
    this.maintenance.countdown.advance();
    this.rates.advance();
    if (!this.authenticator.isClosed) this.scheduler.advance();
    this.authenticator.guesses.advance();
    this.sanctions.advance(nowMs);
    this.disk.advance(nowMs);
    this.retention.advance(nowMs);
    this.audit.advance(nowMs);
    this.signIns.advance(nowMs);
    this.sweeper.advance(nowMs);
    void this.economy.advance(nowMs);
    this.socialService.advance();
    this.clips.advance();
  }

  async signIn({ connection, ...credentials }: Request<'signIn'>): Answer<'signIn'> {
    if (this.disk.failure) {
      this.authenticator.noteUnchecked({ ...credentials, connection });
      return { ok: false, reason: 'not-saving' };
    }
    const outcome = await this.authenticator.checkAtGame(credentials, connection);
    if (outcome.ok) this.signIns.note(outcome.principal.account, 'game', credentials.address);
    await this.audit.noteSignIn(
      'game',
      credentials.account,
      credentials.address,
      outcome.ok ? undefined : outcome.reason,
    );
    return (outcome.ok && this.maintenanceRefusalOf(outcome.principal)) || outcome;
  }

  async signInByToken({ token, address }: Request<'signInByToken'>): Answer<'signInByToken'> {
    const visitor = this.web.holderOf(token, address);
    if (!visitor) return { ok: false, reason: 'bad-token' };
    this.signIns.note(visitor.account, 'ffxiv1', address);
    await this.audit.noteSignIn('game', visitor.account, address);
    return this.maintenanceRefusalOf(visitor.principal) ?? { ok: true, principal: visitor.principal };
  }

  async signInByKey({ key, address }: Request<'signInByKey'>): Answer<'signInByKey'> {
    const principal = this.authenticator.redeemKey(key, address);
    if (principal) this.signIns.note(principal.account, 'dfc', address);
    if (principal) await this.audit.noteSignIn('game', principal.account, address);
    return principal ? { ok: true, principal } : { ok: false, reason: 'bad-key' };
  }

  async findRevocations({ principals }: Request<'findRevocations'>): Answer<'findRevocations'> {
    return principals.map((principal) => this.revocationOf(principal));
  }

  async cancelSignIn({ connection }: Request<'cancelSignIn'>): Answer<'cancelSignIn'> {
    this.authenticator.cancel(connection);
  }

  async listCharacters({ account }: Request<'listCharacters'>): Answer<'listCharacters'> {
    return profilesOf(this.options.store, account).flatMap((profile) => {
      const sheet = this.describe(profile);
      const worn = loadState(this.options.store, profile.id).items.filter((item) => item.worn);
      return sheet ? [{ slot: profile.slot, sheet, opaqueLooks: profile.opaqueLooks, worn }] : [];
    });
  }

  async listModels(): Answer<'listModels'> {
    return this.options.rules.models;
  }

  createCharacter({ name, looks, opaqueLooks, ...principal }: Request<'createCharacter'>): Answer<'createCharacter'> {
    const { log, rules, store } = this.options;
    const { account } = principal;
    return this.mutex.take(account, async () => {
      const refusal = this.refusalOf(principal) ?? this.namingRefusalOf(account, name);
      if (refusal) return refusal;
      const made = rules.create(looks, () => this.newItemId());
      if (!made || JSON.stringify(opaqueLooks ?? {}).length > MAX_OPAQUE_LOOKS_BYTES)
        return { ok: false, reason: 'not-playable' };
      const added = await addCharacter(store, { account, name, ...made, looks: { ...made.looks, opaqueLooks } }, rules);
      if (!added.ok) return added;

      this.namings.take(account);
      log.info({ account, character: name }, 'character created');
      const sheet = rules.describe(added.profile, made.state);
      return sheet
        ? { ok: true, sheet, slot: added.profile.slot, opaqueLooks, count: added.count }
        : { ok: false, reason: 'not-playable' };
    });
  }

  async isNameFree({ account, name }: Request<'isNameFree'>): Answer<'isNameFree'> {
    return (
      isCharacterName(name) &&
      !findProfileByName(this.options.store, name) &&
      (account === undefined || !this.reservedNames.forbids(name, account))
    );
  }

  renameCharacter({ name, newName, ...principal }: Request<'renameCharacter'>): Answer<'renameCharacter'> {
    const { log, store } = this.options;
    const { account } = principal;
    return this.mutex.take(account, async () => {
      const profile = findProfile(store, account, name);
      const refusal = this.refusalOf(principal) ?? (profile && this.namingRefusalOf(account, newName));
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'unknown-character' };
      if (!(await renameCharacter(store, profile, newName))) return { ok: false, reason: 'name-taken' };
      this.namings.take(account);
      const playerSession = this.presence.playerSessionOf(profile.id);
      if (playerSession) this.presence.disconnect(playerSession, CloseReason.renamed);
      else this.socialService.noteRenamed(profile.id, profile.name);
      log.info({ account, character: newName, formerly: profile.name }, 'character renamed');
      return { ok: true };
    });
  }

  deleteCharacter({ name, ...principal }: Request<'deleteCharacter'>): Answer<'deleteCharacter'> {
    const { log, store } = this.options;
    const { account } = principal;
    return this.mutex.take(account, async () => {
      const [refusal, profile] = [this.refusalOf(principal), findProfile(store, account, name)];
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'unknown-character' };
      if (this.socialService.isGuildMaster(profile.id)) return { ok: false, reason: 'guild-master' };
      const playerSession = this.presence.playerSessionOf(profile.id);
      if (playerSession) await this.presence.evict(playerSession, CloseReason.deleted);
      if (!(await this.socialService.deleteCharacter(profile))) return { ok: false, reason: 'guild-master' };
      log.info({ account, character: profile.name }, 'character deleted');
      return { ok: true };
    });
  }

  async issueTicket({ name: wanted, ...principal }: Request<'issueTicket'>): Answer<'issueTicket'> {
    const [refusal, profile] = [this.refusalOf(principal), findProfile(this.options.store, principal.account, wanted)];
    if (refusal || !profile || !this.describe(profile)) return refusal ?? { ok: false, reason: 'unknown-character' };
    const { account, id, name, tid } = profile;
    return { ok: true, key: this.tickets.issue({ account, id, name, principal }), id, tid, name };
  }

  async redeemTicket({ name, key, resumes, route, address }: Request<'redeemTicket'>): Answer<'redeemTicket'> {
    const { log, store, takeOver } = this.options;
    const holder = resumes
      ? { id: resumes.id, principal: this.presence.checkReconnectKey(resumes, name, key) }
      : this.tickets.redeem(key, name);
    if (!holder?.principal) return { ok: false, reason: 'bad-ticket' };
    const { id, principal } = holder;
    const { account } = principal;
    if (resumes && !this.resumptions.take(account)) return { ok: false, reason: 'throttled' };
    const findRefusal = (): Awaited<Answer<'redeemTicket'>> | undefined =>
      this.authenticator.isClosed
        ? { ok: false, reason: 'shutting-down' }
        : this.refusalOf(principal, Boolean(resumes));
    return this.mutex.take(account, async () => {
      // An entry or a resumption that went first has replaced the key.
      if (resumes && !this.presence.checkReconnectKey(resumes, name, key)) return { ok: false, reason: 'bad-ticket' };
      // The character may have been renamed or deleted since the ticket was issued.
      const [refusal, profile, playerSession] = [
        findRefusal(),
        store.profiles.get(id),
        this.presence.playerSessionOf(id),
      ];
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'bad-ticket' };
      for (const other of this.presence.playerSessionsOf(account))
        if (other !== playerSession) this.presence.disconnect(other, CloseReason.enteredAgain);
      if (playerSession && (await takeOver(id, route, CloseReason.enteredAgain))) {
        this.presence.noteConnection(id, route, address, principal);
        if (resumes) this.signIns.note(account, 'game', address);
        log.info({ account, character: profile.name }, resumes ? 'character resumed' : 'character taken over');
        return { ok: true, principal, id };
      }
      if (resumes) return { ok: false, reason: 'bad-ticket' };
      await playerSession?.released;
      const lateRefusal = findRefusal();
      if (lateRefusal) return lateRefusal;
      this.admit(profile, route, address);
      this.presence.noteConnection(id, route, address, principal);
      log.info({ account, character: profile.name }, 'character admitted');
      return { ok: true, principal, id };
    });
  }

  /** Readmits a connected player whom no zone holds after a realm restart. Returns false if the player may not continue. */
  resume(id: number, route: Route, address: string): boolean {
    const { store } = this.options;
    const profile = store.profiles.get(id);
    const mayGoOn =
      profile && this.presence.playerSessionsOf(profile.account).length === 0 && !findBan(store, profile.account);
    if (mayGoOn) this.admit(profile, route, address);
    return Boolean(mayGoOn);
  }

  /** Builds the admission of a live character to its next zone, from its last save. */
  readmit(playerSession: PlayerSession, route: Route, handoff?: HandoffState): Admission {
    return {
      ...this.admissionOf(playerSession.profile, route, !handoff),
      handoff,
      epoch: this.presence.renew(playerSession),
    };
  }

  async issueReturnKey({ account }: Request<'issueReturnKey'>): Answer<'issueReturnKey'> {
    return { key: this.returnKeys.issue({ account, name: account }) };
  }

  async redeemReturnKey({ account, key }: Request<'redeemReturnKey'>): Answer<'redeemReturnKey'> {
    return this.returnKeys.redeem(key, account) ? { ok: true } : { ok: false, reason: 'bad-key' };
  }

  async playerCommand({ playerId, line }: { playerId: number; line: string }): Promise<readonly string[]> {
    const playerSession = this.presence.playerSessionOf(playerId);
    if (!playerSession) return [];
    const { address, profile } = playerSession;
    // Chat shows a refusal like any other reply.
    const caller = { source: 'chat', account: profile.account, address, character: profile } as const;
    return (await this.commands.execute(caller, line)).lines;
  }

  social({ playerId, report }: { playerId: number; report: SocialReport }): void {
    this.socialService.receive(playerId, report);
  }

  checkpoint(checkpoint: Checkpoint): Promise<CheckpointAnswer> {
    return this.presence.checkpoint(checkpoint);
  }

  /** Stops admitting players, evicts everyone, and resolves when all are saved. The zone must keep ticking until then. */
  async drain(): Promise<void> {
    this.authenticator.isClosed = true;
    await this.presence.evictAll(CloseReason.shardStopping);
    await this.finish();
  }

  /** Refuses further sign-ins, and resolves when pending writes have finished. */
  async finish(): Promise<void> {
    this.authenticator.isClosed = true;
    await Promise.all([this.mutex.allTaken(), this.socialService.allDone(), this.clips.close()]);
    await Promise.all([this.sweeper.close(), this.signIns.flush(), this.audit.close()]);
    await this.economy.close();
  }

  private revocationOf(principal: Principal): Revocation | undefined {
    if (findBan(this.options.store, principal.account)) return 'banned';
    return isRevoked(this.options.store, principal) ? 'signed-out' : undefined;
  }

  /** Returns why this principal's requests must be refused now, if they must. */
  private refusalOf(
    principal: Principal,
    isInWorld = false,
  ): { ok: false; reason: Revocation | 'not-saving' } | MaintenanceRefusal | undefined {
    const reason = this.revocationOf(principal) ?? (this.disk.failure ? 'not-saving' : undefined);
    if (reason) return { ok: false, reason };
    return isInWorld ? undefined : this.maintenanceRefusalOf(principal);
  }

  private maintenanceRefusalOf({ account }: Principal): MaintenanceRefusal | undefined {
    const notice = maintenanceNoticeFor(this.options.store, account);
    return notice === undefined ? undefined : { ok: false, reason: 'maintenance', notice };
  }

  /** Returns why the account cannot use this character name, if it cannot. Does not check whether the name is taken. */
  private namingRefusalOf(account: string, name: string): { ok: false; reason: 'bad-name' | 'throttled' } | undefined {
    if (!isCharacterName(name) || this.reservedNames.forbids(name, account)) return { ok: false, reason: 'bad-name' };
    if (this.namings.hasToken(account)) return undefined;
    this.options.limitHits.new_characters++;
    return { ok: false, reason: 'throttled' };
  }

  private admit(profile: CharacterProfile, route: Route, address: string): void {
    const mute = findMute(this.options.store, profile.account);
    this.presence.admit(this.admissionOf(profile, route, true), { address, mute });
  }

  private admissionOf(profile: CharacterProfile, route: Route, needsSocialState: boolean): Omit<Admission, 'epoch'> {
    const { store } = this.options;
    return {
      profile,
      state: this.locks.stateForAdmission(profile.id),
      gmLevel: gmLevelOf(store, profile.account),
      mutedMs: this.sanctions.msLeftOf(findMute(store, profile.account)),
      ties: needsSocialState ? this.socialService.stateForAdmission(profile.id) : undefined,
      route,
    };
  }

  private describe(profile: CharacterProfile): CharacterSheet | undefined {
    const { log, rules, store } = this.options;
    const sheet = rules.describe(profile, loadState(store, profile.id));
    if (!sheet)
      log.warn(
        { character: profile.name, tid: profile.tid },
        'a character is hidden until its template is in the tables again',
      );
    return sheet;
  }

  private newItemId(): string {
    return `${this.options.epoch}-${++this.itemsMade}`;
  }
}

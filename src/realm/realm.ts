import type { Logger } from 'pino';
import {
  type CharacterProfile,
  type CharacterRules,
  type CharacterSheet,
  isCharacterName,
  MOST_OPAQUE_LOOKS_BYTES,
} from '../messages/characters.ts';
import type { CameraLinks } from '../messages/clips.ts';
import type { Carried } from '../messages/crossing.ts';
import { CloseReason } from '../messages/farewells.ts';
import type { GatewayMessage } from '../messages/gateway.ts';
import type { LimitHits } from '../messages/limits.ts';
import type { Rates, SendOrder } from '../messages/orders.ts';
import { RateLimiter } from '../messages/rate-limiter.ts';
import type {
  Checkpoint,
  CheckpointAnswer,
  LobbyRequests,
  Principal,
  Revocation,
  Route,
  ZoneRequests,
} from '../messages/realm.ts';
import type { SocialReport } from '../messages/social.ts';
import type { Admission, ZoneMessage } from '../messages/zone.ts';
import { ratesOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import { findAccount } from './accounts.ts';
import { findBan } from './bans.ts';
import { Studio } from './clips/studio.ts';
import { DiskWatch } from './disk-watch.ts';
import { Doorkeeper } from './doorkeeper.ts';
import { Enforcer } from './enforcer.ts';
import { CommandDesk } from './gm/desk.ts';
import { RestartCountdown } from './gm/restart-countdown.ts';
import { Retention } from './ledger/retention.ts';
import { Presence, type Stay } from './presence.ts';
import { ReservedNames } from './reserved-names.ts';
import { addCharacter, findProfile, findProfileByName, loadState, profilesOf, renameCharacter } from './roster.ts';
import { isRevoked } from './sessions.ts';
import type { GroupIds } from './social/group-ids.ts';
import { Society } from './social/society.ts';
import type { Store } from './store/store.ts';
import { newWireKey, Tickets } from './tickets.ts';
import { Turns } from './turns.ts';
import { WebDesk } from './web-desk.ts';

type Request<Name extends keyof LobbyRequests> = Parameters<LobbyRequests[Name]>[0];
type Answer<Name extends keyof LobbyRequests> = ReturnType<LobbyRequests[Name]>;

/** How fast an account earns back `limits.new_characters`. Each one adds to the ledger. */
const NAMING_EVERY_MS = 300_000;

export interface RealmOptions {
  readonly store: Store;
  readonly dataFolder: string;
  /** From the store's sequence; it makes the ids of starting kits unique for good. */
  readonly epoch: number;
  readonly groupIds: GroupIds;
  readonly rules: CharacterRules;
  readonly zone: (message: ZoneMessage) => void;
  /** R-CHAR-10. Resolves to true if the live character is in combat, and is that route's now. Otherwise it is evicted. */
  readonly takeOver: (id: number, route: Route, reason: string) => Promise<boolean>;
  readonly order: SendOrder;
  readonly cameras: CameraLinks;
  readonly gateway: (message: GatewayMessage) => void;
  readonly limitHits: LimitHits;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

/** Accounts, characters, tickets and who is online. It alone writes characters, and knows no tick. */
export class Realm implements LobbyRequests, ZoneRequests {
  readonly desk: CommandDesk;
  readonly web: WebDesk;
  readonly clips: Studio;
  readonly countdown: RestartCountdown;
  readonly disk: DiskWatch;
  readonly enforcer: Enforcer;
  readonly society: Society;
  readonly presence: Presence;
  /** As GMs have set them. */
  readonly rates: Rates;
  private readonly options: RealmOptions;
  private readonly tickets: Tickets<{ account: string; name: string; id: number; principal: Principal }>;
  private readonly returnKeys: Tickets<{ account: string; name: string }>;
  private readonly retention: Retention;
  private readonly doorkeeper: Doorkeeper;
  private readonly reservedNames: ReservedNames;
  /** By account: new characters and new names. */
  private readonly namings: RateLimiter;
  private readonly turns = new Turns();
  private itemsMade = 0;

  constructor(options: RealmOptions) {
    const { clock, order, settings } = options;
    this.options = options;
    this.presence = new Presence(options.store, options.zone, options.epoch, {
      saved: (id, { level }) => this.society.board.noteLevel(id, level),
      ended: (profile) => this.society.noteLeft(profile),
    });
    this.tickets = new Tickets(settings['auth.ticket_seconds'] * 1_000, clock, newWireKey);
    this.returnKeys = new Tickets(settings['auth.ticket_seconds'] * 1_000, clock, newWireKey);
    this.disk = new DiskWatch(options.store, this.presence, options.log);
    this.enforcer = new Enforcer(options, this.presence);
    this.retention = new Retention(options.store, settings, options.log);
    this.countdown = new RestartCountdown(clock, order);
    this.reservedNames = new ReservedNames(options.store, settings);
    this.namings = new RateLimiter({ burst: settings['limits.new_characters'], everyMs: NAMING_EVERY_MS }, clock);
    const { countdown, enforcer, presence, reservedNames, turns } = this;
    const society = new Society({ ...options, presence, now: () => options.store.now() });
    this.society = society;
    this.rates = ratesOf(settings);
    const newItemId = (): string => this.newItemId();
    this.clips = new Studio({ ...options, isOnline: (id) => presence.isLive(id) });
    this.desk = new CommandDesk({
      ...options,
      clips: this.clips,
      countdown,
      enforcer,
      presence,
      reservedNames,
      society,
      turns,
      newItemId,
      rates: this.rates,
    });
    this.doorkeeper = new Doorkeeper(options);
    this.web = new WebDesk(options, this.doorkeeper, { commands: this.desk, enforcer, guilds: society.board });
  }

  /** Call it several times a second. */
  checkClock(): void {
    const nowMs = this.options.clock();
    this.countdown.advance();
    this.doorkeeper.guesses.advance();
    this.enforcer.advance(nowMs);
    this.disk.advance(nowMs);
    this.retention.advance(nowMs);
    this.society.advance();
    this.clips.advance();
  }

  async signIn({ connection, ...credentials }: Request<'signIn'>): Answer<'signIn'> {
    if (!this.disk.failure) return this.doorkeeper.checkAtGame(credentials, connection);
    this.doorkeeper.noteUnchecked({ ...credentials, connection });
    return { ok: false, reason: 'not-saving' };
  }

  async signInByToken({ token, address }: Request<'signInByToken'>): Answer<'signInByToken'> {
    const visitor = this.web.holderOf(token, address);
    return visitor ? { ok: true, principal: visitor.principal } : { ok: false, reason: 'bad-token' };
  }

  async signInByKey({ key, address }: Request<'signInByKey'>): Answer<'signInByKey'> {
    const principal = this.doorkeeper.redeemKey(key, address);
    return principal ? { ok: true, principal } : { ok: false, reason: 'bad-key' };
  }

  async findRevocations({ principals }: Request<'findRevocations'>): Answer<'findRevocations'> {
    return principals.map((principal) => this.revocationOf(principal));
  }

  async cancelSignIn({ connection }: Request<'cancelSignIn'>): Answer<'cancelSignIn'> {
    this.doorkeeper.cancel(connection);
  }

  async listCharacters({ account }: Request<'listCharacters'>): Answer<'listCharacters'> {
    return profilesOf(this.options.store, account).flatMap((profile) => {
      const sheet = this.describe(profile);
      return sheet ? [{ slot: profile.slot, sheet, opaqueLooks: profile.opaqueLooks }] : [];
    });
  }

  async listModels(): Answer<'listModels'> {
    return this.options.rules.models;
  }

  createCharacter({ name, looks, opaqueLooks, ...principal }: Request<'createCharacter'>): Answer<'createCharacter'> {
    const { log, rules, store } = this.options;
    const { account } = principal;
    return this.turns.take(account, async () => {
      const refusal = this.refusalOf(principal) ?? this.namingRefusalOf(account, name);
      if (refusal) return refusal;
      const made = rules.create(looks, () => this.newItemId());
      if (!made || JSON.stringify(opaqueLooks ?? {}).length > MOST_OPAQUE_LOOKS_BYTES)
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
    return this.turns.take(account, async () => {
      const profile = findProfile(store, account, name);
      const refusal = this.refusalOf(principal) ?? (profile && this.namingRefusalOf(account, newName));
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'unknown-character' };
      if (!(await renameCharacter(store, profile, newName))) return { ok: false, reason: 'name-taken' };
      this.namings.take(account);
      const stay = this.presence.stayOf(profile.id);
      if (stay) this.presence.disconnect(stay, CloseReason.renamed);
      else this.society.noteRenamed(profile.id, profile.name);
      log.info({ account, character: newName, formerly: profile.name }, 'character renamed');
      return { ok: true };
    });
  }

  deleteCharacter({ name, ...principal }: Request<'deleteCharacter'>): Answer<'deleteCharacter'> {
    const { log, store } = this.options;
    const { account } = principal;
    return this.turns.take(account, async () => {
      const [refusal, profile] = [this.refusalOf(principal), findProfile(store, account, name)];
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'unknown-character' };
      if (this.society.isGuildMaster(profile.id)) return { ok: false, reason: 'guild-master' };
      const stay = this.presence.stayOf(profile.id);
      if (stay) await this.presence.evict(stay, CloseReason.deleted);
      if (!(await this.society.deleteCharacter(profile))) return { ok: false, reason: 'guild-master' };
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

  async redeemTicket({ name, key, route, address }: Request<'redeemTicket'>): Answer<'redeemTicket'> {
    const { log, store, takeOver } = this.options;
    const holder = this.tickets.redeem(key, name);
    if (!holder) return { ok: false, reason: 'bad-ticket' };
    const { id, account, principal } = holder;
    const findRefusal = (): Awaited<Answer<'redeemTicket'>> | undefined =>
      this.doorkeeper.isClosed ? { ok: false, reason: 'shutting-down' } : this.refusalOf(principal);
    return this.turns.take(account, async () => {
      // It may have been renamed or deleted since the ticket was issued.
      const [refusal, profile, stay] = [findRefusal(), store.profiles.get(id), this.presence.stayOf(id)];
      if (refusal || !profile) return refusal ?? { ok: false, reason: 'bad-ticket' };
      for (const other of this.presence.staysOf(account))
        if (other !== stay) this.presence.disconnect(other, CloseReason.enteredAgain);
      if (stay && (await takeOver(id, route, CloseReason.enteredAgain))) {
        stay.address = address;
        log.info({ account, character: profile.name }, 'character taken over');
        return { ok: true, principal, id };
      }
      await stay?.released;
      const lateRefusal = findRefusal();
      if (lateRefusal) return lateRefusal;
      this.admit(profile, route, address);
      log.info({ account, character: profile.name }, 'character admitted');
      return { ok: true, principal, id };
    });
  }

  /** For a client that is in the world, and whose character no zone holds since the realm restarted. Gives false if it may not go on. */
  resume(id: number, route: Route, address: string): boolean {
    const { store } = this.options;
    const profile = store.profiles.get(id);
    const mayGoOn = profile && this.presence.staysOf(profile.account).length === 0 && !findBan(store, profile.account);
    if (mayGoOn) this.admit(profile, route, address);
    return Boolean(mayGoOn);
  }

  /** A live character as it was last saved, for its next zone. */
  readmit(stay: Stay, route: Route, carried?: Carried): Admission {
    return { ...this.admissionOf(stay.profile, route, !carried), carried, epoch: this.presence.renew(stay) };
  }

  async issueReturnKey({ account }: Request<'issueReturnKey'>): Answer<'issueReturnKey'> {
    return { key: this.returnKeys.issue({ account, name: account }) };
  }

  async redeemReturnKey({ account, key }: Request<'redeemReturnKey'>): Answer<'redeemReturnKey'> {
    return this.returnKeys.redeem(key, account) ? { ok: true } : { ok: false, reason: 'bad-key' };
  }

  async playerCommand({ playerId, line }: { playerId: number; line: string }): Promise<readonly string[]> {
    const stay = this.presence.stayOf(playerId);
    if (!stay) return [];
    return this.desk.run({ account: stay.profile.account, address: stay.address, character: stay.profile }, line);
  }

  social({ playerId, report }: { playerId: number; report: SocialReport }): void {
    this.society.hear(playerId, report);
  }

  checkpoint(checkpoint: Checkpoint): Promise<CheckpointAnswer> {
    return this.presence.checkpoint(checkpoint);
  }

  /** Admits nobody more, and resolves when everyone is saved. The zone must keep ticking until then. */
  async drain(): Promise<void> {
    this.doorkeeper.isClosed = true;
    await this.presence.vacateAll(CloseReason.shardStopping);
    await this.finish();
  }

  /** Takes no more sign-ins, and resolves when what is being written has been. */
  async finish(): Promise<void> {
    this.doorkeeper.isClosed = true;
    await Promise.all([this.turns.allTaken(), this.society.allDone(), this.clips.close()]);
  }

  private revocationOf(principal: Principal): Revocation | undefined {
    if (findBan(this.options.store, principal.account)) return 'banned';
    return isRevoked(this.options.store, principal) ? 'signed-out' : undefined;
  }

  /** Why nothing can be done for that sign-in just now, if so. */
  private refusalOf(principal: Principal): { ok: false; reason: Revocation | 'not-saving' } | undefined {
    const reason = this.revocationOf(principal) ?? (this.disk.failure ? 'not-saving' : undefined);
    return reason && { ok: false, reason };
  }

  /** Why the account cannot give a character that name, if it is not for being taken. */
  private namingRefusalOf(account: string, name: string): { ok: false; reason: 'bad-name' | 'throttled' } | undefined {
    if (!isCharacterName(name) || this.reservedNames.forbids(name, account)) return { ok: false, reason: 'bad-name' };
    if (this.namings.hasToken(account)) return undefined;
    this.options.limitHits.new_characters++;
    return { ok: false, reason: 'throttled' };
  }

  private admit(profile: CharacterProfile, route: Route, address: string): void {
    this.presence.admit(this.admissionOf(profile, route, true), {
      address,
      mute: this.enforcer.muteOf(profile.account),
    });
  }

  private admissionOf(profile: CharacterProfile, route: Route, needsTies: boolean): Omit<Admission, 'epoch'> {
    const { store } = this.options;
    return {
      profile,
      state: loadState(store, profile.id),
      gmLevel: findAccount(store, profile.account)?.gmLevel ?? 0,
      mutedMs: this.enforcer.msLeftOf(this.enforcer.muteOf(profile.account)),
      ties: needsTies ? this.society.tiesForAdmission(profile.id) : undefined,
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

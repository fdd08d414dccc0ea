import type { Logger } from 'pino';
import type { CharacterProfile, CharacterRules, CharacterSheet } from '../messages/characters.ts';
import type { Checkpoint, CheckpointAnswer, LobbyRequests, ZoneRequests } from '../messages/realm.ts';
import type { ZoneMessage } from '../messages/zone.ts';
import type { Settings } from '../settings/schema.ts';
import { createAccount, findAccount, isAccountName, isPassword } from './accounts.ts';
import { HashingQueue, hashPassword, verifyPassword } from './passwords.ts';
import { Presence } from './presence.ts';
import { addCharacter, findProfile, isCharacterName, loadState, profilesOf, removeCharacter } from './roster.ts';
import type { Store } from './store/store.ts';
import { Tickets } from './tickets.ts';

type Request<Name extends keyof LobbyRequests> = Parameters<LobbyRequests[Name]>[0];
type Answer<Name extends keyof LobbyRequests> = ReturnType<LobbyRequests[Name]>;

export interface RealmOptions {
  readonly store: Store;
  /** From the store's sequence; it makes the ids of starting kits unique for good. */
  readonly epoch: number;
  readonly rules: CharacterRules;
  readonly zone: (message: ZoneMessage) => void;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

/** Accounts, characters, tickets and who is online. It alone writes characters, and knows no tick. */
export class Realm implements LobbyRequests, ZoneRequests {
  private readonly options: RealmOptions;
  private readonly presence: Presence;
  private readonly tickets: Tickets;
  private readonly hashing = new HashingQueue();
  /** By account: the end of its latest entry or deletion. They take turns, so one never sees another half done. */
  private readonly turns = new Map<string, Promise<unknown>>();
  private itemsMade = 0;
  private isStopping = false;

  constructor(options: RealmOptions) {
    this.options = options;
    this.presence = new Presence(options.store, options.zone, options.epoch);
    this.tickets = new Tickets(options.settings['auth.ticket_seconds'] * 1_000, options.clock);
  }

  async signIn({ account, password, connection }: Request<'signIn'>): Answer<'signIn'> {
    if (!isAccountName(account) || !isPassword(password)) return { ok: false, reason: 'wrong-credentials' };
    const outcome = await this.hashing.run(connection, () => this.checkCredentials(account, password));
    return outcome ?? { ok: false, reason: 'cancelled' };
  }

  async cancelSignIn({ connection }: Request<'cancelSignIn'>): Answer<'cancelSignIn'> {
    this.hashing.cancel(connection);
  }

  async listCharacters({ account }: Request<'listCharacters'>): Answer<'listCharacters'> {
    return profilesOf(this.options.store, account).flatMap((profile) => {
      const sheet = this.describe(profile);
      return sheet ? [{ slot: profile.slot, sheet }] : [];
    });
  }

  async listModels(): Answer<'listModels'> {
    return this.options.rules.models;
  }

  async createCharacter({ account, name, looks }: Request<'createCharacter'>): Answer<'createCharacter'> {
    const { epoch, log, rules, store } = this.options;
    if (!isCharacterName(name)) return { ok: false, reason: 'bad-name' };
    const made = rules.create(looks, () => `${epoch}-${++this.itemsMade}`);
    if (!made) return { ok: false, reason: 'not-playable' };
    const added = await addCharacter(store, { account, name, ...made });
    if (!added.ok) return added;

    log.info({ account, character: name }, 'character created');
    const sheet = rules.describe(added.profile, made.state);
    return sheet
      ? { ok: true, sheet, slot: added.profile.slot, count: added.count }
      : { ok: false, reason: 'not-playable' };
  }

  deleteCharacter({ account, name }: Request<'deleteCharacter'>): Answer<'deleteCharacter'> {
    const { log, store } = this.options;
    return this.inTurn(account, async () => {
      const profile = findProfile(store, account, name);
      if (!profile) return { ok: false, reason: 'unknown-character' };
      if (this.presence.isLive(profile.id)) await this.presence.vacate(profile.account, 'its character was deleted');
      await removeCharacter(store, profile);
      log.info({ account, character: profile.name }, 'character deleted');
      return { ok: true };
    });
  }

  async issueTicket({ account, name }: Request<'issueTicket'>): Answer<'issueTicket'> {
    const profile = findProfile(this.options.store, account, name);
    if (!profile || !this.describe(profile)) return { ok: false, reason: 'unknown-character' };
    return { ok: true, key: this.tickets.issue(profile), id: profile.id, tid: profile.tid, name: profile.name };
  }

  async redeemTicket({ name, key, route }: Request<'redeemTicket'>): Answer<'redeemTicket'> {
    const { log, store } = this.options;
    const profile = this.tickets.redeem(key, name);
    if (!profile) return { ok: false, reason: 'bad-ticket' };
    const { id, account } = profile;
    return this.inTurn(account, async () => {
      // It may have been deleted since the ticket was issued.
      if (!store.profiles.doesExist(id)) return { ok: false, reason: 'bad-ticket' };
      await this.presence.vacate(account, 'its account entered the world again');
      if (this.isStopping) return { ok: false, reason: 'shutting-down' };
      const gmLevel = findAccount(store, account)?.gmLevel ?? 0;
      this.presence.admit({ profile, state: loadState(store, id), gmLevel, route });
      log.info({ account, character: profile.name }, 'character admitted');
      return { ok: true };
    });
  }

  checkpoint(checkpoint: Checkpoint): Promise<CheckpointAnswer> {
    return this.presence.checkpoint(checkpoint);
  }

  /** Admits nobody more, and resolves when everyone is saved. The zone must keep ticking until then. */
  async drain(): Promise<void> {
    this.isStopping = true;
    await this.presence.vacateAll('the shard is stopping');
    await Promise.all(this.turns.values());
  }

  private async checkCredentials(name: string, password: string): Answer<'signIn'> {
    const { log, settings, store } = this.options;
    if (!findAccount(store, name)) {
      // Hashed even when it will not be stored, so that timing does not tell which accounts exist.
      const passwordHash = await hashPassword(password, settings['auth.argon2_memory_kib']);
      if (settings['auth.auto_register'] && !this.isStopping && (await createAccount(store, name, passwordHash))) {
        log.info({ account: name }, 'account registered');
        return { ok: true, account: name };
      }
    }
    const account = this.isStopping ? undefined : findAccount(store, name);
    if (account && (await verifyPassword(account.passwordHash, password))) return { ok: true, account: account.name };
    log.info({ account: name }, 'sign-in refused');
    return { ok: false, reason: 'wrong-credentials' };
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

  private inTurn<Result>(account: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.turns.get(account) ?? Promise.resolve()).then(work);
    const forget = (): void => {
      if (this.turns.get(account) === turn) this.turns.delete(account);
    };
    const turn = result.then(forget, forget);
    this.turns.set(account, turn);
    return result;
  }
}

import type { CharacterProfile, CharacterState } from '../../contracts/characters.ts';
import { nameKey } from '../../contracts/characters.ts';
import type { Checkpoint, CheckpointAnswer, Principal, Resumption, Route } from '../../contracts/realm.ts';
import type { Admission, ZoneMessage } from '../../contracts/zone.ts';
import { gmLevelOf } from './accounts.ts';
import type { InventoryLocks } from './inventory-locks.ts';
import { serialiseState } from './roster.ts';
import type { AccountSanction, Store } from './store/store.ts';

export interface PlayerSession {
  /** As it was when the character was admitted. */
  readonly profile: CharacterProfile;
  address: string;
  /** The account's GM level when it was last checked. */
  gmLevel: number;
  /** The mute that the zone has been told of. */
  mute: AccountSanction | undefined;
  epoch: number;
  /** What its client must show to come back, and the sign-in that it would go on with. */
  reconnect?: { readonly key: number; readonly principal: Principal };
  /** Settles once the character's last save is on disk. */
  readonly released: Promise<void>;
  readonly release: () => void;
}

/** Notified once saves are on disk. */
export interface PlayerSessionListener {
  saved(id: number, state: CharacterState): void;
  ended(profile: CharacterProfile): void;
}

/** Tracks live characters, from admission until the last save is on disk. Only their saves are accepted. */
export class Presence {
  /** Why the latest checkpoint failed, if it did. */
  failure: string | undefined;
  private readonly store: Store;
  private readonly zone: (message: ZoneMessage) => void;
  private readonly listener: PlayerSessionListener;
  private readonly locks: InventoryLocks;
  private readonly byId = new Map<number, PlayerSession>();
  /** An account has at most one active session; any others are leaving or linkdead. */
  private readonly byAccount = new Map<string, PlayerSession[]>();
  private readonly lastSavedByZone = new Map<number, number>();
  private lastEpoch: number;

  /** Epochs rise across restarts too, because `realmEpoch` is stored and is their high half. */
  constructor(
    store: Store,
    zone: (message: ZoneMessage) => void,
    realmEpoch: number,
    locks: InventoryLocks,
    listener: PlayerSessionListener,
  ) {
    this.locks = locks;
    this.listener = listener;
    this.store = store;
    this.zone = zone;
    this.lastEpoch = realmEpoch * 2 ** 32;
  }

  isLive(id: number): boolean {
    return this.byId.has(id);
  }

  playerSessionOf(id: number): PlayerSession | undefined {
    return this.byId.get(id);
  }

  playerSessions(): Iterable<PlayerSession> {
    return this.byId.values();
  }

  everyone(): CharacterProfile[] {
    return [...this.byId.values()].map(({ profile }) => profile);
  }

  /** The character must not be live. */
  admit(admission: Omit<Admission, 'epoch'>, circumstances: Pick<PlayerSession, 'address' | 'mute'>): void {
    const epoch = ++this.lastEpoch;
    this.begin({ profile: admission.profile, epoch, ...circumstances });
    this.zone({ kind: 'admit', admission: { epoch, ...admission } });
  }

  /** Starts a session. Also used after a realm restart, for characters that are still in a zone. */
  begin(given: Omit<PlayerSession, 'gmLevel' | 'released' | 'release'>): void {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { account } = given.profile;
    const playerSession = { gmLevel: gmLevelOf(this.store, account), released, release, ...given };
    this.byId.set(playerSession.profile.id, playerSession);
    this.byAccount.set(account, [...this.playerSessionsOf(account), playerSession]);
  }

  /** The live character is this connection's from now on. */
  noteConnection(id: number, { reconnectKey: key }: Route, address: string, principal: Principal): void {
    const playerSession = this.byId.get(id);
    if (playerSession)
      Object.assign(playerSession, { address, reconnect: key === undefined ? undefined : { key, principal } });
  }

  /** R-RECONNECT-2. Returns the sign-in to go on with, if all is right. The next connection's key replaces this one. */
  checkReconnectKey({ id, account }: Resumption, name: string, key: number): Principal | undefined {
    const playerSession = this.byId.get(id);
    if (playerSession?.reconnect?.key !== key) return undefined;
    const { profile, reconnect } = playerSession;
    if (nameKey(profile.name) !== nameKey(name) || nameKey(profile.account) !== nameKey(account)) return undefined;
    return reconnect.principal;
  }

  /** Returns a new epoch for the character's next zone. Saves with an earlier epoch are then refused. */
  renew(playerSession: PlayerSession): number {
    this.locks.stopWaiting(playerSession.profile.id);
    playerSession.epoch = ++this.lastEpoch;
    return playerSession.epoch;
  }

  playerSessionsOf(account: string): readonly PlayerSession[] {
    return this.byAccount.get(account) ?? [];
  }

  /** Closes the player's connection. The character leaves the world once it is out of combat. */
  disconnect(playerSession: PlayerSession, reason: string): void {
    playerSession.reconnect = undefined;
    this.zone({ kind: 'evict', id: playerSession.profile.id, reason, staysInFight: true });
  }

  /** Removes the character from the world at once. Resolves when it is saved. */
  evict(playerSession: PlayerSession, reason: string): Promise<void> {
    playerSession.reconnect = undefined;
    this.zone({ kind: 'evict', id: playerSession.profile.id, reason });
    return playerSession.released;
  }

  /** Evicts all of the account's characters. */
  async evictAccount(account: string, reason: string): Promise<void> {
    await Promise.all(this.playerSessionsOf(account).map((playerSession) => this.evict(playerSession, reason)));
  }

  async evictAll(reason: string): Promise<void> {
    await Promise.all([...this.byAccount.keys()].map((account) => this.evictAccount(account, reason)));
  }

  async checkpoint(
    { zoneEpoch, number, saves, entries, states = [] }: Checkpoint,
    more?: () => void,
  ): Promise<CheckpointAnswer> {
    if (number <= (this.lastSavedByZone.get(zoneEpoch) ?? 0)) return { status: 'saved' };
    const stale = saves.filter(({ id, epoch }) => this.byId.get(id)?.epoch !== epoch).map(({ id }) => id);
    if (stale.length > 0) return { status: 'refused', stale };

    const { locks } = this;
    const write = (): Promise<void> =>
      this.store.putStates(
        saves.map((save) => [save.id, serialiseState(this.store, locks.merge(save))]),
        entries,
        () => {
          for (const [key, json] of states) void this.store.scriptStates.put(key, json);
          more?.();
        },
      );
    try {
      await (saves.some(({ state }) => state.lock !== undefined) ? locks.inTurn(write) : write());
    } catch (error) {
      for (const { id } of saves) locks.stopWaiting(id);
      this.failure = this.store.failure ?? (error as Error).message;
      return { status: 'failed', cause: this.failure };
    }
    this.failure = undefined;
    this.lastSavedByZone.set(zoneEpoch, number);
    for (const save of saves) {
      const { id, epoch, released, state } = save;
      locks.noteSaved(save);
      this.listener.saved(id, state);
      if (released) this.end(id, epoch);
    }
    return { status: 'saved' };
  }

  /** Ends a session. The character's last save must already be on disk. */
  end(id: number, epoch = this.byId.get(id)?.epoch): void {
    const playerSession = this.byId.get(id);
    if (!playerSession || playerSession.epoch !== epoch) return;
    this.byId.delete(id);
    const others = this.playerSessionsOf(playerSession.profile.account).filter((other) => other !== playerSession);
    if (others.length > 0) this.byAccount.set(playerSession.profile.account, others);
    else this.byAccount.delete(playerSession.profile.account);
    this.locks.stopWaiting(id);
    playerSession.release();
    this.listener.ended(playerSession.profile);
  }
}

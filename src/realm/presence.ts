import type { CharacterProfile, CharacterState } from '../messages/characters.ts';
import type { Checkpoint, CheckpointAnswer } from '../messages/realm.ts';
import type { Admission, ZoneMessage } from '../messages/zone.ts';
import { findAccount } from './accounts.ts';
import { serialiseState } from './roster.ts';
import type { AccountSanction, Store } from './store/store.ts';

export interface Stay {
  /** As it was when the character was admitted. */
  readonly profile: CharacterProfile;
  address: string;
  /** Its account's, when that was last looked at. */
  gmLevel: number;
  /** The one that its zone has been told of. */
  mute: AccountSanction | undefined;
  epoch: number;
  /** Settles once the character's last save is on disk. */
  readonly released: Promise<void>;
  readonly release: () => void;
}

/** Is told what has reached the disk. */
export interface StayListener {
  saved(id: number, state: CharacterState): void;
  ended(profile: CharacterProfile): void;
}

/** Who is live, and so whose saves count. A character is live from its admission until its last save is on disk. */
export class Presence {
  /** Why the latest checkpoint failed, if it did. */
  failure: string | undefined;
  private readonly store: Store;
  private readonly zone: (message: ZoneMessage) => void;
  private readonly listener: StayListener;
  private readonly byId = new Map<number, Stay>();
  /** All but one of an account's are leaving or linkdead. */
  private readonly byAccount = new Map<string, Stay[]>();
  private readonly lastSavedByZone = new Map<number, number>();
  private lastEpoch: number;

  /** Epochs rise across restarts too, because `realmEpoch` is stored and is their high half. */
  constructor(store: Store, zone: (message: ZoneMessage) => void, realmEpoch: number, listener: StayListener) {
    this.listener = listener;
    this.store = store;
    this.zone = zone;
    this.lastEpoch = realmEpoch * 2 ** 32;
  }

  isLive(id: number): boolean {
    return this.byId.has(id);
  }

  stayOf(id: number): Stay | undefined {
    return this.byId.get(id);
  }

  stays(): Iterable<Stay> {
    return this.byId.values();
  }

  everyone(): CharacterProfile[] {
    return [...this.byId.values()].map(({ profile }) => profile);
  }

  /** The character must not be live. */
  admit(admission: Omit<Admission, 'epoch'>, circumstances: Pick<Stay, 'address' | 'mute'>): void {
    const epoch = ++this.lastEpoch;
    this.begin({ profile: admission.profile, epoch, ...circumstances });
    this.zone({ kind: 'admit', admission: { ...admission, epoch } });
  }

  /** Also for a character that an earlier realm admitted, and whose zone has outlived that. */
  begin(given: Omit<Stay, 'gmLevel' | 'released' | 'release'>): void {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { account } = given.profile;
    const stay = { ...given, gmLevel: findAccount(this.store, account)?.gmLevel ?? 0, released, release };
    this.byId.set(stay.profile.id, stay);
    this.byAccount.set(account, [...this.staysOf(account), stay]);
  }

  /** Gives the epoch for its next zone. No save from an earlier one counts any more. */
  renew(stay: Stay): number {
    stay.epoch = ++this.lastEpoch;
    return stay.epoch;
  }

  staysOf(account: string): readonly Stay[] {
    return this.byAccount.get(account) ?? [];
  }

  /** Ends its connection. It leaves the world too, once it is out of combat. */
  disconnect({ profile }: Stay, reason: string): void {
    this.zone({ kind: 'evict', id: profile.id, reason, staysInFight: true });
  }

  /** Takes it out of the world at once, and waits until it is saved. */
  evict({ profile, released }: Stay, reason: string): Promise<void> {
    this.zone({ kind: 'evict', id: profile.id, reason });
    return released;
  }

  /** Evicts all of the account's characters. */
  async vacate(account: string, reason: string): Promise<void> {
    await Promise.all(this.staysOf(account).map((stay) => this.evict(stay, reason)));
  }

  async vacateAll(reason: string): Promise<void> {
    await Promise.all([...this.byAccount.keys()].map((account) => this.vacate(account, reason)));
  }

  async checkpoint({ zoneEpoch, number, saves, entries }: Checkpoint, more?: () => void): Promise<CheckpointAnswer> {
    if (number <= (this.lastSavedByZone.get(zoneEpoch) ?? 0)) return { status: 'saved' };
    const stale = saves.filter(({ id, epoch }) => this.byId.get(id)?.epoch !== epoch).map(({ id }) => id);
    if (stale.length > 0) return { status: 'refused', stale };

    try {
      await this.store.putStates(
        saves.map(({ id, state }) => [id, serialiseState(this.store, state)]),
        entries,
        more,
      );
    } catch (error) {
      this.failure = this.store.failure ?? (error as Error).message;
      return { status: 'failed', cause: this.failure };
    }
    this.failure = undefined;
    this.lastSavedByZone.set(zoneEpoch, number);
    for (const { id, epoch, released, state } of saves) {
      this.listener.saved(id, state);
      if (released) this.end(id, epoch);
    }
    return { status: 'saved' };
  }

  /** Its last save must be on disk. */
  end(id: number, epoch = this.byId.get(id)?.epoch): void {
    const stay = this.byId.get(id);
    if (!stay || stay.epoch !== epoch) return;
    this.byId.delete(id);
    const others = this.staysOf(stay.profile.account).filter((other) => other !== stay);
    if (others.length > 0) this.byAccount.set(stay.profile.account, others);
    else this.byAccount.delete(stay.profile.account);
    stay.release();
    this.listener.ended(stay.profile);
  }
}

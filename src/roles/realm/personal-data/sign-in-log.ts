import { networkOf, plainAddress, UNKNOWN_ADDRESS } from '../../../base/addresses.ts';
import type { Settings } from '../../../settings/schema.ts';
import { accountKey } from '../accounts.ts';
import type { SignInRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';

const MAX_ADDRESSES = 16;
const WRITE_EVERY_MS = 5_000;
/** A few milliseconds' work, since a transaction runs on the tick's thread. */
const MAX_AT_ONCE = 200;
/** Reached only while the disk takes no writes. */
const MAX_PENDING = 50_000;

/** `later` comes first, and each network keeps only its latest address. */
function merge(later: SignInRecord, earlier: SignInRecord | undefined): SignInRecord {
  const all = [...later.addresses, ...(earlier?.addresses ?? [])];
  const networks = all.map(({ address }) => networkOf(address));
  const addresses = all.filter((_, index) => networks.indexOf(networks[index]) === index);
  return { last: later.last, addresses: addresses.slice(0, MAX_ADDRESSES) };
}

/** Collects sign-ins in memory and writes them together, so that no sign-in waits for the disk. */
export class SignInLog {
  private readonly store: Store;
  private readonly settings: Settings;
  private readonly pending = new Map<string, SignInRecord>();
  private writing = Promise.resolve();
  private dueAtMs = 0;

  constructor(store: Store, settings: Settings) {
    this.store = store;
    this.settings = settings;
  }

  note(account: string, via: SignInRecord['last']['via'], address: string): void {
    const [key, last] = [accountKey(account), { at: this.store.now(), via }];
    const isKept = address !== UNKNOWN_ADDRESS && this.settings['auth.address_days'] > 0;
    const addresses = isKept ? [{ address: plainAddress(address), ...last }] : [];
    if (this.pending.size < MAX_PENDING) this.pending.set(key, merge({ last, addresses }, this.pending.get(key)));
  }

  advance(nowMs: number): void {
    if (nowMs < this.dueAtMs) return;
    this.dueAtMs = Number.POSITIVE_INFINITY;
    void this.flush().then(() => (this.dueAtMs = nowMs + WRITE_EVERY_MS));
  }

  /** Writes what has been noted so far. After a failure, which the store reports, it is kept for the next try. */
  flush(): Promise<void> {
    this.writing = this.writing.then(() => this.write()).catch(() => {});
    return this.writing;
  }

  private async write(): Promise<void> {
    const { pending, store } = this;
    const all = [...pending];
    for (let start = 0; start < all.length; start += MAX_AT_ONCE) {
      const slice = all.slice(start, start + MAX_AT_ONCE);
      await store.transaction(() => {
        for (const [key, record] of slice)
          if (store.accounts.doesExist(key)) store.signIns.put(key, merge(record, store.signIns.byAccount.get(key)));
      });
      for (const [key, record] of slice) if (pending.get(key) === record) pending.delete(key);
    }
  }
}

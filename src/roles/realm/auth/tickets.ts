import { randomInt } from 'node:crypto';
import { nameKey } from '../../../contracts/characters.ts';
import type { Settings } from '../../../settings/schema.ts';

/** A client needs only one. A few more let two clients of one account sign in at the same time. */
const MAX_PER_ACCOUNT = 4;

/** A random key that fits a packet's signed 32-bit field. */
export const newWireKey = (): number => randomInt(1, 2 ** 31);

interface Named {
  readonly account: string;
  /** The name that must be presented with the key. */
  readonly name: string;
}

interface Ticket<Holder> {
  readonly holder: Holder;
  readonly expiresAtMs: number;
}

/** Single-use keys that carry a signed-in player from one port to the other. */
export class Tickets<Holder extends Named, Key = number> {
  /** Oldest first. */
  private readonly byKey = new Map<Key, Ticket<Holder>>();
  private readonly keysByAccount = new Map<string, Set<Key>>();
  private readonly lifetimeMs: number;
  private readonly clock: () => number;
  private readonly newKey: () => Key;

  constructor({ settings, clock }: { settings: Settings; clock: () => number }, newKey: () => Key) {
    this.lifetimeMs = settings['auth.ticket_seconds'] * 1_000;
    this.clock = clock;
    this.newKey = newKey;
  }

  issue(holder: Holder): Key {
    this.dropExpired();
    let key: Key;
    do key = this.newKey();
    while (this.byKey.has(key));

    const keys = this.keysByAccount.get(holder.account) ?? new Set();
    this.byKey.set(key, { holder, expiresAtMs: this.clock() + this.lifetimeMs });
    this.keysByAccount.set(holder.account, keys.add(key));
    const [oldest] = keys;
    if (keys.size > MAX_PER_ACCOUNT) this.drop(oldest, holder);
    return key;
  }

  redeem(key: Key, name: string): Holder | undefined {
    this.dropExpired();
    const holder = this.byKey.get(key)?.holder;
    if (!holder || nameKey(holder.name) !== nameKey(name)) return undefined;
    this.drop(key, holder);
    return holder;
  }

  private dropExpired(): void {
    const now = this.clock();
    for (const [key, { expiresAtMs, holder }] of this.byKey) {
      if (expiresAtMs > now) return;
      this.drop(key, holder);
    }
  }

  private drop(key: Key, { account }: Holder): void {
    this.byKey.delete(key);
    const keys = this.keysByAccount.get(account);
    keys?.delete(key);
    if (keys?.size === 0) this.keysByAccount.delete(account);
  }
}

import { randomInt } from 'node:crypto';
import type { CharacterProfile } from '../messages/characters.ts';
import { nameKey } from './roster.ts';

/** A client needs one. A few more let two of an account's clients race without either being surprised. */
const MOST_PER_ACCOUNT = 4;

interface Ticket {
  readonly profile: CharacterProfile;
  readonly expiresAtMs: number;
}

/** Single-use keys that carry a signed-in player from the login port to the world port. */
export class Tickets {
  /** Oldest first. */
  private readonly byKey = new Map<number, Ticket>();
  private readonly keysByAccount = new Map<string, Set<number>>();
  private readonly lifetimeMs: number;
  private readonly clock: () => number;

  constructor(lifetimeMs: number, clock: () => number) {
    this.lifetimeMs = lifetimeMs;
    this.clock = clock;
  }

  issue(profile: CharacterProfile): number {
    this.dropExpired();
    let key: number;
    do key = randomInt(1, 2 ** 31);
    while (this.byKey.has(key));

    const keys = this.keysByAccount.get(profile.account) ?? new Set();
    this.byKey.set(key, { profile, expiresAtMs: this.clock() + this.lifetimeMs });
    this.keysByAccount.set(profile.account, keys.add(key));
    const [oldest] = keys;
    if (keys.size > MOST_PER_ACCOUNT) this.drop(oldest, profile);
    return key;
  }

  redeem(key: number, name: string): CharacterProfile | undefined {
    this.dropExpired();
    const profile = this.byKey.get(key)?.profile;
    if (!profile || nameKey(profile.name) !== nameKey(name)) return undefined;
    this.drop(key, profile);
    return profile;
  }

  private dropExpired(): void {
    const now = this.clock();
    for (const [key, { expiresAtMs, profile }] of this.byKey) {
      if (expiresAtMs > now) return;
      this.drop(key, profile);
    }
  }

  private drop(key: number, { account }: CharacterProfile): void {
    this.byKey.delete(key);
    const keys = this.keysByAccount.get(account);
    keys?.delete(key);
    if (keys?.size === 0) this.keysByAccount.delete(account);
  }
}

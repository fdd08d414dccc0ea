// The tokens of the HTTP API. Only a token's hash is stored.
import { createHash, randomBytes } from 'node:crypto';
import { networkOf } from '../../../base/addresses.ts';
import type { Outcome } from '../../../contracts/realm.ts';
import { gmLevelOf, isAccountName } from '../accounts.ts';
import { findBan } from '../bans.ts';
import type { TokenRecord } from '../store/formats.ts';
import type { Store } from '../store/store.ts';
import type { AuthenticatorOptions } from './authenticator.ts';
import { Throttle } from './throttle.ts';

const TOKEN_BYTES = 24;

/** The prefix lets secret scanners know it. */
export const newToken = (): string => `aushard_${randomBytes(TOKEN_BYTES).toString('hex')}`;
export const hashOfToken = (token: string): string => createHash('sha256').update(token).digest('hex');
export const listTokens = (store: Store): readonly TokenRecord[] => store.getMeta('tokens') ?? [];

/** The level of a token or a schedule. It is never above its maker's present one, so a demotion or a ban reaches it. */
export function delegatedLevelOf(store: Store, { level, maker }: Pick<TokenRecord, 'level' | 'maker'>): number {
  if (!isAccountName(maker)) return level;
  return findBan(store, maker) ? 0 : Math.min(level, gmLevelOf(store, maker));
}

/** Checks tokens, and blocks a network that keeps sending wrong ones. */
export class TokenChecker {
  private readonly options: AuthenticatorOptions;
  private readonly failures: Throttle;
  /** Where each token was last accepted, by name. It stays valid there, so one broken bot does not lock out the others. */
  private networks = new Map<string, string>();

  constructor(options: AuthenticatorOptions) {
    this.options = options;
    this.failures = new Throttle(options.settings['limits.failed_sign_ins'], options.clock);
  }

  check(token: string, address: string): Outcome<{ name: string; level: number }, 'bad-token' | 'throttled'> {
    const { limitHits, store } = this.options;
    const [hash, network, tokens] = [hashOfToken(token), networkOf(address), listTokens(store)];
    const record = tokens.find((known) => known.hash === hash);
    const isKnownHere = record !== undefined && this.networks.get(record.name) === network;
    if (!isKnownHere && this.failures.isBlocked(network)) {
      limitHits.failed_sign_ins++;
      return { ok: false, reason: 'throttled' };
    }
    const level = record ? delegatedLevelOf(store, record) : 0;
    if (!record || level === 0) {
      this.failures.count(network);
      return { ok: false, reason: 'bad-token' };
    }
    if (!isKnownHere) {
      const live = [...this.networks].filter(([name]) => tokens.some((known) => known.name === name));
      this.networks = new Map(live).set(record.name, network);
    }
    return { ok: true, name: record.name, level };
  }
}

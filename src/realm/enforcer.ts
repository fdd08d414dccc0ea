import { AddressSet } from '../messages/addresses.ts';
import type { GatewayMessage } from '../messages/gateway.ts';
import type { SendOrder } from '../messages/orders.ts';
import { findMute, listAddressBans, listBans, msLeftOf } from './bans.ts';
import type { Presence, Stay } from './presence.ts';
import type { AccountSanction, Store } from './store/store.ts';

const LOOK_EVERY_MS = 500;

export interface EnforcerOptions {
  readonly store: Store;
  readonly order: SendOrder;
  readonly gateway: (message: GatewayMessage) => void;
  readonly clock: () => number;
}

/** Makes the store's bans and mutes act on those who are connected, whichever process wrote them. */
export class Enforcer {
  bannedAddresses = new AddressSet();
  private readonly options: EnforcerOptions;
  private readonly presence: Presence;
  /** Players who could not be told of a change yet, because they were still entering. */
  private readonly untold: Stay[] = [];
  private readonly unixMsAtZero: number;
  private sequenceSeen = 0;
  private nextLookAtMs = 0;
  private nextExpiryAt = Number.POSITIVE_INFINITY;

  constructor(options: EnforcerOptions, presence: Presence) {
    this.options = options;
    this.presence = presence;
    this.unixMsAtZero = Date.now() - options.clock();
  }

  /** Unix time by the shard's own clock, which zones count mutes down by. */
  now(): number {
    return Math.round(this.unixMsAtZero + this.options.clock());
  }

  muteOf(account: string): AccountSanction | undefined {
    return findMute(this.options.store, account, this.now());
  }

  msLeftOf(mute: AccountSanction | undefined): number {
    return mute ? msLeftOf(mute, this.now()) : 0;
  }

  advance(nowMs: number): void {
    const { store } = this.options;
    if (nowMs < this.nextLookAtMs) return;
    this.nextLookAtMs = nowMs + LOOK_EVERY_MS;
    if (store.last('ban') !== this.sequenceSeen || Date.now() >= this.nextExpiryAt) this.enforce();
    for (const stay of this.untold.splice(0)) void this.updateMute(stay);
  }

  enforce(): void {
    const { gateway, store } = this.options;
    this.sequenceSeen = store.last('ban');
    for (const { account } of listBans(store)) void this.presence.vacate(account, 'its account was banned');
    for (const stay of this.presence.stays()) void this.updateMute(stay);

    const bans = listAddressBans(store);
    const addresses = bans.map(({ address }) => address);
    this.nextExpiryAt = Date.now() + Math.min(...bans.map((ban) => msLeftOf(ban)));
    this.bannedAddresses = new AddressSet(addresses);
    gateway({ kind: 'bannedAddresses', addresses });
  }

  private async updateMute(stay: Stay): Promise<void> {
    const { id, account } = stay.profile;
    const [known, mute] = [stay.mute, this.muteOf(account)];
    const isKnown = mute ? known !== undefined && known.until === mute.until : this.msLeftOf(known) === 0;
    if (isKnown || this.presence.stayOf(id) !== stay) return;
    stay.mute = mute;
    const ms = this.msLeftOf(mute);
    if ((await this.options.order({ kind: 'mute', playerId: id, ms, reason: mute?.reason })) === 'done') return;
    stay.mute = known;
    this.untold.push(stay);
  }
}

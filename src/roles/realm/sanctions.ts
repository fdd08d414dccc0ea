import { AddressSet } from '../../base/addresses.ts';
import type { GatewayMessage } from '../../contracts/gateway.ts';
import type { SendOrder } from '../../contracts/orders.ts';
import type { Settings } from '../../settings/schema.ts';
import { gmLevelOf } from './accounts.ts';
import { findMute, listAddressBans, listBans, msLeftOf } from './bans.ts';
import type { PlayerSession, Presence } from './presence.ts';
import type { AccountSanction, Store } from './store/store.ts';

const CHECK_EVERY_MS = 250;

export interface SanctionsOptions {
  readonly store: Store;
  readonly settings: Settings;
  readonly order: SendOrder;
  readonly gateway: (message: GatewayMessage) => void;
}

/** Applies stored bans, mutes, password changes and GM levels to connected players, whichever process wrote them. */
export class Sanctions {
  bannedAddresses = new AddressSet();
  private readonly options: SanctionsOptions;
  private readonly presence: Presence;
  /** Players whose mute change must be resent, because they were still entering the world. */
  private readonly pendingMutes: PlayerSession[] = [];
  private sequenceSeen = 0;
  private accessSeen: number;
  private nextCheckAtMs = 0;
  private nextExpiryAt = Number.POSITIVE_INFINITY;

  constructor(options: SanctionsOptions, presence: Presence) {
    this.options = options;
    this.presence = presence;
    this.accessSeen = options.store.last('access');
  }

  msLeftOf(mute: AccountSanction | undefined): number {
    return mute ? msLeftOf(mute, this.options.store.now()) : 0;
  }

  advance(nowMs: number): void {
    const { store } = this.options;
    if (nowMs < this.nextCheckAtMs) return;
    this.nextCheckAtMs = nowMs + CHECK_EVERY_MS;
    if (store.last('ban') !== this.sequenceSeen || store.now() >= this.nextExpiryAt) this.enforce();
    if (store.last('access') !== this.accessSeen) this.enforceAccess();
    for (const playerSession of this.pendingMutes.splice(0)) void this.updateMute(playerSession);
  }

  enforce(): void {
    const { gateway, store } = this.options;
    this.sequenceSeen = store.last('ban');
    const banned = listBans(store).map(({ account }) => account);
    for (const account of banned) void this.presence.evictAccount(account, 'its account was banned');
    if (banned.length > 0) this.recheckSignIns(banned);
    for (const playerSession of this.presence.playerSessions()) void this.updateMute(playerSession);

    const bans = listAddressBans(store);
    const addresses = bans.map(({ address }) => address);
    this.nextExpiryAt = store.now() + Math.min(...bans.map((ban) => msLeftOf(ban, store.now())));
    this.bannedAddresses = new AddressSet(addresses);
    gateway({ kind: 'bannedAddresses', addresses });
  }

  /** Tells the gateways to close connections with revoked sign-ins, for these accounts or for all. */
  recheckSignIns(accounts?: readonly string[]): void {
    this.options.gateway({ kind: 'recheckSignIns', accounts });
  }

  private enforceAccess(): void {
    const { order, settings, store } = this.options;
    this.accessSeen = store.last('access');
    this.recheckSignIns();
    for (const playerSession of this.presence.playerSessions()) {
      const { account, id: playerId } = playerSession.profile;
      const [before, gmLevel] = [playerSession.gmLevel, gmLevelOf(store, account)];
      const hasLost = (needed: number): boolean => before >= needed && gmLevel < needed;
      playerSession.gmLevel = gmLevel;
      if (hasLost(settings['gm.invincible'])) void order({ kind: 'setInvincible', playerId, isOn: false });
      if (hasLost(settings['gm.speed'])) void order({ kind: 'setSpeed', playerId, factor: 1 });
    }
  }

  private async updateMute(playerSession: PlayerSession): Promise<void> {
    const { id, account } = playerSession.profile;
    const [known, mute] = [playerSession.mute, findMute(this.options.store, account)];
    const isKnown = mute ? known !== undefined && known.until === mute.until : this.msLeftOf(known) === 0;
    if (isKnown || this.presence.playerSessionOf(id) !== playerSession) return;
    playerSession.mute = mute;
    const ms = this.msLeftOf(mute);
    if ((await this.options.order({ kind: 'mute', playerId: id, ms, reason: mute?.reason })) === 'done') return;
    playerSession.mute = known;
    this.pendingMutes.push(playerSession);
  }
}

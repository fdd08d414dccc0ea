// A world hello names a character but has no credentials. It is accepted only just after the lobby selected that
// character.
import type { Peer } from '../../../contracts/adapter.ts';
import type { Principal } from '../../../contracts/realm.ts';
import type { ZoneForwarder } from './zone-forwarder.ts';

export interface Grant {
  readonly id: number;
  readonly name: string;
  readonly principal: Principal;
  /** The realm's ticket, which the client never sees. */
  readonly key: number;
  readonly address: string;
}

export type Side = 'zone' | 'chat';

/** One character selection, and the Zone and Chat connections that it admits. */
export class Visit {
  readonly grant: Grant;
  readonly peers: Partial<Record<Side, Peer>> = {};
  zone: ZoneForwarder | undefined;
  isOver = false;

  constructor(grant: Grant) {
    this.grant = grant;
  }

  /** Closes both connections. Called when Zone is lost; a player can go on without Chat. */
  end(reason: string): void {
    this.isOver = true;
    for (const peer of Object.values(this.peers)) peer.close(reason);
  }
}

export class Admissions {
  /** By character id, oldest first. */
  private readonly open = new Map<number, { visit: Visit; expiresAtMs: number }>();
  private readonly lifetimeMs: number;
  private readonly clock: () => number;

  constructor(lifetimeMs: number, clock: () => number) {
    this.lifetimeMs = lifetimeMs;
    this.clock = clock;
  }

  /** Replaces any earlier grant for the character. */
  grant(grant: Grant): void {
    this.dropExpired();
    this.drop(grant.id);
    this.open.set(grant.id, { visit: new Visit(grant), expiresAtMs: this.clock() + this.lifetimeMs });
  }

  /**
   * Returns undefined, and claims nothing, unless that connection is unclaimed and the peer has the granted address.
   */
  claim(id: number, side: Side, peer: Peer): Visit | undefined {
    this.dropExpired();
    const visit = this.open.get(id)?.visit;
    if (!visit || visit.isOver || visit.peers[side] || visit.grant.address !== peer.address) return undefined;
    visit.peers[side] = peer;
    return visit;
  }

  private dropExpired(): void {
    const now = this.clock();
    for (const [id, { expiresAtMs }] of this.open) {
      if (expiresAtMs > now) return;
      this.drop(id);
    }
  }

  private drop(id: number): void {
    const visit = this.open.get(id)?.visit;
    this.open.delete(id);
    if (visit && !visit.peers.zone) visit.end('its Zone connection never came');
  }
}

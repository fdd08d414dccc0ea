import type { World } from '../../engine/world.ts';

/** For each player: an eighth of the default `limits.send_queue_bytes`, and what a 1 Mbit/s line carries. */
const BURST_BYTES = 512 * 1_024;
const BYTES_PER_SECOND = 128 * 1_024;
/** In all, a script may send as much as this many players may be sent. */
const MAX_FULL_SHARES = 1_000;
/** Estimates that serve for every protocol. Showing an entity includes hiding it again. */
const EVENT_BYTES = 64;
const SHOW_BYTES = 128;
const BYTES_PER_CHARACTER = 2;

/** The bucket for all players together. There is no entity 0. */
const TOTAL = 0;

const describe = (shares: number): string =>
  `${(shares * BURST_BYTES) / 1_024} KiB at once or ${(shares * BYTES_PER_SECOND) / 1_024} KiB a second`;

/**
 * Meters what one script's actions send, by recipient. So a script over thousands of monsters pays only for what each
 * player sees of them. Each bucket is the game time at which it is full again, as in `takeToken`.
 */
export class Traffic {
  /** Set once a bucket is overdrawn, which the last action may do by any amount. */
  excess: string | undefined;
  private readonly world: World;
  private fullAt: Float64Array;
  /** The bucket that stands for the players of other zones. */
  private readonly elsewhere: number;

  constructor(world: World) {
    this.world = world;
    this.elsewhere = world.capacity;
    this.fullAt = new Float64Array(world.capacity + 1);
  }

  /** Does `work`, and charges for the events, new entities and announcements that it causes. */
  measure(work: () => void): void {
    const { events, reports, aoi } = this.world;
    const firstEvent = events.length;
    const firstShown = aoi.toShow.length;
    const firstReport = reports.length;
    work();
    for (let index = firstEvent; index < events.length; index++) this.chargeEvent(index);
    for (let index = firstShown; index < aoi.toShow.length; index++) this.chargeShowing(aoi.toShow[index]);
    for (let index = firstReport; index < reports.length; index++) this.charge(this.elsewhere, bytesOf(reports[index]));
  }

  reset(): void {
    this.excess = undefined;
    // A new one, whose pages take no memory until they are used.
    this.fullAt = new Float64Array(this.fullAt.length);
  }

  private chargeEvent(index: number): void {
    const { audienceEnds, audiences, events } = this.world.events;
    const first = index === 0 ? 0 : audienceEnds.items[index - 1];
    this.chargeAll(audiences.items, first, audienceEnds.items[index], bytesOf(events[index]));
  }

  /** Its event comes at the end of the tick. */
  private chargeShowing(entity: number): void {
    const { players, radius } = this.world.aoi;
    this.chargeAll(players.found, 0, players.collectAround(entity, radius), SHOW_BYTES);
  }

  private chargeAll(players: ArrayLike<number>, first: number, end: number, bytes: number): void {
    for (let at = first; at < end; at++) this.charge(players[at], bytes);
    this.charge(TOTAL, (bytes * (end - first)) / MAX_FULL_SHARES);
  }

  private charge(bucket: number, bytes: number): void {
    const { now } = this.world;
    const owedMs = Math.max(0, this.fullAt[bucket] - now) + (1_000 * bytes) / BYTES_PER_SECOND;
    this.fullAt[bucket] = now + owedMs;
    if (owedMs <= (1_000 * BURST_BYTES) / BYTES_PER_SECOND) return;
    this.excess ??=
      bucket === TOTAL ? `all players more than ${describe(MAX_FULL_SHARES)}` : `a player more than ${describe(1)}`;
  }
}

function bytesOf(event: object): number {
  return EVENT_BYTES + ('text' in event ? BYTES_PER_CHARACTER * (event.text as string).length : 0);
}

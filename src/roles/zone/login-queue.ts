import type { QueuePosition } from '../../contracts/batch.ts';
import type { Admission } from '../../contracts/zone.ts';

const UPDATE_EVERY_MS = 2_000;
/** Each position update costs a socket write. */
const MAX_UPDATES_PER_TICK = 50;
/** Players who are already in the world (after a handoff or a lost zone) are admitted this many times faster. */
const RETURNING_PACE = 4;

/** Players waiting to enter the zone, in priority order: those whose clients are already in the world, GMs, the rest. */
export class LoginQueue {
  private readonly returning = new Set<Admission>();
  private readonly gms = new Set<Admission>();
  private readonly others = new Set<Admission>();
  private readonly told = new WeakSet<Admission>();
  private updates: QueuePosition[] = [];
  /** The queue as it was when the current round of position updates began. */
  private round: Admission[] = [];
  private toldInRound = 0;
  private nextRoundAt = 0;

  get size(): number {
    return this.returning.size + this.gms.size + this.others.size;
  }

  add(admission: Admission): void {
    this.queueOf(admission).add(admission);
  }

  has(admission: Admission): boolean {
    return this.queueOf(admission).has(admission);
  }

  /** Those who are neither GMs nor in the world already. */
  newcomers(): Admission[] {
    return [...this.others];
  }

  /** Returns false if it was not waiting. */
  delete(admission: Admission): boolean {
    return this.queueOf(admission).delete(admission);
  }

  /** Takes from the front, as many as the pace allows and there is room for. */
  take(pace: number, room: number): Admission[] {
    const taken: Admission[] = [];
    for (const line of [this.returning, this.gms, this.others]) {
      const limit = Math.min(room, line === this.returning ? RETURNING_PACE * pace : pace);
      for (const admission of line) {
        if (taken.length >= limit) break;
        line.delete(admission);
        taken.push(admission);
        if (this.told.has(admission)) this.updates.push({ seat: admission.route.seat, place: 0 });
      }
    }
    return taken;
  }

  /** Returns the queue positions to send in this tick. */
  takeUpdates(now: number): QueuePosition[] {
    const { updates } = this;
    this.updates = [];
    if (this.toldInRound === this.round.length && now >= this.nextRoundAt && this.size > 0) {
      this.round = [...this.returning, ...this.gms, ...this.others];
      this.toldInRound = 0;
      this.nextRoundAt = now + UPDATE_EVERY_MS;
    }
    for (const admission of this.round.slice(this.toldInRound, this.toldInRound + MAX_UPDATES_PER_TICK)) {
      this.toldInRound++;
      if (!this.has(admission)) continue;
      this.told.add(admission);
      updates.push({ seat: admission.route.seat, place: this.toldInRound });
    }
    return updates;
  }

  private queueOf({ handoff, gmLevel, isResumed }: Admission): Set<Admission> {
    if (handoff || isResumed) return this.returning;
    return gmLevel > 0 ? this.gms : this.others;
  }
}

import type { QueuePlace } from '../../contracts/batch.ts';
import type { Admission } from '../../contracts/zone.ts';

const TELL_EVERY_MS = 2_000;
/** Each is a write to a socket. */
const MOST_TOLD_PER_TICK = 50;
/** Those who were playing a moment ago come back this much faster than newcomers enter. */
const RETURNING_PACE = 4;

/** Players who have shown a ticket and wait to enter: those whose clients are in the world already, then GMs, then the rest. */
export class LoginQueue {
  private readonly returning = new Set<Admission>();
  private readonly gms = new Set<Admission>();
  private readonly others = new Set<Admission>();
  private readonly told = new WeakSet<Admission>();
  private news: QueuePlace[] = [];
  /** The queue as it was when the current round of telling began. */
  private round: Admission[] = [];
  private toldInRound = 0;
  private nextRoundAt = 0;

  get size(): number {
    return this.returning.size + this.gms.size + this.others.size;
  }

  add(admission: Admission): void {
    this.lineOf(admission).add(admission);
  }

  has(admission: Admission): boolean {
    return this.lineOf(admission).has(admission);
  }

  /** Gives false if it was not waiting. */
  delete(admission: Admission): boolean {
    return this.lineOf(admission).delete(admission);
  }

  /** Takes from the front, as many as the pace allows and there is room for. */
  take(pace: number, room: number): Admission[] {
    const taken: Admission[] = [];
    for (const line of [this.returning, this.gms, this.others]) {
      const most = Math.min(room, line === this.returning ? RETURNING_PACE * pace : pace);
      for (const admission of line) {
        if (taken.length >= most) break;
        line.delete(admission);
        taken.push(admission);
        if (this.told.has(admission)) this.news.push({ seat: admission.route.seat, place: 0 });
      }
    }
    return taken;
  }

  /** What to tell whom in this tick. */
  takeNews(now: number): QueuePlace[] {
    const { news } = this;
    this.news = [];
    if (this.toldInRound === this.round.length && now >= this.nextRoundAt && this.size > 0) {
      this.round = [...this.returning, ...this.gms, ...this.others];
      this.toldInRound = 0;
      this.nextRoundAt = now + TELL_EVERY_MS;
    }
    for (const admission of this.round.slice(this.toldInRound, this.toldInRound + MOST_TOLD_PER_TICK)) {
      this.toldInRound++;
      if (!this.has(admission)) continue;
      this.told.add(admission);
      news.push({ seat: admission.route.seat, place: this.toldInRound });
    }
    return news;
  }

  private lineOf({ handoff, gmLevel, isResumed }: Admission): Set<Admission> {
    if (handoff || isResumed) return this.returning;
    return gmLevel > 0 ? this.gms : this.others;
  }
}

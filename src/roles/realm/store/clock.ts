import type { Database } from 'lmdb';

/** How often a running shard stores its clock. */
export const CLOCK_SAVE_MS = 10_000;
/** A record older than this was left by a shard that has died. */
const MAX_RECORD_AGE_MS = 3 * CLOCK_SAVE_MS;

export interface ClockRecord {
  readonly runningMs: number;
  /** Only while a shard runs: its `now`, and the host's monotonic clock at the same moment. */
  readonly live?: { readonly unixMs: number; readonly hostMs: number };
}

/** Unlike `performance.now`, it is the same in every process. */
const hostMs = (): number => Number(process.hrtime.bigint() / 1_000_000n);

/** Reads the wall clock once and goes on by a monotonic one, so that a step of the wall clock moves nothing. */
export class StoreClock {
  private readonly monotonic: () => number;
  private readonly unixMsAtZero: number;
  private readonly runningMsAtZero: number;

  /** With no `shardClock` it is a command's, and takes the time from the shard that is running, if one is. */
  constructor(meta: Database<unknown, string>, shardClock?: () => number) {
    const { live, runningMs } = meta.get('clock') as ClockRecord;
    const ageMs = live ? hostMs() - live.hostMs : -1;
    const followsShard = live && !shardClock && ageMs >= 0 && ageMs < MAX_RECORD_AGE_MS;
    this.monotonic = shardClock ?? hostMs;
    this.unixMsAtZero = (followsShard ? live.unixMs + ageMs : Date.now()) - this.monotonic();
    this.runningMsAtZero = runningMs - this.monotonic();
  }

  /** Unix milliseconds. */
  now(): number {
    return Math.round(this.unixMsAtZero + this.monotonic());
  }

  /**
   * Rises only while a shard runs on the store, and never falls. What is deleted for its age is aged by this, because a
   * clock that is wrong at start cannot be told from a long stop.
   */
  runningMs(): number {
    return Math.round(this.runningMsAtZero + this.monotonic());
  }

  toRecord(isLive: boolean): ClockRecord {
    return { runningMs: this.runningMs(), live: isLive ? { unixMs: this.now(), hostMs: hostMs() } : undefined };
  }
}

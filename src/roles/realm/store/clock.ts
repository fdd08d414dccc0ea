import type { Database } from 'lmdb';

/** How often a running shard stores its clock. */
export const CLOCK_SAVE_MS = 10_000;
/** A record older than this was left by a shard that has died. */
const MAX_RECORD_AGE_MS = 3 * CLOCK_SAVE_MS;

export interface ClockRecord {
  readonly runningMs: number;
  /** Present only while a shard runs: its `now`, and the host's monotonic clock at the same moment. */
  readonly live?: { readonly unixMs: number; readonly hostMs: number };
}

/** Unlike `performance.now`, it is the same in every process. */
const hostMs = (): number => Number(process.hrtime.bigint() / 1_000_000n);

/** Reads the wall clock once and then advances monotonically, so that wall clock jumps have no effect. */
export class StoreClock {
  private readonly monotonic: () => number;
  private readonly unixMsAtZero: number;
  private readonly runningMsAtZero: number;

  /** CLI commands pass no `shardClock`, and take the time from the running shard if there is one. */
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
   * The total time for which shards have run on this store. Retention uses it, because a wall clock that is wrong at
   * startup cannot be told from a long stop.
   */
  runningMs(): number {
    return Math.round(this.runningMsAtZero + this.monotonic());
  }

  toRecord(isLive: boolean): ClockRecord {
    return { runningMs: this.runningMs(), live: isLive ? { unixMs: this.now(), hostMs: hostMs() } : undefined };
  }
}

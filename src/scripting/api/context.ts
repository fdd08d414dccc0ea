import type { Act } from './act.ts';
import type { Point, Where, World } from './entities.ts';
import type { Look } from './look.ts';

/** A stream of the script's own, seeded from the world's seed. Unlike `Math.random`, it repeats with that seed. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  between(min: number, max: number): number;
  /** Both ends included. */
  whole(min: number, max: number): number;
  /** True for that share of calls, from 0 to 1. */
  chance(share: number): boolean;
  pick<Item>(items: readonly Item[]): Item | undefined;
  /** Anywhere within `radius`. */
  near(where: Where, radius: number): Point;
}

export interface Clock {
  /** Game milliseconds since the shard started. Timers and durations count in these. */
  readonly now: number;
  /** The time of day that clients show, from 0 up to 24. It runs six times as fast, so a day lasts four hours. */
  readonly hour: number;
  /** Midnights since the shard started. */
  readonly day: number;
}

export interface TimerOptions {
  /** Each wait is longer or shorter by up to this. */
  readonly jitterMs?: number;
}

/** What behaviours and systems are both given. */
export interface Context {
  readonly look: Look;
  readonly act: Act;
  readonly world: World;
  readonly random: Random;
  readonly clock: Clock;
}

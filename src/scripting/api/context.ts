import type { Act } from './act.ts';
import type { Creature, Player, Point, Where, World } from './entities.ts';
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
  /** The wall time, to within a second. Unlike `Date.now()`, it is the same in a replay, and a test can set it. */
  readonly unixMs: number;
}

/** Lines in the shard's log, which name the script. As with pino, data may come before the message. */
export type Log = Readonly<
  Record<'debug' | 'info' | 'warn' | 'error', (messageOrData: unknown, ...rest: unknown[]) => void>
>;

export interface TimerOptions {
  /** Each wait is longer or shorter by up to this. */
  readonly jitterMs?: number;
}

/** What dealt damage: an ordinary attack, a skill, a status, or an action of a script. */
export type Cause = 'attack' | 'skill' | 'status' | 'script';

export interface Kill {
  /** The killing hit. It is 0, by a script, if a GM or `act.kill` did it. */
  readonly damage: number;
  readonly cause: Cause;
  /** The skill that landed, or whose status it was. */
  readonly skillTid: number | undefined;
  /** The living among those that a monster remembered, most threat first. For a player, its killer. */
  readonly participants: readonly Creature[];
}

/** What every script is given. */
export interface Context {
  readonly look: Look;
  readonly act: Act;
  readonly world: World;
  readonly random: Random;
  readonly clock: Clock;
  readonly log: Log;
}

/** For code that answers one player: a command, an NPC or a choice in a dialog. */
export interface PlayerContext extends Context {
  readonly player: Player;
  /** Tells the player why, and ends the call. Its actions are dropped, and what it changed in saved data is undone. */
  readonly refuse: (why: string) => never;
}

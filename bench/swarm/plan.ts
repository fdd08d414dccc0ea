// The types and constants that a swarm's processes share.
import type { Shard } from '../../src/deploy/shard.ts';
import type { Percentiles, Report } from '../report.ts';
import type { Role, Square, Workload } from '../scenarios.ts';

export const TRANSPORTS = ['tcp', 'ws'] as const;
export const PASSWORD = 'swarm password';

export const ABUSES = ['storm', 'stop-reading', 'flood', 'huge-frame', 'silence', 'broken-websocket'] as const;
export type Abuse = (typeof ABUSES)[number];
export const STORM_SIZE = 2_000;
export const stormAccountOf = (index: number): string => `storm.${index}`;

export interface SwarmOptions extends Workload {
  readonly transport: (typeof TRANSPORTS)[number];
  readonly seconds: number;
  readonly warmUp: number;
  /** The percent of players who log out and in again in a minute. */
  readonly relog: number;
  readonly abuse: readonly Abuse[];
}

/** All that the bots know before they connect. */
export interface Plan {
  readonly loginAddress: string;
  readonly ports: Shard['ports'];
  /** Character names for the abusers that enter the world. */
  readonly spareNames: readonly string[];
  readonly frameKey: 'server' | 'client';
  readonly square: Square;
  readonly characters: readonly (Role & { readonly name: string })[];
  readonly unitsPerSecond: number;
  /** TIDs of creatures that cannot be fought. */
  readonly harmless: ReadonlySet<number>;
  /** Scripts may kill players who never fight. */
  readonly hasScripts: boolean;
  /** A cluster's processes, besides the one that made the plan. */
  readonly otherPids?: readonly number[];
}

export interface Delays extends Percentiles {
  readonly samples: number;
}

export interface BotFigures {
  /** Disconnected, or never let in. */
  readonly dropped: number;
  readonly relogs: number;
  /** From the first bot's connect until the last had entered the world. */
  readonly signInSeconds: number;
  readonly ownActionMs: Delays;
  readonly bystanderMs: Delays;
  /** The event-loop utilisation of the bots' process, from 0 to 1. */
  readonly botsBusy: number;
  readonly warnings: readonly string[];
}

export interface RoleCost {
  readonly cpuMsPerPlayerSecond: number;
  readonly rssMb: number;
}

export interface ServerFigures extends Omit<Report, keyof Workload | 'ticks' | 'tickMs' | 'systems'> {
  readonly monsters: number;
  readonly serverCpuMsPerPlayerSecond: number;
  /** With `--reload`: how long each took, of those that ended while the shard was measured. */
  readonly reloadSeconds?: readonly number[];
  /** With `--cluster`. The ticks are then those of all its zones, and CPU and memory are sums over its roles. */
  readonly cluster?: {
    readonly zones: number;
    readonly handovers: number;
    readonly roles: Readonly<Record<string, RoleCost>>;
  };
  readonly warnings: readonly string[];
}

/** The JSON of `aushard bench swarm`. */
export interface SwarmReport extends Report, SwarmOptions, BotFigures, ServerFigures {
  /** The busiest gateway process's time per tick. Absent without gateway processes. */
  readonly gatewayMs?: Percentiles;
  /** The tick thread's share of the work of all server threads. */
  readonly tickThreadShare: number;
  /** Resident memory, every ten seconds. */
  readonly rssMbOverTime: readonly number[];
  /** The same, less mapped files such as the store's pages. Only on Linux. */
  readonly rssAnonMbOverTime?: readonly number[];
  /** How many attempts finished, by kind of abuse. */
  readonly abusesEnded?: Partial<Record<Abuse, number>>;
  /** The limits that the run exceeded. */
  readonly missed: readonly string[];
}

export const isSwarm = (report: Report): report is SwarmReport => 'rssMbOverTime' in report;

export const STYLES = ['positions', 'clicks', 'messages'] as const;
export type Style = (typeof STYLES)[number];

export const CONTENDERS = ['aushard', ...STYLES] as const;
export type Contender = (typeof CONTENDERS)[number];

export const TICK_MS = 50;
export const TICKS_PER_SECOND = 1_000 / TICK_MS;

/** What every contender is asked to do. */
export interface Workload {
  readonly players: number;
  readonly seconds: number;
  readonly flushTicks: number;
}

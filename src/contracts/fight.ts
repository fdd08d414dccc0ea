// A fight of `aushard behaviour try`, as its `--html` page is given it. Times are game milliseconds.
import type { Shape } from '../base/shape.ts';

export type Sample = readonly [ms: number, x: number, z: number, hp: number, maxHp: number];

export interface Track {
  readonly name: string;
  readonly side: 'player' | 'ally' | 'enemy';
  /** In order of time. The creature moves in a straight line from each to the next. */
  readonly samples: readonly Sample[];
}

export interface DrawnTelegraph {
  readonly name: string;
  readonly shape: Shape;
  readonly isHarmless: boolean;
  readonly begunAt: number;
  readonly landsAt: number;
  /** Before `landsAt` if it was cancelled, and after it if it lingered. */
  readonly endedAt: number;
}

export interface FightEvent {
  readonly ms: number;
  readonly kind: string;
  readonly text: string;
}

export interface Fight {
  readonly title: string;
  readonly summary: string;
  readonly ms: number;
  readonly tracks: readonly Track[];
  readonly telegraphs: readonly DrawnTelegraph[];
  readonly events: readonly FightEvent[];
  /** What was left out to bound the page's size. */
  readonly omissions: readonly string[];
}

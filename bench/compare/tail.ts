// Judges p99s. A busy machine stalls whatever is running, and so lifts the tails of all costly systems. Code lifts one.
import { median } from 'simple-statistics';
import { rounded } from '../report.ts';
import type { Pair } from './drift.ts';
import type { Change } from './judge.ts';
import { ratioOf } from './noise.ts';
import type { SavedReport } from './saved-report.ts';

/** With fewer samples, the p99 is just the worst sample. */
export const SAMPLES_FOR_P99 = 100;
/** A p99 must double. */
const NOISE = 1;
/** The whole tick collects every stall of the machine, so its floors are higher. */
const FLOOR_MS = { system: { few: 20, many: 10 }, tick: { few: 50, many: 25 } };
const MANY_PAIRS = 3;
const SHARE_AGREEING = 0.8;
/** A rise must be `times` that of the median of the `count` costliest other systems. */
const PEERS = { count: 5, times: 4 };

/** A single stall must not decide, so a short run counts only if it is repeated. */
export const canJudgeTails = (pairs: readonly Pair[]): boolean =>
  pairs.length > 1 || pairs[0].every(({ ticks = SAMPLES_FOR_P99 }) => ticks >= SAMPLES_FOR_P99);

/** Judges a system, or without a name the whole tick. A system that a side lacks counts as 0 there. */
export function judgeTail(pairs: readonly Pair[], ofMachine: readonly number[] | undefined, name?: string): Change {
  const floorMs = FLOOR_MS[name === undefined ? 'tick' : 'system'][pairs.length < MANY_PAIRS ? 'few' : 'many'];
  const rises = (from: SavedReport, to: SavedReport, drift: number): boolean => {
    const [expected, actual] = [p99Of(from, name) * Math.max(1, drift), p99Of(to, name)];
    return (
      actual > (1 + NOISE) * expected && actual - expected >= Math.max(floorMs, PEERS.times * peersRise(from, to, name))
    );
  };
  const driftAt = (index: number): number => ofMachine?.[index] ?? 1;
  const mostly = (holds: (pair: Pair, index: number) => boolean): boolean =>
    canJudgeTails(pairs) && pairs.filter(holds).length >= SHARE_AGREEING * pairs.length;
  const isSlower = mostly(([before, after], index) => rises(before, after, driftAt(index)));
  const isFaster = mostly(([before, after], index) => rises(after, before, 1 / driftAt(index)));
  const [before, after] = [0, 1].map((side) => rounded(median(pairs.map((pair) => p99Of(pair[side], name)))));
  const ratios = pairs.map(([from, to], index) => ratioOf(p99Of(from, name) * driftAt(index), p99Of(to, name)));
  const verdict = isSlower ? 'slower' : isFaster ? 'faster' : 'same';
  return { verdict, before, after, ratio: rounded(median(ratios)), noise: NOISE };
}

const p99Of = (report: SavedReport, name?: string): number =>
  (name === undefined ? report.tickMs : report.systems.get(name))?.p99 ?? 0;

function peersRise(from: SavedReport, to: SavedReport, name?: string): number {
  const rises = [...from.systems]
    .filter(([other]) => other !== name)
    .sort(([, a], [, b]) => b.p50 - a.p50)
    .slice(0, PEERS.count)
    .map(([other, { p99 }]) => p99Of(to, other) - p99);
  return rises.length > 0 ? median(rises) : 0;
}

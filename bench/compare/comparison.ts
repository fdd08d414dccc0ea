// Compares two sides of a benchmark. These types are the JSON of `aushard bench compare`.

import { median } from 'simple-statistics';
import { type Budget, judgeBudget } from '../budget.ts';
import type { Environment } from '../environment.ts';
import { rounded } from '../report.ts';
import { type Drift, driftOf, type Pair } from './drift.ts';
import { type Allowance, type Change, judge } from './judge.ts';
import { MAX_NOISE, noiseWithinRuns } from './noise.ts';
import type { SavedReport, SavedTiming } from './saved-report.ts';
import { canJudgeTails, judgeTail, SAMPLES_FOR_P99 } from './tail.ts';
import { describeWorkload, warningsOf } from './warnings.ts';

export const WHOLE_TICK = 'whole tick';
export const WHOLE_TICK_P99 = 'whole tick p99';

/** A system's time varies this much between two processes, relative to other systems, however steady each run is. */
const MIN_NOISE_OF_ONE_PAIR = 0.35;
const FLOOR = { ms: 0.01, shareOfTick: 0.01 };
/** Thresholds for means. One stall of the machine moves a mean, so they are higher than those for medians. */
const BURST = { noise: 2, msOfOnePair: 2, shareOfTick: 0.1 };
/** Delays are mostly the wait for the next tick, which depends on when in the tick a request arrives. */
const DELAY_FLOOR_MS = { p50: 10, p99: 25 };

export interface SystemChange extends Change {
  /** `mean` or `p99` for a system whose slowing shows in too few ticks to move its p50. */
  readonly statistic: 'p50' | 'mean' | 'p99';
  /** The mean units of work in a tick, on each side that counted them. */
  readonly work: { readonly before?: number; readonly after?: number };
}

export interface Side {
  readonly label: string;
  readonly workload: string;
  readonly environment?: Environment;
}

export interface Comparison {
  readonly before: Side;
  readonly after: Side;
  /** The number of runs of each side. */
  readonly runs: number;
  readonly drift?: Omit<Drift, 'ofMachine'>;
  /** A system whose time changes by less than this is judged `same`. */
  readonly floorMs: number;
  readonly tickMs: Change;
  readonly tickP99Ms: Change;
  /** With `--budget`: the verdict on the later side. */
  readonly budget?: Budget;
  /** A system that only the later side has is here if it stalls. */
  readonly systems: Readonly<Record<string, SystemChange>>;
  /** A swarm's CPU and delays. */
  readonly figures: Readonly<Record<string, Change>>;
  /** Systems that only one side has, with their p50. */
  readonly added: Readonly<Record<string, number>>;
  readonly removed: Readonly<Record<string, number>>;
  readonly regressions: readonly string[];
  readonly improvements: readonly string[];
  readonly warnings: readonly string[];
}

type Reader<Value> = (report: SavedReport) => Value | undefined;

/** The pairs of runs, the machine's drift between them, and the typical tick time. */
interface Evidence {
  readonly pairs: readonly Pair[];
  readonly drift?: Drift;
  readonly tickMs: number;
}

export function compare(
  pairs: readonly Pair[],
  labels: readonly [before: string, after: string],
  budgetMs?: number,
): Comparison {
  const [[before, after]] = pairs;
  const drift = driftOf(pairs);
  const evidence = { pairs, drift, tickMs: median(pairs.map(([{ tickMs }]) => tickMs.p50)) };
  const tickMs = judgeMedian(evidence, (report) => report.tickMs);
  const tickP99Ms = judgeTail(pairs, drift?.ofMachine);
  const systems = [...after.systems.keys()]
    .map((name) => [name, judgeSystem(evidence, name)] as const)
    .filter(([name, { verdict }]) => before.systems.has(name) || verdict === 'slower');
  const figures = judgeSwarm(evidence);
  const named = (wanted: Change['verdict']): string[] =>
    [...systems, [WHOLE_TICK, tickMs] as const, [WHOLE_TICK_P99, tickP99Ms] as const, ...figures]
      .filter(([, { verdict }]) => verdict === wanted)
      .map(([name]) => name);
  return {
    before: { label: labels[0], workload: describeWorkload(before), environment: before.environment },
    after: { label: labels[1], workload: describeWorkload(after), environment: after.environment },
    runs: pairs.length,
    drift: drift && { ratio: rounded(drift.ratio), noise: rounded(drift.noise), isReal: drift.isReal },
    floorMs: floorOf(evidence),
    tickMs,
    tickP99Ms,
    budget: budgetMs === undefined ? undefined : judgeLaterSide(pairs, budgetMs),
    systems: Object.fromEntries(systems),
    figures: Object.fromEntries(figures),
    added: systemsOnlyIn(after, before),
    removed: systemsOnlyIn(before, after),
    regressions: named('slower'),
    improvements: named('faster'),
    warnings: [
      ...warningsOf(pairs[0], drift),
      ...(canJudgeTails(pairs) ? [] : [`p99s are not judged in runs of under ${SAMPLES_FOR_P99} ticks`]),
    ],
  };
}

/** Judges the run with the median p99. */
function judgeLaterSide(pairs: readonly Pair[], budgetMs: number): Budget {
  const runs = pairs.map(([, after]) => after).sort((a, b) => a.tickMs.p99 - b.tickMs.p99);
  const typical = runs[Math.floor(runs.length / 2)];
  return judgeBudget({ ...typical, systems: Object.fromEntries(typical.systems) }, budgetMs);
}

function systemsOnlyIn(report: SavedReport, other: SavedReport): Record<string, number> {
  const own = [...report.systems].filter(([name]) => !other.systems.has(name));
  return Object.fromEntries(own.map(([name, { p50 }]) => [name, p50]));
}

const isEverywhere = ({ pairs }: Evidence, read: Reader<number>): boolean =>
  pairs.flat().every((report) => read(report) !== undefined);

function judgeFigure({ pairs, drift }: Evidence, read: Reader<number>, allowance: Allowance): Change {
  const readings = pairs.map(([before, after], index) => ({
    before: read(before) ?? 0,
    after: read(after) ?? 0,
    drift: drift?.ofMachine[index] ?? 1,
  }));
  return judge(readings, allowance);
}

/** When the machine's drift cannot be estimated, the noise must be wide enough to include it. */
const minNoise = ({ drift }: Evidence): number => (drift ? MIN_NOISE_OF_ONE_PAIR : MAX_NOISE);

const floorOf = ({ tickMs }: Evidence): number => rounded(Math.max(FLOOR.ms, FLOOR.shareOfTick * tickMs));

function judgeMedian(evidence: Evidence, read: Reader<SavedTiming>): Change {
  const within = median(evidence.pairs.map((pair) => noiseWithinRuns(...pair.map((report) => read(report)?.blocks))));
  return judgeFigure(evidence, (report) => read(report)?.p50, {
    noise: Math.min(MAX_NOISE, Math.max(minNoise(evidence), within)),
    floorMs: floorOf(evidence),
  });
}

function judgeSystem(evidence: Evidence, name: string): SystemChange {
  const read: Reader<SavedTiming> = (report) => report.systems.get(name);
  // Runs with the same seed do the same work, so the first pair is enough.
  const [before, after] = evidence.pairs[0].map((report) => read(report)?.work);
  const work = { before, after };
  const tail: SystemChange = { ...judgeTail(evidence.pairs, evidence.drift?.ofMachine, name), statistic: 'p99', work };
  if (!read(evidence.pairs[0][0])) return tail;
  const usual: SystemChange = { ...judgeMedian(evidence, read), statistic: 'p50', work };
  if (usual.verdict === 'slower') return usual;
  if (tail.verdict === 'slower') return tail;
  const otherwise = usual.verdict === 'same' && tail.verdict === 'faster' ? tail : usual;
  const readMean: Reader<number> = (report) => read(report)?.mean;
  if (!isEverywhere(evidence, readMean)) return otherwise;

  const minMs = evidence.pairs.length > 2 ? FLOOR.ms : BURST.msOfOnePair;
  const floorMs = Math.max(minMs, BURST.shareOfTick * evidence.tickMs);
  const bursts = judgeFigure(evidence, readMean, { noise: BURST.noise, floorMs });
  return bursts.verdict === 'slower' ? { ...usual, ...bursts, statistic: 'mean' } : otherwise;
}

function judgeSwarm(evidence: Evidence): (readonly [string, Change])[] {
  const figures: (readonly [string, Change])[] = [];
  const readCpu: Reader<number> = (report) => report.serverCpuMsPerPlayerSecond;
  if (isEverywhere(evidence, readCpu))
    figures.push(['CPU per player', judgeFigure(evidence, readCpu, { noise: minNoise(evidence), floorMs: 0 })]);

  // Delays are mostly waiting, which does not scale with the machine's speed, so drift is not removed.
  const unscaled = { ...evidence, drift: undefined };
  for (const [label, field] of [
    ['own action', 'ownActionMs'],
    ['bystander', 'bystanderMs'],
  ] as const) {
    for (const statistic of ['p50', 'p99'] as const) {
      const read: Reader<number> = ({ [field]: delays }) =>
        (delays?.samples ?? Number.POSITIVE_INFINITY) < (statistic === 'p99' ? SAMPLES_FOR_P99 : 1)
          ? undefined
          : delays?.[statistic];
      if (isEverywhere(evidence, read))
        figures.push([
          `${label} ${statistic}`,
          judgeFigure(unscaled, read, { noise: MAX_NOISE, floorMs: DELAY_FLOOR_MS[statistic] }),
        ]);
    }
  }
  return figures;
}

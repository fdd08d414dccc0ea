import { median } from 'simple-statistics';
import { type Contender, TICKS_PER_SECOND } from './workload.ts';

const BUSY_CORE_SHARE = 0.9;
const LATE_RATE_SHARE = 0.95;

export interface Figures {
  readonly serverCpuMsPerPlayerSecond: number;
  readonly bytesPerPlayerSecond: number;
  readonly playersInView: number;
  readonly rssMb: number;
  readonly ticksPerSecond: number;
  readonly coreShare: number;
}

export interface Run {
  readonly contender: Contender;
  readonly figures: Figures;
  readonly warnings: readonly string[];
}

export interface Standing extends Figures {
  readonly contender: Contender;
  /** This contender's figure divided by aushard's, or null when aushard did not run. */
  readonly cpuRatio: number | null;
  readonly bytesRatio: number | null;
  /** Each round's own figures, to show the spread. */
  readonly rounds: readonly Figures[];
}

export const isBusy = (coreShare: number): boolean => coreShare > BUSY_CORE_SHARE;
export const isLate = (perSecond: number, wanted: number): boolean => perSecond < wanted * LATE_RATE_SHARE;

export function warningsOf({ contender, figures: { coreShare, ticksPerSecond }, warnings }: Run): string[] {
  const saturation =
    `the server was saturated (${Math.round(coreShare * 100)}% of a core, ${ticksPerSecond.toFixed(1)} Hz), ` +
    'so its CPU figure understates the cost; try fewer players';
  const isSaturated = isBusy(coreShare) || isLate(ticksPerSecond, TICKS_PER_SECOND);
  return [...(isSaturated ? [saturation] : []), ...warnings].map((warning) => `${contender}: ${warning}`);
}

export function standingsOf(runs: readonly Run[]): Standing[] {
  const roundsOf = (contender: Contender): Figures[] =>
    runs.filter((run) => run.contender === contender).map((run) => run.figures);
  const ours = roundsOf('aushard');

  return [...new Set(runs.map((run) => run.contender))].map((contender) => {
    const rounds = roundsOf(contender);
    const ratio = (name: keyof Figures): number | null =>
      ours.length === 0 ? null : medianOf(rounds, name) / medianOf(ours, name);
    return {
      contender,
      serverCpuMsPerPlayerSecond: medianOf(rounds, 'serverCpuMsPerPlayerSecond'),
      cpuRatio: ratio('serverCpuMsPerPlayerSecond'),
      bytesPerPlayerSecond: medianOf(rounds, 'bytesPerPlayerSecond'),
      bytesRatio: ratio('bytesPerPlayerSecond'),
      playersInView: medianOf(rounds, 'playersInView'),
      rssMb: medianOf(rounds, 'rssMb'),
      ticksPerSecond: medianOf(rounds, 'ticksPerSecond'),
      coreShare: medianOf(rounds, 'coreShare'),
      rounds,
    };
  });
}

function medianOf(rounds: readonly Figures[], name: keyof Figures): number {
  return median(rounds.map((figures) => figures[name]));
}

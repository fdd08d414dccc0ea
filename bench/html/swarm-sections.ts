// The sections that only the report of `bench swarm` has.
import type { Markup } from '../../src/web/markup.ts';
import type { SwarmReport } from '../swarm/plan.ts';
import { banner, section } from './layout.ts';
import { linePlot, type Point, type Series } from './plots.ts';

/** The sampling interval of `SwarmReport.rssMbOverTime`. */
const SAMPLE_SECONDS = 10;

export interface CapacitySearch {
  readonly capacity: number;
  /** From the smallest to the largest. */
  readonly trials: readonly SwarmReport[];
}

export function swarmBanner({ missed, players }: SwarmReport, search?: CapacitySearch): Markup {
  if (missed.length > 0) return banner(false, `It does not hold ${players} players: ${missed.join('; ')}`);
  return banner(true, search ? `Its capacity is ${search.capacity} players` : `It holds ${players} players`);
}

export function capacitySection({ trials }: CapacitySearch): Markup {
  const caption = 'Each point is a trial. The plots below are of the largest that held, or else of the smallest.';
  return section('p99 against population', caption, delaysPlot(trials));
}

export function delaysPlot(trials: readonly SwarmReport[]): Markup {
  const [{ budgetMs }] = trials;
  const p99s = (field: 'tickMs' | 'ownActionMs' | 'bystanderMs'): Point[] =>
    trials.map((trial) => [trial.players, trial[field].p99]);
  return linePlot(
    { x: 'players', y: 'p99 ms' },
    [
      { label: 'tick', colour: 'cool', points: p99s('tickMs') },
      { label: 'own action', colour: 'gold', points: p99s('ownActionMs') },
      { label: 'bystanders', colour: 'good', points: p99s('bystanderMs') },
    ],
    { label: `the tick's budget, ${budgetMs} ms`, value: budgetMs },
  );
}

export function memorySection({ rssMbOverTime, rssAnonMbOverTime }: SwarmReport): Markup {
  const caption = `The server's resident memory, every ${SAMPLE_SECONDS} seconds.`;
  if (rssMbOverTime.length === 0) return section('Memory over time', `${caption} This run was too short for a sample.`);
  const over = (samples: readonly number[]): Point[] => samples.map((mb, index) => [(index + 1) * SAMPLE_SECONDS, mb]);
  const series: Series[] = [{ label: 'resident', colour: 'cool', points: over(rssMbOverTime) }];
  if (rssAnonMbOverTime) series.push({ label: 'less mapped pages', colour: 'gold', points: over(rssAnonMbOverTime) });
  return section('Memory over time', caption, linePlot({ x: 'seconds', y: 'MB' }, series));
}

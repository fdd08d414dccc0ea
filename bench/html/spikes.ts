import type { Markup } from '../../src/web/markup.ts';
import type { Measured, Report } from '../report.ts';
import { type Labelled, notes, section } from './layout.ts';
import { short } from './svg.ts';

/** A spike takes `times` the p50, and `ms` more than it. */
const SPIKE = { times: 2, ms: 1 };
const MAX_SPIKES = 10;
/** A system is named if it grew by this share of the tick's growth, or grew most. */
const SHARE_NAMED = 0.1;

/** Names the systems that grew in the slowest ticks. */
export function spikesSection({ report: { tickMs, systems, ticks }, times }: Measured<Report>): Markup {
  const stride = Math.max(1, ticks / times.length);
  const spikes = times
    .map((tick, index) => ({ ...tick, number: Math.round((index + 1) * stride) }))
    .filter(({ totalMs }) => totalMs >= Math.max(SPIKE.times * tickMs.p50, tickMs.p50 + SPIKE.ms))
    .sort((a, b) => b.totalMs - a.totalMs);
  const entries = spikes.slice(0, MAX_SPIKES).map(({ number, totalMs, sections }): Labelled => {
    const grown = [...sections]
      .map(([name, ms]) => ({ name, ms: ms - (systems[name]?.p50 ?? 0) }))
      .sort((a, b) => b.ms - a.ms)
      .filter(({ ms }, rank) => rank === 0 || ms >= SHARE_NAMED * (totalMs - tickMs.p50));
    return [`tick ${number}, ${short(totalMs)} ms`, grown.map(({ name, ms }) => `${name} +${short(ms)} ms`).join(', ')];
  });
  const count = `Ticks that took twice the p50, and ${SPIKE.ms} ms more: ${spikes.length}.`;
  const caption = spikes.length > 0 ? `${count} In the slowest, these systems grew most over their own p50.` : count;
  return section('Spikes', caption, notes(entries));
}

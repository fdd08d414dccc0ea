// The Chrome trace format, which Perfetto opens.
import type { Measured, Report } from './report.ts';

/** Yields the JSON a tick at a time. Only each section's total is known, so a tick's sections lie end to end. */
export function* traceChunks({ report, times }: Measured<Report>): Generator<string> {
  const thread = { pid: 1, tid: 1 };
  const slice = (cat: string, name: string, fromNs: number, toNs: number, args: object): string =>
    JSON.stringify({ name, cat, ph: 'X', ts: fromNs / 1_000, dur: (toNs - fromNs) / 1_000, ...thread, args });
  const label = JSON.stringify({ name: 'thread_name', ph: 'M', ...thread, args: { name: 'tick' } });
  yield `{"displayTimeUnit":"ms","otherData":${JSON.stringify(report.environment ?? {})},"traceEvents":[\n${label}`;

  // A long replay keeps only evenly spaced ticks.
  const stride = Math.round(report.ticks / times.length);
  let nowNs = 0;
  for (const [index, { sections, work }] of times.entries()) {
    const startNs = Math.max(nowNs, Math.round(index * stride * report.budgetMs * 1e6));
    const slices: string[] = [];
    nowNs = startNs;
    for (const [name, ms] of sections) {
      const endNs = nowNs + Math.round(ms * 1e6);
      if (endNs > nowNs) slices.push(slice('system', name, nowNs, endNs, { work: work.get(name) }));
      nowNs = endNs;
    }
    yield ['', slice('tick', 'tick', startNs, nowNs, { tick: index * stride + 1 }), ...slices].join(',\n');
  }
  yield '\n]}\n';
}

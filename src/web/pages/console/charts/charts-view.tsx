import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Status } from '../../../contracts.ts';
import { Tabs } from '../../shared/buttons.tsx';
import { Chart } from './chart.tsx';
import { LOAD_CHARTS, tickCharts } from './plans.ts';

const SPANS_MINUTES: Record<string, number> = { '1 min': 1, '5 min': 5, '10 min': 10 };

export function ChartsView({ status }: { status: Status }): VNode {
  const [span, setSpan] = useState('5 min');
  const since = (status.samples.at(-1)?.at ?? 0) - SPANS_MINUTES[span] * 60_000;
  const samples = status.samples.filter(({ at }) => at >= since);
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Charts</h2>
        <Tabs names={Object.keys(SPANS_MINUTES)} chosen={span} onChoose={setSpan} />
      </div>
      <div class="cards charts">
        {[...tickCharts(status, samples), ...LOAD_CHARTS].map((plan) => (
          <Chart key={plan.title} plan={plan} samples={samples} />
        ))}
      </div>
    </div>
  );
}

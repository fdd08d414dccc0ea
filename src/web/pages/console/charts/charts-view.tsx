import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Status } from '../../../contracts.ts';
import { Chart } from './chart.tsx';
import { LOAD_CHARTS, tickCharts } from './plans.ts';

const SPANS_MINUTES = [1, 5, 10];

export function ChartsView({ status }: { status: Status }): VNode {
  const [minutes, setMinutes] = useState(5);
  const since = (status.samples.at(-1)?.at ?? 0) - minutes * 60_000;
  const samples = status.samples.filter(({ at }) => at >= since);
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Charts</h2>
        <div class="buttons">
          {SPANS_MINUTES.map((span) => (
            <button
              key={span}
              type="button"
              class="small"
              aria-pressed={span === minutes}
              onClick={() => setMinutes(span)}
            >
              {span} min
            </button>
          ))}
        </div>
      </div>
      <div class="charts">
        {[...tickCharts(status, samples), ...LOAD_CHARTS].map((plan) => (
          <Chart key={plan.title} plan={plan} samples={samples} />
        ))}
      </div>
    </div>
  );
}

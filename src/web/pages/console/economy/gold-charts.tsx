import type { VNode } from 'preact';
import { type GoldPeriod, type GoldReport, HOUR_MS, netOf, sumOf } from '../../../../contracts/economy.ts';
import { Chart } from '../charts/chart.tsx';
import { type ChartPlan, GOLD, partLines } from '../charts/plans.ts';
import { formatChange, formatNumber } from '../format.ts';

export function GoldCharts({ report }: { report: GoldReport }): VNode {
  const { destroyed, held, made, periodMs, periods } = report;
  const common = { format: formatNumber, isLongTerm: true };
  const plans: ChartPlan<GoldPeriod>[] = [
    ...(['made', 'destroyed'] as const).map((side) => ({
      ...common,
      title: `Gold ${side}`,
      unit: periodMs === HOUR_MS ? 'an hour' : 'a day',
      lines: partLines(Object.keys(report[side]), periods, (period) => period[side]),
    })),
    {
      ...common,
      title: 'Gold held',
      unit: 'by all characters',
      lines: [{ label: 'held', colour: GOLD, read: (period) => period.held }],
    },
  ];
  return (
    <>
      <p class="faint">
        {formatNumber(sumOf(made))} made and {formatNumber(sumOf(destroyed))} destroyed, a change of{' '}
        {formatChange(netOf(report))} to {formatNumber(held)} gold.
      </p>
      <div class="cards charts">
        {plans.map((plan) => (
          <Chart key={plan.title} plan={plan} samples={periods} />
        ))}
      </div>
    </>
  );
}

// Draws a `ChartPlan` with uPlot.
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatBriefly, formatClock, formatCompactly, formatHour } from '../format.ts';
import type { ChartPlan, Timed } from './plans.ts';

/** Samples further apart than this had a stall or a restart between them, and no line joins them. */
const GAP_MS = 5_000;
const WHOLE_STEPS = [1, 10, 100, 1_000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);

const AXIS: uPlot.Axis = {
  stroke: '#9aa6b2',
  font: '10px system-ui, sans-serif',
  grid: { stroke: '#26303c', width: 1 },
  ticks: { show: false },
};

/** `onHover` gets the Unix milliseconds under the pointer, or undefined when it leaves. */
export function createPlot<Point extends Timed>(
  host: HTMLElement,
  plan: ChartPlan<Point>,
  onHover: (at: number | undefined) => void,
): uPlot {
  const options: uPlot.Options = {
    width: host.clientWidth,
    height: host.clientHeight,
    ms: 1,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { y: { range: (_plot, _min, max) => [0, max > 0 ? max * 1.1 : 1] } },
    axes: [
      {
        ...AXIS,
        size: 20,
        space: plan.isLongTerm ? 90 : 70,
        values: (_plot, times) => times.map(plan.isLongTerm ? formatHour : formatClock),
      },
      {
        ...AXIS,
        size: 42,
        space: 22,
        values: (_plot, values) => values.map(plan.isLongTerm ? formatCompactly : formatBriefly),
        ...(plan.isCount && { incrs: WHOLE_STEPS }),
      },
    ],
    series: [
      {},
      ...plan.lines.map(({ colour, isDashed }) => ({
        stroke: colour,
        width: 1.5,
        dash: isDashed ? [6, 5] : undefined,
        fill: plan.lines.length === 1 ? `${colour}22` : undefined,
        points: { show: false },
      })),
    ],
    hooks: { setCursor: [({ cursor, data }) => onHover(data[0][cursor.idx ?? -1])] },
  };
  return new uPlot(options, dataOf(plan, []), host);
}

export function dataOf<Point extends Timed>(
  { lines, isLongTerm }: ChartPlan<Point>,
  samples: readonly Point[],
): uPlot.AlignedData {
  const points = samples.flatMap((sample, index): { at: number; sample?: Point }[] => {
    const point = { at: sample.at, sample };
    return !isLongTerm && index > 0 && sample.at - samples[index - 1].at > GAP_MS
      ? [{ at: sample.at - 1 }, point]
      : [point];
  });
  return [
    points.map(({ at }) => at),
    ...lines.map(({ read }) => points.map(({ sample }) => (sample ? read(sample) : null))),
  ];
}

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type uPlot from 'uplot';
import './charts.css';
import { formatClock, formatHour } from '../format.ts';
import type { ChartPlan, Timed } from './plans.ts';
import { createPlot, dataOf } from './plot.ts';

/** The legend shows the latest values, or those under the pointer. */
export function Chart<Point extends Timed>({
  plan,
  samples,
}: {
  plan: ChartPlan<Point>;
  samples: readonly Point[];
}): VNode {
  const hostRef = useRef<HTMLDivElement>(null);
  const plotRef = useRef<uPlot>(null);
  const [hoveredAt, setHoveredAt] = useState<number>();
  const colours = plan.lines.map(({ colour }) => colour).join();

  useLayoutEffect(() => {
    const host = hostRef.current as HTMLDivElement;
    const plot = createPlot(host, plan, setHoveredAt);
    plotRef.current = plot;
    const observer = new ResizeObserver(() => plot.setSize({ width: host.clientWidth, height: host.clientHeight }));
    observer.observe(host);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [colours]);
  useLayoutEffect(() => plotRef.current?.setData(dataOf(plan, samples)), [plan, samples]);

  const hovered = samples.find(({ at }) => at === hoveredAt);
  const formatTime = plan.isLongTerm ? formatHour : formatClock;
  const shown = hovered ?? samples.at(-1);
  return (
    <figure class="chart panel" aria-label={plan.title}>
      <figcaption>
        <b>{plan.title}</b> <span class="faint">{hovered ? formatTime(hovered.at) : plan.unit}</span>
      </figcaption>
      <div class="plot" ref={hostRef} />
      <ul class="legend">
        {plan.lines.length === 0 && <li>None to show.</li>}
        {plan.lines.map(({ label, colour, read }) => (
          <li key={colour}>
            <span class="swatch" style={{ background: colour }} />
            <span class="label" title={label}>
              {label}
            </span>{' '}
            <b>{shown ? plan.format(read(shown)) : '–'}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}

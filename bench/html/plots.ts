// Plots with two axes.
import { html } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';
import { type Key, legend } from './layout.ts';
import { caption, picture, pixels, type Scale, scaleOf, short, uprights, WIDTH } from './svg.ts';

const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [56, WIDTH - 24, 26, 236, 274];
const MAX_DOTS = 40;
const BINS = 60;

export type Point = readonly [x: number, y: number];

export interface Series extends Key {
  readonly points: readonly Point[];
}

export interface Axes {
  readonly x: string;
  readonly y: string;
}

export interface Limit {
  readonly label: string;
  readonly value: number;
}

/** Downsamples to the highest point of each of `max` equal ranges, because readers look for the peaks. */
export function keepPeaks(points: readonly Point[], max: number): readonly Point[] {
  if (points.length <= max) return points;
  const edge = (stretch: number): number => Math.floor((stretch * points.length) / max);
  return Array.from({ length: max }, (_, stretch) =>
    points.slice(edge(stretch), edge(stretch + 1)).reduce((peak, point) => (point[1] > peak[1] ? point : peak)),
  );
}

function framed(axes: Axes, x: Scale, y: Scale, shapes: readonly Markup[]): Markup {
  const levels = y.marks.map(
    (mark) =>
      html`<line class="grid" x1="${LEFT}" x2="${RIGHT}" y1="${y.place(mark)}" y2="${y.place(mark)}"/>${caption(short(mark), LEFT - 8, y.place(mark) + 4, 'end')}`,
  );
  return picture(`${axes.y} against ${axes.x}`, HEIGHT, [
    ...levels,
    ...uprights(x, BOTTOM, BOTTOM + 4),
    caption(axes.y, 0, 12, 'start'),
    caption(axes.x, (LEFT + RIGHT) / 2, HEIGHT - 2, 'middle'),
    ...shapes,
  ]);
}

/** The x axis has whole-number marks. */
export function linePlot(axes: Axes, series: readonly Series[], limit?: Limit): Markup {
  const all = series.flatMap(({ points }) => points);
  const x = scaleOf(Math.max(...all.map(([value]) => value)), LEFT, RIGHT, 1);
  const y = scaleOf(Math.max(limit?.value ?? 0, ...all.map(([, value]) => value)), BOTTOM, TOP);
  const shapes = series.map(({ colour, points }) => {
    const dots = (points.length > MAX_DOTS ? [] : points).map(
      ([across, up]) =>
        html`<circle cx="${x.place(across)}" cy="${y.place(up)}" r="3"><title>${short(up)} at ${short(across)}</title></circle>`,
    );
    const path = points.map(([across, up]) => `${x.place(across)},${y.place(up)}`).join(' ');
    return html`<g class="${colour}"><polyline points="${path}"/>${dots}</g>`;
  });
  if (limit) {
    const level = y.place(limit.value);
    shapes.push(
      html`<g class="limit bad"><line x1="${LEFT}" x2="${RIGHT}" y1="${level}" y2="${level}"/>${caption(limit.label, RIGHT, level - 6, 'end')}</g>`,
    );
  }
  return html`${series.length > 1 && legend(series)}${framed(axes, x, y, shapes)}`;
}

/** Values above `reach` are counted in the last bar. */
export function histogram(axes: Axes, values: readonly number[], reach: number, markers: readonly Limit[]): Markup {
  const x = scaleOf(reach, LEFT, RIGHT);
  const counts = Array.from({ length: BINS }, () => 0);
  for (const value of values) counts[Math.min(BINS - 1, Math.floor((BINS * value) / x.max))]++;
  const y = scaleOf(Math.max(...counts), BOTTOM, TOP, 1);
  const bars = counts.flatMap((count, bin) => {
    // One slow tick among thousands must still show.
    const height = pixels(Math.max(2, BOTTOM - y.place(count)));
    const from = (bin * x.max) / BINS;
    return count === 0
      ? []
      : html`<rect class="cool" x="${x.place(from)}" y="${pixels(BOTTOM - height)}" width="${pixels((RIGHT - LEFT) / BINS - 1)}" height="${height}"><title>${count} from ${short(from)}</title></rect>`;
  });
  const lines = markers.map(({ label, value }, index) => {
    const at = x.place(value);
    // Each label gets its own line, in case the limits are close together.
    return html`<g class="limit gold"><line x1="${at}" x2="${at}" y1="${TOP}" y2="${BOTTOM}"/>${caption(label, at - 5, TOP - 4 + 18 * index, 'end')}</g>`;
  });
  return framed(axes, x, y, [...bars, ...lines]);
}

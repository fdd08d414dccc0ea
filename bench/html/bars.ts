// A plot with a row for each system.
import { html } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';
import { classOf, type Key, legend } from './layout.ts';
import { caption, picture, pixels, scaleOf, short, uprights, WIDTH } from './svg.ts';

const [LEFT, RIGHT] = [170, WIDTH - 110];
const [BAR, GAP] = [9, 9];
const MAX_NAME_LENGTH = 22;

export interface Bar extends Key {
  readonly value: number;
  /** A range to mark over the bar. */
  readonly band?: readonly [low: number, high: number];
}

export interface BarRow {
  readonly name: string;
  readonly bars: readonly [Bar, Bar];
  readonly remark: string;
}

export function barPlot(unit: string, keys: readonly Key[], rows: readonly BarRow[]): Markup {
  const ends = rows.flatMap(({ bars }) => bars.map(({ value, band }) => Math.max(value, band?.[1] ?? 0)));
  const x = scaleOf(Math.max(0, ...ends), LEFT, RIGHT);
  const pitch = 2 * BAR + GAP;
  const bottom = rows.length * pitch + GAP;
  const box = (style: string, [from, to]: readonly number[], top: number, height: number, title: string): Markup =>
    html`<rect class="${style}" x="${x.place(from)}" y="${top}" width="${pixels(Math.max(1, x.place(to) - x.place(from)))}" height="${height}" rx="2"><title>${title}</title></rect>`;

  const shapes = rows.map(({ name, bars, remark }, row) => {
    const top = GAP + row * pitch;
    const bands = bars.map(
      ({ band }) => band && box('gold pale', band, top - 2, 2 * BAR + 3, `noise: ${band.map(short).join(' to ')}`),
    );
    const boxes = bars.map((bar, index) =>
      box(classOf(bar), [0, bar.value], top + index * BAR, BAR - 1, `${bar.label}: ${short(bar.value)}`),
    );
    const shown = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name;
    return html`<text class="name" x="${LEFT - 10}" y="${top + 13}" text-anchor="end">${shown}<title>${name}</title></text>${bands}${boxes}${caption(remark, WIDTH - 2, top + 13, 'end')}\n`;
  });
  const axis = [...uprights(x, 0, bottom), caption(unit, (LEFT + RIGHT) / 2, bottom + 34, 'middle')];
  return html`${legend(keys)}${picture(`${unit}, by name`, bottom + 38, [...axis, ...shapes])}`;
}

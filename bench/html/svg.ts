// Scales and shapes that the plots share.
import { html } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';

export const WIDTH = 900;
const MARKS = 5;

export interface Scale {
  /** Round values, from 0 to `most`. */
  readonly marks: readonly number[];
  readonly most: number;
  readonly place: (value: number) => number;
}

export const short = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 4 });
export const pixels = (value: number): number => Math.round(10 * value) / 10;

/** From 0 to a round value that takes in `largest`, laid between two coordinates. */
export function scaleOf(largest: number, from: number, to: number, minStep = 0): Scale {
  const reach = largest > 0 ? largest : 1;
  const power = 10 ** Math.floor(Math.log10(reach / MARKS));
  const step = Math.max(minStep, power * ([1, 2, 5].find((digit) => digit * power * (MARKS + 2) >= reach) ?? 10));
  const steps = Math.ceil(reach / step);
  const most = steps * step;
  const marks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { marks, most, place: (value) => pixels(from + ((to - from) * value) / most) };
}

export const picture = (description: string, height: number, shapes: readonly unknown[]): Markup =>
  html`<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${description}">${shapes}</svg>`;

/** Upright lines at a scale's marks, with their values below. */
export const uprights = ({ marks, place }: Scale, top: number, bottom: number): Markup[] =>
  marks.map(
    (mark) =>
      html`<line class="grid" x1="${place(mark)}" x2="${place(mark)}" y1="${top}" y2="${bottom}"/><text x="${place(mark)}" y="${bottom + 16}" text-anchor="middle">${short(mark)}</text>`,
  );

export const caption = (text: string, x: number, y: number, anchor: 'start' | 'middle' | 'end'): Markup =>
  html`<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;

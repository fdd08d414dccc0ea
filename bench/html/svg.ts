// Scales and shapes that the plots share.
import { html } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';

export const WIDTH = 900;
const MARKS = 5;

export interface Scale {
  /** Round values, from 0 to `max`. */
  readonly marks: readonly number[];
  readonly max: number;
  readonly place: (value: number) => number;
}

export const short = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 4 });
export const pixels = (value: number): number => Math.round(10 * value) / 10;

/** A scale from 0 to a round value no smaller than `largest`, mapped between two coordinates. */
export function scaleOf(largest: number, from: number, to: number, minStep = 0): Scale {
  const reach = largest > 0 ? largest : 1;
  const power = 10 ** Math.floor(Math.log10(reach / MARKS));
  const step = Math.max(minStep, power * ([1, 2, 5].find((digit) => digit * power * (MARKS + 2) >= reach) ?? 10));
  const steps = Math.ceil(reach / step);
  const max = steps * step;
  const marks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { marks, max, place: (value) => pixels(from + ((to - from) * value) / max) };
}

export const picture = (description: string, height: number, shapes: readonly unknown[]): Markup =>
  html`<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${description}">${shapes}</svg>`;

/** Vertical grid lines at a scale's marks, with their values below. */
export const uprights = ({ marks, place }: Scale, top: number, bottom: number): Markup[] =>
  marks.map(
    (mark) =>
      html`<line class="grid" x1="${place(mark)}" x2="${place(mark)}" y1="${top}" y2="${bottom}"/><text x="${place(mark)}" y="${bottom + 16}" text-anchor="middle">${short(mark)}</text>`,
  );

export const caption = (text: string, x: number, y: number, anchor: 'start' | 'middle' | 'end'): Markup =>
  html`<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;

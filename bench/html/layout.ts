// The parts that reports are made of. `html` escapes whatever is put into it.
import { html, raw } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';
import { STYLE } from './style.ts';

export type Colour = 'cool' | 'gold' | 'good' | 'bad' | 'plain';
export type Labelled = readonly [label: string, text: string];

export interface Key {
  readonly label: string;
  readonly colour: Colour;
  readonly isPale?: boolean;
}

export interface TableRow {
  readonly cells: readonly string[];
  readonly colour?: Colour;
}

export const classOf = ({ colour, isPale }: Omit<Key, 'label'>): string => (isPale ? `${colour} pale` : colour);

export async function page(title: string, subtitle: string, parts: readonly (Markup | undefined)[]): Promise<string> {
  const document = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}: ${subtitle}</title>
<style>${raw(STYLE)}</style>
</head>
<body><header><h1>${title}</h1><p>${subtitle}</p></header><main>${parts}</main></body>
</html>
`;
  return document.toString();
}

export const section = (heading: string, caption: string, body?: Markup): Markup =>
  html`<section><h2>${heading}</h2>${caption && html`<p>${caption}</p>`}<div class="scroll">${body}</div></section>\n`;

export const banner = (isGood: boolean, text: string): Markup =>
  html`<p class="banner ${isGood ? 'good' : 'bad'}">${text}</p>`;

const entry = ([label, text]: Labelled): Markup => html`<dt>${label}</dt><dd>${text}</dd>`;

export const tiles = (figures: readonly Labelled[]): Markup =>
  html`<dl class="tiles">${figures.map((figure) => html`<div>${entry(figure)}</div>`)}</dl>`;

export const notes = (entries: readonly Labelled[]): Markup => html`<dl class="notes">${entries.map(entry)}</dl>`;

export const legend = (keys: readonly Key[]): Markup =>
  html`<p class="legend">${keys.map((key) => html`<span><i class="${classOf(key)}"></i>${key.label}</span>`)}</p>`;

/** In a table of `verdicts`, the last column is text and not a number. */
export function table(headings: readonly string[], rows: readonly TableRow[], kind: 'numbers' | 'verdicts'): Markup {
  const row = ({ cells, colour }: TableRow): Markup =>
    html`<tr class="${colour}">${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  return html`<table class="${kind}"><thead><tr>${headings.map((text) => html`<th>${text}</th>`)}</tr></thead><tbody>${rows.map(row)}</tbody></table>`;
}

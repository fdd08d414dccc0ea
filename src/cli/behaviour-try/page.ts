// The page of `--html`: the bundle of src/web/pages/fight, and one fight's data.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Fight } from '../../contracts/fight.ts';
import type { Tracker } from '../../scripting/testing/tracker.ts';
import type { Trial } from '../../scripting/testing/trial.ts';
import { describe, namesIn, plainTimeline } from '../timeline.ts';

/** Of hits, and as many again of other events. */
const MAX_EVENTS = 5_000;

export function fightPage(
  heading: Pick<Fight, 'title' | 'summary'>,
  { ms, timeline }: Trial,
  tracker: Tracker,
): string {
  const names = namesIn(timeline);
  const omissions = new Set(tracker.omissions);
  const counts = { hits: 0, events: 0 };
  const entries = plainTimeline(timeline).filter(({ kind }) => {
    // The map shows moves.
    if (kind === 'moved') return false;
    const group = kind === 'hit' || kind === 'missed' ? 'hits' : 'events';
    if (++counts[group] > MAX_EVENTS) omissions.add(`${group} after the first ${MAX_EVENTS}`);
    return counts[group] <= MAX_EVENTS;
  });
  return pageOf({
    ...heading,
    ms,
    tracks: [...tracker.tracks].map(([creature, track]) => ({ name: names.get(creature) ?? creature.name, ...track })),
    telegraphs: [...tracker.telegraphs.values()],
    events: entries.map((entry) => ({ ms: entry.ms, kind: entry.kind, text: describe(entry) })),
    omissions: [...omissions],
  });
}

function pageOf(fight: Fight): string {
  const assets = join(dirname(createRequire(import.meta.url).resolve('aushard/package.json')), 'dist/assets');
  const [script, style] = ['fight.js', 'fight.css'].map((name) => readFileSync(join(assets, name), 'utf8'));
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  // Without a `<`, no script's text can end the element.
  const data = JSON.stringify(fight).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}">
<title>aushard</title>
<style>${style}</style>
<div id="app"></div>
<script id="fight" type="application/json">${data}</script>
<script type="module">${script}</script>
</html>
`;
}

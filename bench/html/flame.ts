// A flame graph of a CPU profile.
import type { Profiler } from 'node:inspector';
import { html } from 'hono/html';
import type { Markup } from '../../src/web/markup.ts';
import { section } from './layout.ts';
import { picture, pixels, short, WIDTH } from './svg.ts';

const ROW = 17;
const CHARACTER_WIDTH = 7;
const MIN_WIDTH = 1.5;
const MAX_DEPTH = 60;

export type Profile = Profiler.Profile;

interface Frame {
  readonly name: string;
  /** Empty for the engine's own work, such as garbage collection. */
  readonly place: string;
  readonly ms: number;
  readonly children: readonly Frame[];
}

function treeOf({ nodes, samples = [], timeDeltas = [] }: Profile): Frame {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const ownMs = new Map<number, number>();
  // The first sample's delta is the profiler's own start.
  for (let index = 1; index < samples.length; index++)
    ownMs.set(samples[index], (ownMs.get(samples[index]) ?? 0) + Math.max(0, timeDeltas[index] ?? 0) / 1_000);
  const frameOf = ({
    id,
    callFrame: { functionName, url, lineNumber },
    children: ids = [],
  }: Profiler.ProfileNode): Frame => {
    const children = ids
      .flatMap((child) => byId.get(child) ?? [])
      .filter(({ callFrame }) => callFrame.functionName !== '(idle)')
      .map(frameOf)
      .sort((a, b) => b.ms - a.ms);
    const place = url && `${url.split('/').slice(-2).join('/')}:${lineNumber + 1}`;
    const ms = children.reduce((sum, child) => sum + child.ms, ownMs.get(id) ?? 0);
    return { name: functionName || '(anonymous)', place, ms, children };
  };
  return frameOf(nodes[0]);
}

export function flameSection(profile: Profile): Markup {
  const root = treeOf(profile);
  if (root.ms === 0) return section('Flame graph', 'The profile has no busy samples.');
  const shapes: Markup[] = [];
  let rows = 0;
  function draw({ name, place, ms, children }: Frame, left: number, depth: number): void {
    const width = (WIDTH * ms) / root.ms;
    if (width < MIN_WIDTH || depth >= MAX_DEPTH) return;
    rows = Math.max(rows, depth + 1);
    const room = Math.floor((width - 4) / CHARACTER_WIDTH);
    const label = name.length <= room ? name : room > 2 ? `${name.slice(0, room - 1)}…` : '';
    const colour = place === '' || place.startsWith('node:') ? 'plain' : 'gold';
    shapes.push(
      html`<g><title>${name} ${place}: ${short(ms)} ms, ${((100 * ms) / root.ms).toFixed(1)}%</title><rect class="${colour} pale" x="${pixels(left)}" y="${depth * ROW}" width="${pixels(width - 0.5)}" height="${ROW - 1}"/><text class="name" x="${pixels(left + 3)}" y="${depth * ROW + 12}">${label}</text></g>\n`,
    );
    let x = left;
    for (const child of children) {
      draw(child, x, depth + 1);
      x += (WIDTH * child.ms) / root.ms;
    }
  }
  draw(root, 0, 0);
  const caption = `${short(root.ms)} ms of the tick's thread, without idle time. Callers are above what they call. Point at a frame for its place and time.`;
  return section('Flame graph', caption, picture('flame graph', rows * ROW, shapes));
}

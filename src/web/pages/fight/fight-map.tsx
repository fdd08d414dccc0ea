import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Shape, type Spot, stepFrom } from '../../../base/shape.ts';
import type { DrawnTelegraph, Fight } from '../../../contracts/fight.ts';
import { colourOf, sampleAt, type ViewProps } from './tracks.ts';

/** The drawing's side, in its own units. */
const SIZE = 600;
/** Around the creatures, in world units. */
const MARGIN = 700;
/** How long a strike stays on the map. */
const FLASH_MS = 300;
const LABEL_HEIGHT = 14;
const LABEL_WIDTH = 80;
/** With more alive, only tooltips name them. */
const MAX_LABELS = 16;

interface Frame {
  /** In world units. */
  readonly span: number;
  readonly project: (spot: Spot) => [x: number, y: number];
}

/** Fits every place that a creature reaches. Z points down, as on the console's map. */
function frameOf({ tracks }: Fight): Frame {
  const samples = tracks.flatMap((track) => track.samples);
  const rangeOf = (axis: number): number[] =>
    [Math.min, Math.max].map((pick) =>
      samples.reduce((best, sample) => pick(best, sample[axis]), samples[0]?.[axis] ?? 0),
    );
  const [[left, right], [top, bottom]] = [rangeOf(1), rangeOf(2)];
  const span = Math.max(right - left, bottom - top) + 2 * MARGIN;
  return {
    span,
    project: ({ x, z }) => [
      SIZE * (0.5 + (x - (left + right) / 2) / span),
      SIZE * (0.5 + (z - (bottom + top) / 2) / span),
    ],
  };
}

function outlineOf(shape: Shape): Spot[][] {
  const { radius, innerRadius, heading, degrees, width } = shape;
  if (width > 0) {
    const [end, half] = [stepFrom(shape, heading, radius), width / 2];
    const side = (spot: Spot, turn: number): Spot => stepFrom(spot, heading + turn, half);
    return [[side(shape, -90), side(end, -90), side(end, 90), side(shape, 90)]];
  }
  const arc = (distance: number): Spot[] =>
    Array.from({ length: 65 }, (_, step) => stepFrom(shape, heading + degrees * (step / 64 - 0.5), distance));
  return degrees >= 360 ? [arc(radius), arc(innerRadius)] : [[...arc(radius), ...arc(innerRadius).reverse()]];
}

function stageOf({ begunAt, landsAt, endedAt }: DrawnTelegraph, ms: number): 'winding' | 'landed' | undefined {
  if (ms >= begunAt && ms < Math.min(landsAt, endedAt)) return 'winding';
  return endedAt >= landsAt && ms >= landsAt && ms < endedAt + FLASH_MS ? 'landed' : undefined;
}

export function FightMap({ fight, ms }: ViewProps): JSX.Element {
  const { span, project } = useMemo(() => frameOf(fight), [fight]);
  const ruler = 10 ** Math.floor(Math.log10(span / 2));
  const living = fight.tracks.flatMap((track) => {
    const [, x = 0, z = 0, hp = 0, maxHp = 0] = sampleAt(track, ms) ?? [];
    return hp > 0 ? { track, at: project({ x, z }), hp, maxHp } : [];
  });
  // Fighters stand on top of each other, so each label moves down until it is clear of the others.
  const labels: [x: number, y: number][] = [];
  for (const { at } of living.length <= MAX_LABELS ? living.sort((a, b) => a.at[1] - b.at[1]) : []) {
    let y = at[1];
    while (labels.some((other) => Math.abs(other[0] - at[0]) < LABEL_WIDTH && Math.abs(other[1] - y) < LABEL_HEIGHT))
      y++;
    labels.push([at[0], y]);
  }
  return (
    <svg class="map" viewBox={`0 0 ${SIZE} ${SIZE}`} role="img" aria-label="Map">
      {fight.telegraphs.map((telegraph, index) => {
        const stage = stageOf(telegraph, ms);
        if (!stage) return undefined;
        const path = outlineOf(telegraph.shape).map((ring) => `M${ring.map(project).join('L')}Z`);
        return (
          <path key={index} class={`telegraph ${stage} ${telegraph.isHarmless ? 'harmless' : ''}`} d={path.join('')}>
            <title>{telegraph.name}</title>
          </path>
        );
      })}
      {living.map(({ track, at: [x, y], hp, maxHp }) => (
        <circle
          key={track}
          class="creature"
          cx={x}
          cy={y}
          r={track.side === 'player' ? 6 : 9}
          fill={colourOf(fight, track)}
        >
          <title>{`${track.name}: ${hp} of ${maxHp} HP`}</title>
        </circle>
      ))}
      {labels.map(([x, y], index) => (
        <text key={living[index].track} x={x + 13} y={y + 4} fill={colourOf(fight, living[index].track)}>
          {living[index].track.name}
        </text>
      ))}
      <path class="ruler" d={`M12,${SIZE - 18}v6h${(SIZE * ruler) / span}v-6`} />
      <text class="faint" x={18} y={SIZE - 18}>
        {ruler} units
      </text>
    </svg>
  );
}

import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { colourOf, sampleAt, type ViewProps } from './tracks.ts';

/** Each creature's share of its health, from 0 to 100, over game time. */
export function HealthChart({ fight, ms, seek }: ViewProps & { readonly seek: (ms: number) => void }): JSX.Element {
  const lines = useMemo(
    () =>
      fight.tracks.map((track) => (
        <polyline
          key={track}
          stroke={colourOf(fight, track)}
          points={track.samples.map(([at, , , hp, maxHp]) => `${at},${100 - (100 * hp) / (maxHp || 1)}`).join(' ')}
        />
      )),
    [fight],
  );
  return (
    <section class="health">
      <h2>Health</h2>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the slider does the same from the keyboard */}
      <svg
        viewBox={`0 -2 ${fight.ms} 104`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Health over time"
        onClick={({ currentTarget, clientX }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          seek((fight.ms * (clientX - left)) / width);
        }}
      >
        <path class="grid" d={[0, 25, 50, 75, 100].map((y) => `M0,${y}H${fight.ms}`).join('')} />
        {lines}
        <path class="cursor" d={`M${ms},-2v104`} />
      </svg>
      <ul>
        {fight.tracks.map((track) => {
          const [, , , hp = 0, maxHp] = sampleAt(track, ms) ?? [];
          const isShown = hp > 0 || (track.side === 'player' && maxHp !== undefined);
          return (
            isShown && (
              <li key={track}>
                <bdi style={{ color: colourOf(fight, track) }}>{track.name}</bdi> {hp}/{maxHp}
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Fight } from '../../../contracts/fight.ts';
import { EventList } from './event-list.tsx';
import { FightMap } from './fight-map.tsx';
import { HealthChart } from './health-chart.tsx';
import { seconds } from './tracks.ts';

const SPEEDS = [0.25, 1, 4, 16];
const TICK_MS = 50;

export function App({ fight }: { readonly fight: Fight }): JSX.Element {
  const [ms, setMs] = useState(() =>
    Math.min(fight.ms, ...fight.tracks.map(({ samples }) => samples[0]?.[0] ?? fight.ms)),
  );
  const [speed, setSpeed] = useState(1);
  const [isPlaying, setPlaying] = useState(false);
  const isOver = ms >= fight.ms;

  useEffect(() => {
    if (isOver) setPlaying(false);
    if (!isPlaying || isOver) return undefined;
    let last: number | undefined;
    let frame = requestAnimationFrame(function advance(now) {
      const passed = now - (last ?? now);
      last = now;
      setMs((before) => Math.min(fight.ms, before + speed * passed));
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [fight, isPlaying, isOver, speed]);

  const toggle = (): void => {
    if (isOver) setMs(0);
    setPlaying(!isPlaying);
  };
  return (
    <main>
      <header>
        <h1>{fight.title}</h1>
        <p>
          {fight.summary}
          {fight.omissions.length > 0 && `. Left out: ${fight.omissions.join(', ')}.`}
        </p>
      </header>
      <div class="controls">
        <button type="button" class="primary" onClick={toggle}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <select
          aria-label="Speed"
          value={speed}
          onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
        >
          {SPEEDS.map((one) => (
            <option key={one} value={one}>
              {one}×
            </option>
          ))}
        </select>
        <input
          type="range"
          aria-label="Time"
          max={fight.ms}
          step={TICK_MS}
          value={ms}
          onInput={({ currentTarget }) => setMs(currentTarget.valueAsNumber)}
        />
        <output>{seconds(ms)} s</output>
      </div>
      <FightMap fight={fight} ms={ms} />
      <HealthChart fight={fight} ms={ms} seek={setMs} />
      <EventList fight={fight} ms={ms} seek={setMs} />
    </main>
  );
}

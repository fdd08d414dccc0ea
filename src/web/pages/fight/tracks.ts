import type { Fight, Sample, Track } from '../../../contracts/fight.ts';

export interface ViewProps {
  readonly fight: Fight;
  /** The time that is shown. */
  readonly ms: number;
}

const COLOURS: Record<Track['side'], readonly string[]> = {
  player: ['#5fa8f0', '#62d0c8', '#a9c7ff', '#3f7fd0'],
  ally: ['#62c073', '#a6d96a'],
  enemy: ['#ef6a5e', '#e8b84a', '#d98ae0', '#f0985f', '#f4a6b8'],
};

export function colourOf({ tracks }: Fight, track: Track): string {
  const colours = COLOURS[track.side];
  return colours[tracks.filter(({ side }) => side === track.side).indexOf(track) % colours.length];
}

export const seconds = (ms: number): string => (ms / 1_000).toFixed(2);

/** The place is interpolated. Undefined before the creature appears. */
export function sampleAt({ samples }: Track, ms: number): Sample | undefined {
  const index = samples.findLastIndex(([at]) => at <= ms);
  if (index < 0 || index === samples.length - 1) return samples[index];
  const [[from, x, z, hp, maxHp], [to, nextX, nextZ]] = [samples[index], samples[index + 1]];
  const share = hp > 0 ? (ms - from) / (to - from) : 0;
  return [ms, x + share * (nextX - x), z + share * (nextZ - z), hp, maxHp];
}

// Samples a trial's creatures and telegraphs, for drawing.
import type { Telegraph } from '../../../components/casting.ts';
import type { DrawnTelegraph, Sample, Track } from '../../contracts/fight.ts';
import type { ArenaCreature } from './types.ts';

const MAX_CREATURES = 500;
const MAX_TELEGRAPHS = 5_000;
/** Beyond it, every other sample is dropped, and later ones are taken half as often. */
const MAX_SAMPLES = 100_000;

export class Tracker {
  readonly tracks = new Map<ArenaCreature, { side: Track['side']; samples: Sample[] }>();
  /** By id. */
  readonly telegraphs = new Map<number, DrawnTelegraph>();
  readonly omissions = new Set<string>();
  private periodMs = 100;
  private dueAt = 0;
  private sampleCount = 0;

  /** Call it after every tick, with those who are alive. */
  noteCreatures(now: number, living: ReadonlyMap<ArenaCreature, Track['side']>): void {
    for (const [creature, side] of living) {
      if (this.tracks.has(creature)) continue;
      if (this.tracks.size < MAX_CREATURES) this.tracks.set(creature, { side, samples: [] });
      else this.omissions.add(`creatures after the first ${MAX_CREATURES}`);
    }
    const isDue = now >= this.dueAt;
    if (isDue) this.dueAt = now + this.periodMs;
    for (const [{ position, hp, maxHp }, { samples }] of this.tracks) {
      const wasAlive = (samples.at(-1)?.[3] ?? 0) > 0;
      // Appearing and dying are always sampled at their tick.
      if (wasAlive === hp > 0 && !(isDue && wasAlive)) continue;
      this.sampleCount += append(samples, [now, Math.round(position.x), Math.round(position.z), hp, maxHp]);
    }
    if (this.sampleCount > MAX_SAMPLES) this.thin();
  }

  /** Call it after every tick, with those that wind up or linger. */
  noteTelegraphs(now: number, tickMs: number, telegraphs: readonly Telegraph[]): void {
    for (const { id, name, shape, isHarmless, landsAt } of telegraphs) {
      const known = this.telegraphs.get(id);
      if (known || this.telegraphs.size < MAX_TELEGRAPHS)
        this.telegraphs.set(id, {
          name,
          shape,
          isHarmless,
          begunAt: known?.begunAt ?? now,
          landsAt,
          endedAt: now + tickMs,
        });
      else this.omissions.add(`telegraphs after the first ${MAX_TELEGRAPHS}`);
    }
  }

  private thin(): void {
    this.periodMs *= 2;
    this.sampleCount = 0;
    for (const track of this.tracks.values()) {
      track.samples = track.samples.filter((_, index, { length }) => index % 2 === 0 || index === length - 1);
      this.sampleCount += track.samples.length;
    }
  }
}

/** Of a run of equal samples, only the ends are kept. Returns how many the list grew by. */
function append(samples: Sample[], sample: Sample): number {
  const isSame = (other: Sample | undefined): boolean =>
    sample.every((value, index) => index === 0 || value === other?.[index]);
  const isRun = isSame(samples.at(-1)) && isSame(samples.at(-2));
  samples[samples.length - Number(isRun)] = sample;
  return Number(!isRun);
}

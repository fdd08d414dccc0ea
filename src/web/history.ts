import type { TickFigures } from '../contracts/inspector.ts';
import type { Sample } from './contracts.ts';

const SAMPLE_MS = 1_000;
const MAX_SAMPLES = 600;

const rounded = (value: number): number => Math.round(value * 1_000) / 1_000;

/** The last ten minutes, a second at a time, so that a console has charts from the moment it opens. */
export class History {
  private readonly samples: Sample[] = [];
  private readonly rssMb: () => number;
  private ticks: TickFigures[] = [];
  private before = { bytesIn: 0, bytesOut: 0 };
  private startedAt = performance.now();

  constructor(rssMb: () => number) {
    this.rssMb = rssMb;
  }

  add(figures: TickFigures): void {
    this.ticks.push(figures);
    const elapsedMs = performance.now() - this.startedAt;
    if (elapsedMs < SAMPLE_MS) return;
    if (this.samples.push(this.summarise(figures, elapsedMs / 1_000)) > MAX_SAMPLES) this.samples.shift();
    this.ticks = [];
    this.before = figures;
    this.startedAt += elapsedMs;
  }

  after(time: number): Sample[] {
    return this.samples.filter(({ at }) => at > time);
  }

  private summarise(last: TickFigures, seconds: number): Sample {
    const { before, ticks } = this;
    const meanOf = (read: (tick: TickFigures) => number): number =>
      rounded(ticks.reduce((sum, tick) => sum + read(tick), 0) / ticks.length);
    return {
      at: Date.now(),
      meanTickMs: meanOf(({ totalMs }) => totalMs),
      maxTickMs: rounded(Math.max(...ticks.map(({ totalMs }) => totalMs))),
      sectionsMs: Object.fromEntries(
        [...last.sections.keys()].map((name) => [name, meanOf(({ sections }) => sections.get(name) ?? 0)]),
      ),
      players: last.players,
      bytesInPerSecond: Math.round((last.bytesIn - before.bytesIn) / seconds),
      bytesOutPerSecond: Math.round((last.bytesOut - before.bytesOut) / seconds),
      rssMb: this.rssMb(),
    };
  }
}

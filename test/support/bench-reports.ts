// Made-up reports, with the figures of a real run.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './folders.ts';

const SYSTEMS = { receive: 0.4, movement: 0.3, combat: 0.5, visibility: 2, encode: 1.5, send: 3, loot: 0.002 };
const WOBBLE = [1, 1.04, 0.97, 1.1, 0.95, 1, 1.02, 0.9, 1.06, 0.98];

const timing = (p50: number) => ({ p50, p99: 2 * p50, mean: 1.1 * p50, blocks: WOBBLE.map((each) => each * p50) });

/** `pace` slows every system, as a busy machine does, and `factors` those that it names. */
export function tickReport(pace = 1, factors: Record<string, number> = {}): any {
  const systems = Object.entries(SYSTEMS).map(
    ([name, ms]) => [name, { ...timing(ms * pace * (factors[name] ?? 1)), work: 100 }] as const,
  );
  const totalMs = systems.reduce((sum, [, { p50 }]) => sum + p50, 0);
  return {
    scenario: 'field',
    players: 1_000,
    monsters: 10_000,
    ticks: 600,
    seed: 1,
    tickMs: { ...timing(totalMs), max: 3 * totalMs },
    systems: Object.fromEntries(systems),
  };
}

export function swarmReport(changes = {}): any {
  const delays = { p50: 26, p99: 52, samples: 500 };
  return { ...tickReport(), serverCpuMsPerPlayerSecond: 0.4, ownActionMs: delays, bystanderMs: delays, ...changes };
}

export function saved(contents: string | Buffer): string {
  const file = join(tempFolder(), 'report.json');
  writeFileSync(file, contents);
  return file;
}

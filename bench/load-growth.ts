// How loading grows with the number of spawns. Run it with `node dist/bench/load-growth.js DIR`, on tabbed tables.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolveSettings } from '../src/settings/resolve.ts';
import { countCreatures } from '../src/tables/content.ts';
import { loadContent, STARTER_CONTENT } from '../src/tables/load.ts';
import { createGameWorld } from '../systems/index.ts';
import { populate } from '../systems/spawning/populate.ts';
import { percentile } from './report.ts';

const MULTIPLES = [1, 2, 5, 10];
const ROUNDS = 5;
const SPAWN_TABLES = ['spawndatatable', 'spawninstancetable'] as const;

type Figures = Record<string, number>;

/** CPU time, which other programs on the machine disturb less than wall time. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

/** In a process of its own, so that no run inherits another's heap or compiled code. */
function measure(folders: readonly string[]): Figures {
  const started = cpuMs();
  const { content, errors } = loadContent(folders);
  if (errors.length > 0) throw new Error(`${errors[0].file}: ${errors[0].message}`);
  const loaded = cpuMs();
  const world = createGameWorld({ content, settings: resolveSettings(), epoch: 1 });
  populate(world);
  const built = cpuMs();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    points: world.content.spawnPoints.length,
    creatures: countCreatures(content),
    tablesCpuMs: loaded - started,
    worldCpuMs: built - loaded,
    keptMb: (heapUsed + arrayBuffers) / 2 ** 20,
    peakRssMb: process.resourceUsage().maxRSS / 1_024,
  };
}

/** Repeats the table's rows, with new names in each copy. */
function copiesOf(path: string, copies: number): string {
  const [header, ...rows] = readFileSync(path, 'latin1')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const name = header.indexOf('Name');
  const copied = Array.from({ length: copies }, (_, copy) => rows.map((row) => row.with(name, `${row[name]}~${copy}`)));
  return [header, ...copied.flat()].map((row) => row.join('\t')).join('\n');
}

function measureMultiple(base: string, multiple: number): Figures {
  const { origins } = loadContent([base]);
  const layer = mkdtempSync(join(tmpdir(), 'aushard-spawns-'));
  try {
    for (const table of SPAWN_TABLES) {
      writeFileSync(join(layer, `${table}.txt`), copiesOf(origins.placeOfTable(table).file, multiple - 1), 'latin1');
    }
    const args = ['--expose-gc', ...process.execArgv, fileURLToPath(import.meta.url), '--measure', base, layer];
    const rounds = Array.from(
      { length: ROUNDS },
      () => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Figures,
    );
    const medianOf = (key: string): number =>
      Math.round(
        percentile(
          rounds.map((round) => round[key]),
          50,
        ),
      );
    return Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, medianOf(key)]));
  } finally {
    rmSync(layer, { recursive: true });
  }
}

const [first = STARTER_CONTENT, ...rest] = process.argv.slice(2);
if (first === '--measure') console.log(JSON.stringify(measure(rest)));
else console.table(Object.fromEntries(MULTIPLES.map((multiple) => [`x${multiple}`, measureMultiple(first, multiple)])));

// The deploy/ folder that `init` writes.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeNewFiles } from '../scaffolds.ts';
import { DASHBOARD } from './dashboard.ts';
import { UNITS } from './units.ts';

const COPIED = new URL('./files/', import.meta.url);

/** Leaves alone any file that is there already, as an operator may have edited it. Returns the paths written. */
export function writeDeployKit(project: string): string[] {
  const folder = join(project, 'deploy');
  const files = [
    ...readdirSync(COPIED).map((name) => [name, readFileSync(new URL(name, COPIED), 'utf8')]),
    ...Object.entries(UNITS),
    ['grafana-dashboard.json', `${JSON.stringify(DASHBOARD, null, 2)}\n`],
  ];
  return writeNewFiles(folder, Object.fromEntries(files.filter(([name]) => !existsSync(join(folder, name)))));
}

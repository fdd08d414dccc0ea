// The deploy/ folder that `init` writes.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { STARTER_CONTENT } from '../../tables/load.ts';
import { writeNewFiles } from '../scaffolds.ts';
import { DASHBOARD } from './dashboard.ts';
import { UNITS } from './units.ts';

/** The files that are copied as they are. */
const COPIED = join(STARTER_CONTENT, '..', 'deploy-kit');

/** Leaves alone any file that is there already, as an operator may have edited it. Returns the paths written. */
export function writeDeployKit(project: string): string[] {
  const folder = join(project, 'deploy');
  const files = [
    ...readdirSync(COPIED).map((name) => [name, readFileSync(join(COPIED, name), 'utf8')]),
    ...Object.entries(UNITS),
    ['grafana-dashboard.json', `${JSON.stringify(DASHBOARD, null, 2)}\n`],
  ];
  return writeNewFiles(folder, Object.fromEntries(files.filter(([name]) => !existsSync(join(folder, name)))));
}

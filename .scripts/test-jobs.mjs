// Finds the tests, and says in which order they start. A job is one uvu process.
import { readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';

/** The longest folders start first. Chromium's companions come next to it, and are those that mostly wait. */
const FIRST = ['browser', 'cluster', 'operations', 'e2e', 'cli', 'install', 'shard', 'scripting', 'simulation', 'web'];

/** These start processes, need Chromium or nats-server, or are long runs of random input. The rest are quick. */
const SLOW = [
  'bench',
  'browser',
  'cli',
  'cluster',
  'crash',
  'e2e',
  'fuzz',
  'install',
  'operations',
  'runner',
  'simulation',
];
/** One pass through the whole product, over real sockets. */
const QUICK_JOURNEY = join('e2e', 'journey.test.ts');

const suiteOf = (file) => (SLOW.includes(file.split(sep)[0]) && file !== QUICK_JOURNEY ? 'slow' : 'quick');

export const testFilesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .sort();

const rankOf = ({ name }) => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);

/** A job for each folder directly in `folder`, longest first. `wanted` names folders or files of any suite. */
export function findJobs(folder, wanted = [], suite = 'all') {
  const all = testFilesIn(folder);
  const chosen = wanted.flatMap((name) => {
    const path = relative(folder, resolve(folder, name.replace(/^(\.[\\/])?test[\\/]/, '')));
    const files = all.filter((file) => file === path || file.startsWith(path + sep));
    if (files.length === 0) throw new Error(`there are no tests in ${name}; name a folder or a file in test/`);
    return files;
  });
  const files =
    wanted.length > 0 ? [...new Set(chosen)] : all.filter((file) => suite === 'all' || suiteOf(file) === suite);
  const nameOf = (file) => file.split(sep)[0];
  return [...new Set(files.map(nameOf))]
    .map((name) => ({ name, files: files.filter((file) => nameOf(file) === name) }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

// Finds the tests, and says in which order and company they run. A job is one uvu process.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';

/** One more than the cores, because much of the time goes on waiting for real clocks. */
const LANES = Math.min(6, availableParallelism() + 1);

/** Rough seconds, used only for the order. A folder that is not here may be long, so it goes early. */
const USUAL_SECONDS = {
  cluster: 350,
  e2e: 240,
  operations: 230,
  shard: 130,
  install: 80,
  cli: 70,
  bench: 35,
  crash: 25,
  simulation: 15,
  web: 10,
  dfc: 10,
  ffxiv1: 10,
  spectator: 10,
  rules: 10,
  fuzz: 10,
};
const UNKNOWN_SECONDS = 80;
const SHORT = ['scripting', 'engine', 'gateway', 'protocol', 'runner', 'settings', 'tables'];

/** Chromium wants a core of its own, so this has one busy companion at most. */
const DELICATE = 'browser';
/** This mostly waits for players to walk and fight, so it can be a second. */
const MOSTLY_IDLE = 'e2e';
/** These keep to one process and step their own clocks, so they take one core at most, and can wait for it. */
const FIT_COMPANY = ['scripting', 'engine', 'fuzz', 'protocol', 'rules', 'settings', 'shard', 'simulation', 'tables'];

/** These start processes, or need Chromium or nats-server. A folder that is not here is in the quick suite. */
const SLOW = ['bench', 'browser', 'cli', 'cluster', 'crash', 'e2e', 'install', 'operations', 'runner'];
/** One pass through the whole product, over real sockets. */
const QUICK_JOURNEY = join('e2e', 'journey.test.ts');

const suiteOf = (file) => (SLOW.includes(file.split(sep)[0]) && file !== QUICK_JOURNEY ? 'slow' : 'quick');

export const testFilesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .sort();

function secondsOf({ name }) {
  if (name === DELICATE) return Number.MAX_SAFE_INTEGER;
  return USUAL_SECONDS[name] ?? (SHORT.includes(name) ? 0 : UNKNOWN_SECONDS);
}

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
    .sort((a, b) => secondsOf(b) - secondsOf(a));
}

export function mayRunTogether(jobs, lanes = LANES) {
  if (jobs.length > lanes) return false;
  if (!jobs.some(({ name }) => name === DELICATE)) return true;
  const busy = jobs.filter(({ name }) => name !== DELICATE && name !== MOSTLY_IDLE);
  return busy.length <= 1 && busy.every(({ name }) => FIT_COMPANY.includes(name));
}

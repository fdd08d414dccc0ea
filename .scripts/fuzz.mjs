// `npm run fuzz`: the fuzz tests and simulations at length, each file in a process of its own, from a new seed.
import { randomInt } from 'node:crypto';
import { basename, sep } from 'node:path';
import { runJobs, untilInterrupted } from './run-jobs.mjs';
import { inRoot } from './stamps.mjs';
import { testFilesIn } from './test-jobs.mjs';

const DEFAULT_RUNS = 5_000;
const LIMIT_SECONDS = 12 * 3_600;

const folder = inRoot('test');
const jobs = testFilesIn(folder)
  .filter((file) => file.startsWith(`fuzz${sep}`) || /fuzz|simulation/.test(basename(file)))
  .map((file) => ({ name: file, files: [file] }));
const env = {
  AUSHARD_FUZZ_RUNS: process.env.AUSHARD_FUZZ_RUNS || `${DEFAULT_RUNS}`,
  AUSHARD_FUZZ_SEED: process.env.AUSHARD_FUZZ_SEED || `${randomInt(1e9)}`,
};
console.log(`fuzzing with AUSHARD_FUZZ_SEED=${env.AUSHARD_FUZZ_SEED} AUSHARD_FUZZ_RUNS=${env.AUSHARD_FUZZ_RUNS}`);
const options = { folder, env, limitSeconds: LIMIT_SECONDS, signal: untilInterrupted() };
process.exitCode = (await runJobs(jobs, options)) ? 0 : 1;

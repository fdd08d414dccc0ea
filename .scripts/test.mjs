// `node test.mjs SUITE [FOLDER or FILE ...]`: the quick suite, the slow one or all tests, or only those that are named.
import { runJobs, untilInterrupted } from './run-jobs.mjs';
import { inRoot } from './stamps.mjs';
import { findJobs } from './test-jobs.mjs';

/** About twice what the longest folder takes on two busy cores. */
const LIMIT_SECONDS = 720;

const folder = inRoot('test');
const [suite, ...wanted] = process.argv.slice(2);
let jobs;
try {
  jobs = findJobs(folder, wanted, suite);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(2);
}
console.log(`testing ${jobs.map(({ name }) => name).join(', ')}`);
process.exitCode = (await runJobs(jobs, { folder, limitSeconds: LIMIT_SECONDS, signal: untilInterrupted() })) ? 0 : 1;

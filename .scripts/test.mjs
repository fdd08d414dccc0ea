// `npm test [-- FOLDER or FILE ...]`: every test in test/, or only those.
import { runJobs, untilInterrupted } from './run-jobs.mjs';
import { inRoot } from './stamps.mjs';
import { findJobs } from './test-jobs.mjs';

/** About twice what the longest folder takes on two busy cores. */
const LIMIT_SECONDS = 720;

const folder = inRoot('test');
let jobs;
try {
  jobs = findJobs(folder, process.argv.slice(2));
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(2);
}
console.log(`testing ${jobs.map(({ name }) => name).join(', ')}`);
process.exitCode = (await runJobs(jobs, { folder, limitSeconds: LIMIT_SECONDS, signal: untilInterrupted() })) ? 0 : 1;

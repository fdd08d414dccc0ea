// Installing and building, with their output on stderr, because the stdout of `npm start` is the log.
import { spawnSync } from 'node:child_process';
import { inRoot } from './stamps.mjs';

function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: inRoot('.'), stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}

/** The flags undo those that the npm above us hands down. No package needs its scripts, and ours would come back here. */
export const install = () =>
  runNode(process.env.npm_execpath, 'ci', '--include=dev', '--no-global', '--no-dry-run', '--ignore-scripts');

export const build = () => runNode(inRoot('.scripts/build.mjs'));

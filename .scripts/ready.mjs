// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from 'node:child_process';
import { inRoot, isBuilt, isInstalled } from './stamps.mjs';

function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: inRoot('.'), stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}

if (!isInstalled()) runNode(process.env.npm_execpath, 'ci', '--include=dev');
if (!isBuilt()) runNode(inRoot('.scripts/build.mjs'));

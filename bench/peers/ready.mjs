// Checks the version of Node, then installs and builds whatever is missing. Not TypeScript, so that any Node can run it.
import { spawnSync } from 'node:child_process';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 22 || (major === 22 && minor < 18)) {
  console.error(`This needs Node 22.18 or later, not ${process.versions.node}: see bench/peers/README.md.`);
  process.exit(1);
}

const npmSucceeds = (command, stdio) =>
  spawnSync(process.execPath, [process.env.npm_execpath, command], { cwd: import.meta.dirname, stdio }).status === 0;

if (!npmSucceeds('ls', 'ignore') && !npmSucceeds('ci', ['ignore', 2, 2])) process.exit(1);
await import('../../.scripts/ready.mjs');

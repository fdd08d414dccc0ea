// Packs and installs the working tree as an operator would get it, and never writes in the checkout.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const FREE_PORTS = ['login', 'world', 'http'].flatMap((port) => ['--set', `net.${port}_port=0`]);

/** npm's own settings stay, for its registry and cache. A git hook's variables would point git at the checkout. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(AUSHARD_|FORCE_COLOR|GIT_|NODE_PATH)/.test(name)),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** On Windows npm and npx are batch files. */
const optionsFor = (program: string, cwd: string) => ({
  cwd,
  env,
  shell: process.platform === 'win32' && program !== 'git',
});

function run(cwd: string, program: string, ...args: string[]) {
  const options = { ...optionsFor(program, cwd), encoding: 'utf8', timeout: 300_000 } as const;
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? ''}\n${stdout}${stderr}`);
  return stdout;
}

/** A new repository with one commit: the files as they are now, committed or not, less those that git ignores. */
function snapshot() {
  const repository = tempFolder();
  const git = (...args: string[]) => run(repository, 'git', ...args);
  git('init', '--quiet', '--template=');
  git(`--work-tree=${CHECKOUT}`, 'add', '--all');
  // It is not ignored when it is a link.
  git('rm', '--quiet', '--cached', '--force', '--ignore-unmatch', 'node_modules');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  git(...author, 'commit', '--quiet', '--no-verify', '--message=Snapshot');
  return repository;
}

export const gitUrl = () => `git+${pathToFileURL(snapshot()).href}`;

/** Packing builds, so it is done in a clone, which borrows the checkout's tools. */
export function packTarball() {
  const clone = tempFolder();
  run(clone, 'git', 'clone', '--quiet', snapshot(), '.');
  symlinkSync(join(CHECKOUT, 'node_modules'), join(clone, 'node_modules'), 'junction');
  run(clone, 'npm', 'pack', '--ignore-scripts=false');
  return join(clone, readdirSync(clone).find((name) => name.endsWith('.tgz')) as string);
}

/** `--no`, so that npx fails if the command is missing, and does not look for it in a registry. */
const NPX_ARGS = ['--no', '--', 'aushard'];

export function install(...installArgs: string[]) {
  const folder = join(tempFolder(), 'my shard');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', ...installArgs);
  return {
    folder,
    aushard: (...args: string[]) => run(folder, 'npx', ...NPX_ARGS, ...args),
    whileRunning: (args: string[], work) => whileRunning(folder, args, work),
  };
}

/** Gives the log, once the shard has been stopped as a service manager would. */
async function whileRunning(folder: string, args: string[], work: (ports, logs: any[]) => Promise<void>) {
  const npx = spawn('npx', [...NPX_ARGS, 'start', ...FREE_PORTS, ...args], {
    ...optionsFor('npx', folder),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(npx, 'close');
  const logs: any[] = [];
  createInterface(npx.stdout).on('line', (line) => logs.push(JSON.parse(line)));
  try {
    const { ports } = await eventually(() => {
      if (npx.exitCode !== null) throw new Error(`npx aushard start exited with ${npx.exitCode}`);
      return logs.find(({ msg }) => msg === 'ready');
    });
    await work(ports, logs);
  } finally {
    if (logs.length > 0 && npx.exitCode === null) process.kill(logs[0].pid, 'SIGTERM');
    else npx.kill();
    await closed;
  }
  return logs;
}

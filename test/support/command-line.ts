import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { tempFolder } from './folders.ts';
import { keptLogs } from './logs.ts';

/** The built command, which `npm test` brings up to date first. */
export const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
export const FREE_PORTS = ['--set', 'net.login_port=0', '--set', 'net.world_port=0', '--set', 'net.http_port=0'];

/** Without the developer's own settings, or the colours that uvu forces. A player who hangs up leaves at once. */
export const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(AUSHARD_|FORCE_COLOR)/.test(name))),
  AUSHARD_LIMITS_RECONNECT_SECONDS: '0',
  AUSHARD_METRICS_PORT: '0',
};

/**
 * Runs a command to its end. It must not block: a shard in this process may hold the store's write lock, which it
 * cannot release while its thread waits for a command that needs the lock.
 */
export function aushard(args: string[], { input = '', cwd = tempFolder() } = {}) {
  const options = { cwd, env: environment, timeout: 120_000 };
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, [MAIN, ...args], options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    // A command may exit without reading its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** What a command prints with `--json`. */
export const json = async (...args: string[]) => JSON.parse((await aushard([...args, '--json'])).stdout);

/** Polls for what another process will do, and gives the first truthy result. */
export async function eventually<Result>(check: () => Result, what: unknown = check): Promise<Awaited<Result>> {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await delay(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`waited 30 s for ${String(what)}`);
}

const running = new Set<ReturnType<typeof spawn>>();

/** For a test file's `after` hook, so that a failed test leaves no shard behind. */
export function killShards() {
  for (const child of running) child.kill('SIGKILL');
}

/** Starts a command that logs and keeps running. */
export function launch(args: string[]) {
  // A world with the default room for ground items takes longer to start.
  const env = { ...environment, AUSHARD_LIMITS_GROUND_ITEMS: '5000' };
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: tempFolder(), env });
  running.add(child);
  const exited = once(child, 'close').finally(() => running.delete(child));
  const { logs, slowTickLogs, keep } = keptLogs();
  const errors: string[] = [];
  const lines = createInterface(child.stdout).on('line', keep);
  createInterface(child.stderr).on('line', (line) => {
    errors.push(line);
    if (!/^error: |debugger|inspector/i.test(line)) console.error(line);
  });
  return {
    pid: child.pid,
    logs,
    slowTickLogs,
    /** The lines on stderr. */
    errors,
    exited: exited.then(([status]) => status),
    /** The line that says so. */
    ready: () =>
      new Promise<any>((resolve, reject) => {
        const look = (line) => line?.msg === 'ready' && resolve(line);
        logs.forEach(look);
        lines.on('line', () => look(logs.at(-1)));
        void exited.then(() => reject(new Error(`it exited before it was ready: ${errors.join('\n')}`)));
      }),
    /** Waits for the first line of the log that `isWanted`. */
    logged: (isWanted: (line: any) => boolean) => eventually(() => logs.find(isWanted), isWanted),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Gives the exit status. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

export const addressesOf = ({ login, http }) => ({
  address: `127.0.0.1:${login}`,
  site: `http://127.0.0.1:${http}`,
  webAddress: `ws://127.0.0.1:${http}/ws/login`,
});

/**
 * Starts a shard in its own process, on free loopback ports, and waits until it is ready. A gateway process doubles the
 * time to start, so there is one only if `args` ask for it.
 */
export async function startShardProcess(dataFolder: string, args: string[] = []) {
  const shard = launch(['start', '--data', dataFolder, ...FREE_PORTS, '--set', 'net.gateways=0', ...args]);
  const ports: { login: number; world: number; http: number } = (await shard.ready()).ports;
  return {
    ...shard,
    ...addressesOf(ports),
    ports,
    /** Printed only while there is no GM of level 3. */
    setupLink: shard.logs.find(({ url }) => url?.includes('/setup/'))?.url as string | undefined,
  };
}

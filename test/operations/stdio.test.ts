import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findNatsServer } from '../../src/links/nats/nats-server.ts';
import { aushard, environment, eventually, FREE_PORTS, json, MAIN } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { hasProgram, needs } from '../support/needs.ts';
import { play } from '../support/socket-player.ts';

const SETTINGS = [...FREE_PORTS, '--set=gm.money=0', '--set=auth.argon2_memory_kib=8'];
/** Prints on SIGUSR2 far more than a pipe, a terminal or the log's queue holds, as a script might. */
const NOISE = join(tempFolder(), 'noise.cjs');
writeFileSync(
  NOISE,
  `process.on('SIGUSR2', () => {
    for (let line = 0; line < 300; line++) for (const print of [console.log, console.error]) print('x'.repeat(65_536));
    require('node:fs').writeFileSync('printed', '');
  });`,
);
const IS_LINUX = process.platform === 'linux';
const onLinux = needs(test, IS_LINUX, 'Linux');

function run(program: string, args: string[], stdio?) {
  const cwd = tempFolder();
  const child = spawn(program, args, { cwd, env: environment, stdio, timeout: 60_000, killSignal: 'SIGKILL' });
  const output = { text: '' };
  child.stdout?.on('data', (chunk) => (output.text += chunk));
  const find = async (pattern: RegExp) => (await eventually(() => pattern.exec(output.text), pattern))[1];
  return { child, cwd, find, exited: once(child, 'exit').then(([status]) => status) };
}

/** It needs ticks, and is checked afterwards by `goldIn`. */
async function earnGold(pid: number, cwd: string, port: string) {
  process.kill(pid, 'SIGUSR2');
  await eventually(() => existsSync(join(cwd, 'printed')));
  const player = await play(`127.0.0.1:${port}`, 'earner');
  player.talk.say('/money 5');
  await player.until(() => player.model.self.gold === 5);
}

const goldIn = async (cwd: string) => (await json('db', 'check', '--data', join(cwd, 'data'))).gold;
const LOGIN_PORT = /"login":(\d+)/;

for (const [state, spoil] of [
  ['blocked', 'pause'],
  ['closed', 'destroy'],
]) {
  onLinux(`with stdout and stderr ${state}, a shard plays on, and SIGTERM saves and ends it`, async () => {
    const { child, cwd, find, exited } = run(process.execPath, ['-r', NOISE, MAIN, 'start', ...SETTINGS]);
    const port = await find(LOGIN_PORT);
    for (const stream of [child.stdout, child.stderr]) stream[spoil]();
    await earnGold(child.pid, cwd, port);
    child.kill();
    assert.equal([await exited, await goldIn(cwd)], [0, 5]);
  });
}

onLinux('a log that has lost lines says so', async () => {
  const { child, cwd, find, exited } = run(process.execPath, ['-r', NOISE, MAIN, 'start', ...SETTINGS]);
  await find(LOGIN_PORT);
  child.stderr.resume();
  child.kill('SIGUSR2');
  assert.ok(Number(await find(/"lines":(\d+),"msg":"log lines were dropped/)) > 0);
  child.kill();
  assert.equal([await exited, await goldIn(cwd)], [0, 0]);
});

needs(
  test,
  IS_LINUX && findNatsServer(),
  'nats-server on Linux',
)('SIGTERM ends a cluster up whose log is on a full disk', async () => {
  const full = openSync('/dev/full', 'w');
  const args = [MAIN, 'cluster', 'up', '--zones=1', '--spares=0', ...SETTINGS];
  const { child, cwd, exited } = run(process.execPath, args, ['ignore', full, full]);
  await eventually(() => existsSync(join(cwd, 'data/nats/connection.json')));
  await eventually(async () => (await aushard(['cluster', 'status'], { cwd })).status === 0);
  child.kill();
  assert.is(await exited, 0);
});

for (const ending of ['SIGTERM', 'a hang-up']) {
  needs(
    test,
    IS_LINUX && hasProgram('script'),
    'script on Linux',
  )(`on a terminal stopped with Ctrl-S, a shard plays on, and ${ending} saves and ends it`, async () => {
    const command = [process.execPath, '-r', NOISE, MAIN, 'start', ...SETTINGS].map((word) => `'${word}'`).join(' ');
    const shell = `trap '' HUP; ${command} & echo "pid $!."; wait $!; echo $? > status`;
    const { child, cwd, find } = run('script', ['-qfc', shell, '/dev/null']);
    const [pid, port] = [Number(await find(/pid (\d+)\./)), await find(LOGIN_PORT)];
    child.stdin.write('\x13');
    await earnGold(pid, cwd, port);
    if (ending !== 'SIGTERM') await (child.kill('SIGKILL') && once(child, 'exit'));
    process.kill(pid, ending === 'SIGTERM' ? ending : 'SIGHUP');
    const status = await eventually(() => existsSync(join(cwd, 'status')) && readFileSync(join(cwd, 'status'), 'utf8'));
    child.kill('SIGKILL');
    assert.equal([status, await goldIn(cwd)], ['0\n', 5]);
  });
}

test.run();

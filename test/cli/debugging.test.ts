import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, FREE_PORTS, killShards, launch } from '../support/command-line.ts';
import { attach, killRuns, run } from '../support/debugger.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play } from '../support/socket-player.ts';

test.after.each(killShards);
test.after.each(killRuns);

/** The types put its lines elsewhere in the bundle. The breakpoint is on line 10, and `debugger` on line 12. */
const GRUB = `import { defineBehaviour } from 'aushard';
interface Unused {
  field: number;
}
export default defineBehaviour({
  name: 'grub', monsters: [450],
  run({ events, look, act }) {
    for (const grub of events.engaged) {
      const name: string = look.name(grub);
      act.say(grub, 'I am ' + name); // break
    }
    if (events.died.length > 0) debugger;
  },
});`;

const GRUB_TEST = `import { test } from 'node:test';
import { createArena } from 'aushard/testing';
import grub from './grub.ts';
test('it dies', () => {
  const arena = createArena({ scripts: [grub] });
  const monster = arena.addMonster(450);
  arena.addPlayer().attack(monster);
  arena.until(() => !monster.isAlive);
  arena.step();
});`;

for (const [nodeArgs, args, success] of [
  [[], ['try', '--inspect=0', 'grub.ts'], /says "I am Furrow Grub"[^]*players won/],
  [[], ['test', '.', '--inspect-brk=0'], /pass 1\n.*fail 0/],
  [['--inspect-brk=0'], ['try', 'grub.ts'], /players won/],
  [['--inspect-brk=0'], ['test', '.'], /pass 1\n.*fail 0/],
] as const) {
  test(`node ${nodeArgs.join('')} aushard behaviour ${args.join(' ')} stops at a breakpoint and at debugger`, async () => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, 'grub.ts'), GRUB);
    writeFileSync(join(cwd, 'grub.test.ts'), GRUB_TEST);
    const { output, exited } = run(['behaviour', ...args], cwd, [...nodeArgs]);
    const client = await attach(() => output.stderr, join(cwd, 'grub.ts'));
    // Node's own pause on its first line, and ours once the scripts have loaded.
    for (let count = 0; count <= nodeArgs.length; count++) await (await client.paused()).resume();

    const atBreakpoint = await client.paused();
    assert.equal([atBreakpoint.line, await atBreakpoint.valueOf('name')], [10, 'Furrow Grub']);
    await atBreakpoint.resume();
    const atStatement = await client.paused();
    assert.is(atStatement.line, 12);
    await atStatement.resume();
    assert.is(await exited, 0);
    assert.match(output.stdout, success);
  });
}

const counter = (version: number) => `${'\n'.repeat(version)}import { defineSystem } from 'aushard';
export default defineSystem({
  name: 'counter', state: { heard: 0 },
  run({ state, act }) {
    globalThis.startedAt?.push(performance.now());
    if (!globalThis.startedAt || state.heard === ${version}) return;
    state.heard = ${version}; // break
    act.announce('version ${version} went on');
  },
});`;

for (const gateways of [[], ['--set', 'net.gateways=0']]) {
  test(`a shard ${gateways.length > 0 ? 'without' : 'with'} a gateway process stops at a breakpoint after a reload, and keeps its script, players and pace`, async () => {
    const folder = tempFolder();
    const file = join(folder, 'counter.ts');
    writeFileSync(file, counter(1));
    const limits = ['--set', 'behaviours.timeout_ms=100', '--set', 'limits.idle_seconds=2'];
    const shard = launch(['start', '--inspect-brk=0', '--behaviours', folder, ...FREE_PORTS, ...limits, ...gateways]);
    const client = await attach(() => shard.errors.join('\n'), file, { holdsScripts: true });
    const loaded = await client.paused();
    await loaded.valueOf('globalThis.startedAt = []');
    await loaded.resume();
    const first = await client.paused();
    assert.is(first.line, 8);
    await first.resume();

    const player = await play(`127.0.0.1:${(await shard.ready()).ports.login}`, 'Patient');
    const talking = setInterval(() => player.keepAlive(), 200).unref();
    writeFileSync(file, counter(2));
    const second = await client.paused();
    assert.equal([second.line, await second.valueOf('state.heard')], [9, 1]);
    // Real time, which is what the watchdog and the idle limit count. It is longer than both.
    await delay(2_500);
    const resumedAt = await second.valueOf('globalThis.startedAt = [], performance.now()');
    await second.resume();
    await hear(player, 'version 2 went on');

    // A slow machine can only make the fifth tick later. Making up for the pause would run it at once.
    const expression = 'new Promise((resolve) => setInterval(() => startedAt[4] && resolve(startedAt[4]), 20))';
    const { result } = await client.send('Runtime.evaluate', { expression, awaitPromise: true });
    assert.ok(result.value - resumedAt > 150, `${result.value - resumedAt} ms`);
    player.talk.say('still here');
    await hear(player, 'still here');
    clearInterval(talking);

    writeFileSync(file, counter(2).replace('// break', '').replace('globalThis', 'for (;;); globalThis'));
    await shard.logged((line) => JSON.stringify(line).includes('did not return within 100 ms'));
    await player.close();
    assert.is(await shard.stop(), 0);
  });
}

test('a taken port and a cluster role are refused, and a file after --inspect is not taken for a port', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cases: [string[], number, RegExp][] = [
    [
      ['start', '--inspect', `${(server.address() as any).port}`],
      1,
      /cannot listen for a debugger on port \d+ \(EADDRINUSE/,
    ],
    [['start', '--role', 'zone', '--inspect'], 2, /debug without --role/],
    [['behaviour', 'try', '--inspect', 'nothing.ts'], 1, /there is no file nothing\.ts/],
  ];
  const results = await Promise.all(cases.map(([args]) => aushard(args)));
  server.close();
  for (const [index, [, status, expected]] of cases.entries()) {
    assert.match(results[index].stderr, expected);
    assert.is(results[index].status, status);
  }
});

test.run();

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SlowTickWatch } from '../../src/deploy/slow-ticks.ts';
import { busiestPlace } from '../../src/roles/zone/busiest-place.ts';
import { Arena, at, distance, range } from '../support/arena.ts';
import { eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { SLUGGARD, SLUGGARD_MS } from '../support/sluggard.ts';
import { play } from '../support/socket-player.ts';
import { PASSWORD } from '../support/stepped-shard.ts';

test.after.each(killShards);

/** A watch on a stepped world, which is told how long each tick took. */
function watched() {
  const arena = new Arena();
  const logs: any[] = [];
  const watch = new SlowTickWatch(arena.world, pino({}, { write: (line) => logs.push(JSON.parse(line)) }));
  function tick(...totalsMs: number[]) {
    for (const totalMs of totalsMs) {
      arena.step();
      const sections = new Map(Object.entries({ movement: 1, expiry: 0.01, combat: totalMs - 1 }));
      watch.add({ totalMs, sections, work: new Map([['combat', 7]]), players: 3 } as any);
    }
  }
  const idle = (ms: number) => tick(...range(ms / 50).map(() => 2));
  return { arena, logs, watch, tick, idle };
}

test('a tick over budget is logged with its systems, slowest first, but not in the first second', () => {
  const { arena, logs, watch, tick, idle } = watched();
  tick(400);
  idle(1_000);
  tick(50, 80, 2);
  watch.stop();
  assert.equal(
    logs.map(({ level, msg, tick, tickMs, budgetMs, players }) => [level, msg, tick, tickMs, budgetMs, players]),
    [[40, 'slow tick', arena.world.tick - 1, 80, 50, 3]],
  );
  assert.equal(logs[0].systems, [
    { name: 'combat', ms: 79, work: 7 },
    { name: 'movement', ms: 1, work: 0 },
  ]);
});

test('the log has one line in ten seconds, with the slowest and the count, and the rest at the stop', () => {
  const { logs, watch, tick, idle } = watched();
  const lines = () => logs.map(({ tickMs, slowTicks }) => `${tickMs} ms of ${slowTicks}`);
  idle(1_000);
  tick(60, 70, 90, 80);
  idle(9_000);
  assert.equal(lines(), ['60 ms of 1']);
  idle(1_000);
  assert.equal(lines(), ['60 ms of 1', '90 ms of 3']);
  tick(55);
  watch.stop();
  assert.equal(lines(), ['60 ms of 1', '90 ms of 3', '55 ms of 1']);
});

test('the latest 50 are kept, newest first, and the slowest for good', () => {
  const { watch, tick, idle } = watched();
  idle(1_000);
  tick(900, ...range(60).map((index) => 100 + index));
  watch.stop();
  assert.equal([watch.count, watch.slowest.tickMs], [61, 900]);
  assert.equal(
    watch.latest.map(({ tickMs }) => tickMs),
    range(50).map((index) => 159 - index),
  );
});

test('a garbage collection is charged to the tick that it fell in', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { watch, tick, idle } = watched();
  idle(1_000);
  collect();
  tick(80);
  await nextTurn();
  await nextTurn();
  watch.stop();
  assert.ok(watch.slowest.gcMs > 0);
});

test('the busiest place is where most players are, unless more is happening elsewhere', () => {
  const arena = new Arena();
  assert.is(busiestPlace(arena.world), undefined);
  const [square, camp] = [at(0), at(60_000)];
  for (const _ of range(3)) arena.join(square);
  const campers = range(2).map(() => arena.join(camp));
  arena.wait(1_000);
  const quiet = busiestPlace(arena.world);
  assert.equal([distance(quiet, square) < 1, quiet.players, quiet.news], [true, 3, 0]);

  for (const camper of campers) camper.send({ kind: 'chat', text: 'hello' });
  arena.step();
  const noisy = busiestPlace(arena.world);
  assert.equal([distance(noisy, camp) < 1, noisy.players, noisy.news], [true, 2, 4]);
});

test('a live shard logs a slow tick, names its script to GMs of level 3 alone, and writes a profile', async () => {
  const [scripts, profile] = [tempFolder(), join(tempFolder(), 'shard.cpuprofile')];
  writeFileSync(join(scripts, 'sluggard.ts'), SLUGGARD);
  const args = ['--behaviours', scripts, '--profile', profile, '--set', 'behaviours.timeout_ms=60000'];
  const shard = await startShardProcess(tempFolder(), args);
  async function cookieFrom(url: string, username: string) {
    const body = new URLSearchParams({ username, password: PASSWORD, confirm: PASSWORD });
    return (await fetch(url, { method: 'POST', body, redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  }
  const ask = (cookie: string) => fetch(`${shard.site}/console/api/slow-ticks`, { headers: { cookie } });
  const [gm, visitor] = [await cookieFrom(shard.setupLink, 'Admin'), await cookieFrom(`${shard.site}/signup`, 'Ann')];
  assert.equal([(await ask('')).status, (await ask(visitor)).status], [401, 403]);

  await play(shard.address, 'Ann');
  const isSluggards = ({ systems }) => systems.some(({ name, ms }) => name === 'sluggard' && ms >= SLUGGARD_MS);
  const report = await eventually(async () => ((await (await ask(gm)).json()) as any).latest.find(isSluggards));
  assert.equal([report.players, report.busiest.players], [1, 1]);
  assert.ok(report.tickMs >= SLUGGARD_MS && report.busiest.monsters > 0 && report.gcMs >= 0);

  await shard.stop();
  assert.ok(shard.slowTickLogs.some(({ systems }) => systems.length > 0));
  const { nodes, samples } = JSON.parse(readFileSync(profile, 'utf8'));
  assert.ok(samples.length > 0 && nodes.some(({ callFrame }) => callFrame.functionName === 'dawdle'));
});

test.run();

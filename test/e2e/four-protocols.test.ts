import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clipsAt, destinationsOf } from '../support/clips.ts';
import { consoleOf } from '../support/cluster.ts';
import { json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm } from '../support/socket-player.ts';
import { allSee, gatherVisitors, isNear, OTHER_PORTS } from '../support/visitors.ts';

const VILLAGE = { x: -475_955, z: -66_219 };
const SETTINGS = [...OTHER_PORTS, 'auth.argon2_memory_kib=8', 'net.gateways=1', 'behaviours.timeout_ms=60000'];

test.after(killShards);

test('clients of four protocols see each other move, talk and leave, and a clip holds the same scene', async () => {
  const [data, recording] = [tempFolder(), join(tempFolder(), 'village.rec')];
  await createGm(data, 'Keeper');
  const shard = await startShardProcess(data, ['--record', recording, ...SETTINGS.flatMap((pair) => ['--set', pair])]);
  const clips = clipsAt((await consoleOf(shard, 'Keeper')).request);
  const clip = await clips.ofPlace(VILLAGE);
  const visitors = await gatherVisitors(shard.ports);
  const names = visitors.map(({ name }) => name);

  // Two legs each, with a corner, and no two alike.
  const routes = visitors.map(({ name, sees }, index) => {
    const { x, z } = sees(name);
    const corner = { x: x + 150 + 50 * index, z };
    return [corner, { x: corner.x, z: z - 300 + 40 * index }];
  });
  for (const leg of [0, 1]) {
    for (const [index, visitor] of visitors.entries()) visitor.goTo(routes[index][leg]);
    await allSee(visitors, ({ name: own, sees }) =>
      names.every((name, index) => name === own || isNear(sees(name), routes[index][leg])),
    );
  }

  const said = [];
  for (const speaker of visitors) {
    const listeners = visitors.filter((visitor) => visitor !== speaker);
    speaker.say(`well met, from ${speaker.name}`);
    said.push(`${speaker.name}: well met, from ${speaker.name}`);
    await allSee(listeners, ({ lines }) => lines().includes(said.at(-1)));
  }
  for (const { name, lines } of visitors) {
    const ofOthers = (line: string) => !line.startsWith(name);
    assert.equal(lines().filter(ofOthers), said.filter(ofOthers), name);
  }

  // Each leaves in front of all the others, and comes back.
  for (const [index, leaver] of visitors.entries()) {
    await leaver.close();
    await allSee(visitors.toSpliced(index, 1), ({ sees }) => !sees(leaver.name));
    visitors[index] = await leaver.comeBack();
    await allSee(visitors, ({ sees }) => names.every(sees));
  }

  const { paths, lines, departures } = await clips.finish(clip);
  for (const [index, name] of names.entries()) {
    const [filmed, route] = [destinationsOf(paths.get(name)), routes[index]];
    assert.ok(filmed.length === 2 && route.every((spot, leg) => isNear(filmed[leg], spot)), `${name}'s path`);
    assert.ok(isNear(paths.get(name).at(-1), route[1]), `where ${name} ends`);
  }
  const ofPlayers = (list) => list.filter(({ role }) => role === 'player');
  assert.equal(
    ofPlayers(lines).map(({ name, text }) => `${name}: ${text}`),
    said,
  );
  assert.equal(
    ofPlayers(departures).map(({ name }) => name),
    names,
  );

  assert.is(await shard.stop(), 0);
  await Promise.all(visitors.map(({ close }) => close()));
  const { matches, isWhole } = await json('replay', recording);
  assert.equal([matches, isWhole], [true, true]);
});

test.run();

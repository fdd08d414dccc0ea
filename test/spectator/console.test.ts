import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { distance } from '../support/arena.ts';
import { clipInFolder, clipsOf, destinationsOf } from '../support/clips.ts';
import { json } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play } from '../support/socket-player.ts';
import { outcomeOf, webShard } from '../support/web-shard.ts';

let shard: Awaited<ReturnType<typeof webShard>>;
let cookie: string;
let clips: Awaited<ReturnType<typeof clipsOf>>;

test.before(async () => {
  shard = await webShard();
  cookie = await shard.setUpGm();
  clips = await clipsOf(shard, cookie);
});
test.after(() => shard.stop());

test('a clip of real clients has the paths and lines that they saw, and inspect reads its files', async () => {
  const [ann, bob] = await Promise.all([play(shard.address, 'Ann'), play(shard.address, 'Bob')]);
  try {
    const annToBob = await bob.until(() => bob.model.characters.get(ann.model.cid));
    const start = bob.model.positionOf(annToBob);
    const id = await clips.ofPlace(start);
    const goals = [
      { ...start, x: start.x + 200 },
      { ...start, z: start.z - 3_000 },
    ];
    const seen = [];
    for (const goal of goals) {
      ann.moveTo(goal);
      seen.push(await bob.until(() => distance(annToBob.lastMove.to, goal) < 1 && annToBob.lastMove.to));
    }
    ann.talk.say('café <b>');
    await hear(bob, 'café');
    bob.talk.whisper('Ann', 'secret');
    bob.talk.shout('farewell');
    await hear(ann, 'farewell');
    await ann.close();
    await bob.until(() => !bob.model.characters.has(ann.model.cid));

    const { paths, lines, departures } = await clips.finish(id);
    const recorded = [paths.get('Ann')[0], ...destinationsOf(paths.get('Ann'))];
    assert.equal(
      recorded.map((point, index) => distance(point, [start, ...seen][index]) < 1.5),
      [true, true, true],
    );
    assert.equal(
      lines.map(({ name, text }) => `${name}: ${text}`),
      ['Ann: café <b>', 'Bob: farewell'],
    );
    assert.is(departures.at(-1).name, 'Ann');

    const blocks = await json(
      'inspect',
      '--protocol',
      'spectator',
      join(shard.dataFolder, `clips/${id}/chunk-0001.bin`),
    );
    assert.equal(
      blocks.filter(({ name }) => name === 'chat').map(({ fields }) => fields.text),
      ['café <b>', 'farewell'],
    );
  } finally {
    await Promise.all([ann.close(), bob.close()]);
  }
});

test('a download is a tar file of the folder, and is cut off if a file has gone', async () => {
  const id = await clips.ofPlace({ x: -475_955, z: -66_219 });
  await clips.finish(id);
  const response = await shard.request(`/console/api/clips/${id}/download`, { cookie });
  assert.is(response.headers.get('content-disposition'), `attachment; filename="clip-${id}.tar"`);
  const cwd = tempFolder();
  execFileSync('tar', ['-xf', '-'], { cwd, input: Buffer.from(await response.arrayBuffer()) });
  const unpacked = await clipInFolder(join(cwd, `clip-${id}`));
  assert.ok(unpacked.segments[0].bytes.length > 50);
  assert.equal(unpacked, await clipInFolder(join(shard.dataFolder, `clips/${id}`)));

  rmSync(join(shard.dataFolder, `clips/${id}/keyframe-0001.bin`));
  assert.is(await outcomeOf(shard.request(`/console/api/clips/${id}/download`, { cookie })).catch(() => 'cut'), 'cut');
});

test("only a GM of level 3 reads clips, and only a clip's own files", async () => {
  const id = await clips.ofPlace({ x: 0, z: 0 });
  await clips.finish(id);
  const outcomes = (routes: string[], as?: string) =>
    Promise.all(routes.map((route) => outcomeOf(shard.request(`/console/api/clips${route}`, { cookie: as }))));
  const routes = ['', `/${id}/download`, `/${id}/files/clip.json`, `/${id}/files/keyframe-0001.bin`];
  assert.equal(await outcomes(routes), [401, 401, 401, 401]);
  assert.equal(await outcomes(routes, await shard.signUp('alice')), [403, 403, 403, 403]);
  assert.equal(await outcomes(routes, cookie), [200, 200, 200, 200]);
  const strays = ['/99/download', '/x/download', `/${id}/files/..%2Flast-id`, `/${id}/files/chunk-0009.bin`];
  assert.equal(await outcomes(strays, cookie), [404, 404, 404, 404]);
});

test.run();

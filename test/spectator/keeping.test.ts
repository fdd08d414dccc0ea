import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Playback } from '../../src/client/spectator/playback.ts';
import { transcribe } from '../../src/client/spectator/transcript.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { ClipService } from '../../src/roles/realm/clips/clip-service.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { clipInFolder } from '../support/clips.ts';
import { eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { steppedShard, withShard } from '../support/stepped-shard.ts';

const folderOf = ({ dataFolder }, id: number) => join(dataFolder, 'clips', `${id}`);
const textsOf = (clip) => transcribe(clip).lines.map(({ text }) => text);
const rowWhen = (clipService: ClipService, id: number, isSo) =>
  eventually(async () => (await clipService.list()).find((row) => row.id === id && isSo(row)));

/** Gives a function that runs a command as a GM in the world, and waits for the disk. */
async function gmIn(shard, name = 'Gm') {
  const player = await shard.joinAsGm(name);
  const command = async (line: string) =>
    (await shard.realm.playerCommand({ playerId: player.model.cid, line })).join(' ');
  return Object.assign(command, { player });
}

test(
  'commands start, list, stop and delete clips within the limits, and each is logged',
  withShard(
    async (shard) => {
      const gm = await gmIn(shard);
      assert.not(existsSync(join(shard.dataFolder, 'clips')) || shard.tick().sections.has('clips'));
      const exchanges = [
        ['/clip Nobody', 'Nobody is not online.'],
        ['/clip Gm 3', 'A clip can last 2 min, as clips.most_minutes says.'],
        ['/clip_here 1 30001', 'Usage: /clip_here [minutes: 1-240] [radius: 100-30000]'],
        ['/clip gm', 'Clip 1 of Gm is running, for 2 min at most.'],
        ['/clip_here 1', 'Clip 2 of -475955, -66219 is running, for 1 min at most.'],
        ['/clip_at 1 500 0,0', 'No camera is free, as clips.cameras is 2.'],
        ['/clip_delete 2', 'Clip 2 is running. Stop it first.'],
        ['/clip_stop 2', 'Clip 2 is stopped.'],
        ['/clip_stop 2', 'Clip 2 is not running.'],
        ['/clips', 'Clips: 2. 2: -475955, -66219 (stopped) 1: Gm (running)'],
        ['/clip_delete 2', 'Clip 2 is deleted.'],
        ['/clip_delete 2', 'There is no clip 2.'],
      ];
      for (const [line, reply] of exchanges) assert.is(await gm(line), reply);
      assert.not(existsSync(folderOf(shard, 2)));
      assert.ok(shard.tick().sections.has('clips'));
      assert.equal(
        shard.logs.filter(({ msg }) => msg.startsWith('GM command')).map(({ account, command }) => [account, command]),
        exchanges.map(([line]) => ['Gm-account', line]),
      );
      await changeAccount(shard.store, 'Gm-account', { gmLevel: 1 });
      assert.is(await gm('/clip Gm'), '/clip needs GM level 2.');
    },
    { 'clips.cameras': 2, 'clips.most_minutes': 2 },
  ),
);

test(
  'a clip waits for a player who logs out, and ends when its time is up',
  withShard(
    async (shard) => {
      const [gm, first] = [await gmIn(shard), await shard.join('Ann')];
      await gm('/clip Ann 1');
      await gm('/clip Gm 1');
      await first.type('before');
      await first.close();
      await shard.step(1_000);
      assert.match(await gm('/clips'), '1: Ann (waiting)');
      await gm.player.type('meanwhile');
      const second = await shard.join('Ann');
      await shard.step(300);
      await second.type('after');
      await second.close();
      await shard.step(60_000);

      for (const id of [1, 2]) await rowWhen(shard.realm.clips, id, ({ ending }) => ending === 'time');
      const clip = await clipInFolder(folderOf(shard, 1));
      assert.equal(textsOf(clip), ['before', 'after']);
      const playback = new Playback(clip);
      const isAnnThereAt = (ms: number) => {
        playback.playTo(ms);
        return playback.figures().some(({ name }) => name === 'Ann');
      };
      assert.equal([0, 1_000, transcribe(clip).lines[1].atMs].map(isAnnThereAt), [true, false, true]);
      assert.is((await clipInFolder(folderOf(shard, 2))).durationMs, 60_000);
    },
    { 'limits.idle_seconds': 600 },
  ),
);

test(
  'a monster that is dismissed leaves a clip without dying',
  withShard(async (shard) => {
    const gm = await gmIn(shard);
    await gm('/clip Gm 1 700');
    for (const line of ['/spawn 450', '/despawn']) await gm.player.type(line);
    await gm('/clip_stop 1');
    const { deaths, departures } = transcribe(await clipInFolder(folderOf(shard, 1)));
    assert.equal([deaths, departures.map(({ name }) => name)], [[], ['Furrow Grub']]);
  }),
);

test('a crash loses only the open chunk, a shutdown loses nothing, and no number is used twice', async () => {
  const [shard, crashed] = [await steppedShard(), tempFolder()];
  try {
    const gm = await gmIn(shard);
    for (const line of ['/clip Gm', '/clip Gm', '/clip_stop 2', '/clip_delete 2']) await gm(line);
    await gm.player.type('early');
    await shard.step(30_000);
    await gm.player.type('late');
    await rowWhen(shard.realm.clips, 1, ({ durationMs }) => durationMs === 30_000);
    cpSync(join(shard.dataFolder, 'clips'), join(crashed, 'clips'), { recursive: true });
  } finally {
    await shard.stop();
  }
  const whole = await clipInFolder(folderOf(shard, 1));
  assert.equal([whole.header.ending, textsOf(whole)], ['shutdown', ['early', 'late']]);

  appendFileSync(join(crashed, 'clips/1/segments.jsonl'), '{"file":"chunk-00');
  await withShard(
    async (next) => {
      const gm = await gmIn(next);
      assert.is(await gm('/clips'), 'Clips: 1. 1: Gm (cut short by a crash)');
      assert.equal(textsOf(await clipInFolder(folderOf(next, 1))), ['early']);
      assert.match(await gm('/clip Gm'), 'Clip 3 ');
    },
    {},
    { dataFolder: crashed },
  )();
});

test(
  'a disk that refuses ends the clip, and the game goes on',
  withShard(async (shard) => {
    const gm = await gmIn(shard);
    writeFileSync(join(shard.dataFolder, 'clips'), '');
    assert.match(await gm('/clip Gm'), 'The clip cannot be written: E');
    rmSync(join(shard.dataFolder, 'clips'));
    await gm('/clip Gm');
    mkdirSync(join(folderOf(shard, 1), 'chunk-0001.bin'));
    await shard.step(30_000);
    await rowWhen(shard.realm.clips, 1, ({ ending }) => ending === 'disk');
    assert.equal(
      shard.warnings().map(({ msg }) => msg),
      ['a clip cannot be written', 'clip ended'],
    );
    assert.is(shard.tick().work.get('clips'), 0);
    assert.is((await clipInFolder(folderOf(shard, 1))).segments.length, 1);
    assert.equal(await gm.player.type('/GetExp'), ['The exp rate is 1.']);
  }),
);

/** A realm's clips, with cameras that send what the test says. */
function studioWith(given = {}, dataFolder = tempFolder()) {
  const state = { jobs: [], isLost: false, isReachable: true, nowMs: 0 };
  const start = async (job) =>
    state.isReachable ? state.jobs.push(job) && { stop: async () => {}, isLost: () => state.isLost } : undefined;
  const log = { info() {}, warn() {} };
  const options = { dataFolder, log, settings: resolveSettings(given), cameras: { start }, clock: () => state.nowMs };
  const clipService = new ClipService(options);
  const facts = { kind: 'keyframe', startMs: 0, endMs: 0, centre: { x: 0, z: 0 }, scale: 2, names: {} };
  return {
    state,
    clipService,
    dataFolder,
    begin: () => clipService.start({ subject: { kind: 'place', x: 0, z: 0 }, radius: 500, minutes: 1, by: 'gm' }),
    send: (size: number, { id } = state.jobs.at(-1)) =>
      clipService.accept({ jobId: id, isCrowded: false, segments: [{ ...facts, bytes: new Uint8Array(size) }] }),
  };
}

const refusalOf = (starting: Promise<number>) => starting.then(String, ({ message }) => message);

test('the clips never outgrow clips.most_mb, and deleting one makes room', async () => {
  const { clipService, begin, send } = studioWith({ 'clips.most_mb': 1 });
  await begin();
  assert.equal([send(500_000), send(500_000), send(500_000), send(1)], [true, true, false, false]);
  const { bytes } = await rowWhen(clipService, 1, ({ ending }) => ending === 'quota');
  assert.ok(bytes > 1_000_000 && bytes < 2 ** 20);
  assert.match(await refusalOf(begin()), 'fill clips.most_mb');
  await clipService.delete(1);
  assert.is(await begin(), 2);
  await clipService.close();
});

test('one clip has a largest size, and so has what waits for the disk', async () => {
  for (const [megabytes, ending] of [
    [64, 'size'],
    [32, 'disk'],
  ] as const) {
    const { clipService, begin, send } = studioWith();
    await begin();
    assert.not(send(megabytes * 2 ** 20));
    assert.is((await rowWhen(clipService, 1, (row) => row.ending)).ending, ending);
  }
});

test('a clip ends with its 2,000th segment', async () => {
  const { clipService, begin, send } = studioWith();
  await begin();
  const accepted = range(2_001).map(() => send(1));
  assert.is(accepted.indexOf(false), 2_000);
  assert.is((await rowWhen(clipService, 1, (row) => row.ending)).ending, 'size');
});

test('a clip whose zone is lost gets another camera, and the old one is not listened to', async () => {
  const { state, clipService, begin, send } = studioWith();
  state.isReachable = false;
  assert.match(await refusalOf(begin()), 'No camera can reach 0, 0');
  assert.equal(await clipService.list(), []);
  state.isReachable = true;
  await begin();
  send(1);
  state.isLost = true;
  clipService.advance();
  Object.assign(state, { isLost: false, nowMs: 7_000 });
  clipService.advance();
  assert.equal([state.jobs[1].startMs, send(1, state.jobs[0]), send(1)], [7_000, false, true]);
  await clipService.close();
});

test('damaged clips are listed, count towards the most that are kept, and can be deleted', async () => {
  const { clipService, begin, dataFolder } = studioWith();
  for (let id = 1; id <= 500; id++) mkdirSync(join(dataFolder, 'clips', `${id}`), { recursive: true });
  assert.is((await clipService.list())[0].ending, 'damaged');
  assert.match(await refusalOf(begin()), '500 clips are kept');
  await clipService.delete(7);
  assert.is(await begin(), 501);
  await clipService.close();
  assert.is(JSON.parse(readFileSync(join(dataFolder, 'clips/501/clip.json'), 'utf8')).ending, 'shutdown');
});

test.run();

import { chmodSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { readRecording } from '../../src/replay/reader.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { aushard, eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { nearestMonster } from '../support/hunting.ts';
import { createGm, hear, play } from '../support/socket-player.ts';
import { PASSWORD } from '../support/stepped-shard.ts';

const test = suite('record and replay');
test.after.each(killShards);

const GRUB = 450;
/** A script that times out on a busy machine would not replay. */
const PATIENT = ['--set', 'behaviours.timeout_ms=60000'];
const TOKEN = 'the-metrics-token';
const GUILD_SECRET = 'tallow-wick';

/** It changes its monsters, so a replay without either of its editions goes another way. */
const caller = (word: string, damage: number) => `import { defineBehaviour } from 'aushard';
export default defineBehaviour({
  name: 'caller', monsters: [${GRUB}],
  run({ events, act }) {
    for (const grub of events.engaged) {
      act.shout(grub, '${word}');
      act.boost(grub, { damage: ${damage} });
    }
  },
});`;

/** The world's own grubs live further from the village. */
function placedGrub(player) {
  const grub = nearestMonster(player, GRUB);
  return grub && groundDistance(grub.lastMove.to, player.model.self.lastMove.to) < 1_200 ? grub : undefined;
}

async function replay(file: string, ...args: string[]) {
  const { status, stdout, stderr } = await aushard(['replay', file, '--json', ...args]);
  return { status, stderr, report: stdout && JSON.parse(stdout), error: /^error: .*\n$/m.exec(stderr)?.[0] };
}

function fileOf(bytes: Uint8Array | string) {
  const file = join(tempFolder(), 'copy.rec');
  writeFileSync(file, bytes);
  return file;
}

/** The first test makes it for the others, because uvu passes a suite whose `before` hook throws. */
const evening = { file: '', bytes: Buffer.alloc(0), logged: undefined as any };

test('an evening of fights, chat, GM commands, a takeover in combat and an edit is recorded, over threads and WebSocket', async () => {
  const [data, scripts] = [tempFolder(), tempFolder()];
  const file = join(tempFolder(), 'evening.rec');
  writeFileSync(join(scripts, 'caller.ts'), caller('first edition', 2));
  await createGm(data, 'Hero');
  const settings = [`metrics.token=${TOKEN}`, 'net.gateways=2', 'world.seed=1'].flatMap((pair) => ['--set', pair]);
  const shard = await startShardProcess(data, ['--record', file, '--behaviours', scripts, ...settings, ...PATIENT]);
  const hero = await play(shard.address, 'Hero');
  const friend = await play(shard.webAddress, 'Friend');
  hero.talk.whisper('Friend', 'between us');
  await hear(friend, 'between us');
  hero.guild.create('Lanterns', GUILD_SECRET);
  hero.guild.disband(GUILD_SECRET);
  hero.talk.say('/level 20');
  await hero.until(() => hero.model.self.level === 20);

  hero.talk.say(`/spawn ${GRUB}`);
  const { cid } = await friend.until(() => placedGrub(friend));
  friend.attack(cid);
  await hear(hero, 'first edition');
  hero.attack(cid);
  await hero.until(() => hero.model.self.exp > 0);
  writeFileSync(join(scripts, 'caller.ts'), caller('second edition', 3));
  await eventually(() => shard.logs.filter(({ msg }) => msg === 'script file loaded').length > 1);

  await friend.close();
  const back = await play(shard.address, 'Friend', { bits: 32 });
  back.guild.disband(GUILD_SECRET);
  hero.talk.say(`/spawn ${GRUB}`);
  back.attack((await back.until(() => placedGrub(back))).cid);
  await hear(back, 'second edition');
  hero.talk.say('/move 1000,1000');
  await hear(hero, 'is at');

  await shard.stop();
  rmSync(scripts, { recursive: true });
  Object.assign(evening, { file, bytes: readFileSync(file), logged: shard.logs.find(({ msg }) => msg === 'recorded') });
  assert.ok(evening.logged.ticks > 0);
});

test('it replays to the same state, though its script has been deleted', async () => {
  const { status, report, stderr } = await replay(evening.file);
  assert.is(status, 0, stderr);
  const { ticks, stateHash, matches, isWhole, players } = report;
  assert.equal(
    { ticks, stateHash, matches, isWhole, players },
    { ticks: evening.logged.ticks, stateHash: evening.logged.stateHash, matches: true, isWhole: true, players: 2 },
  );
  assert.ok(report.kills > 0 && report.bytesPerPlayerSecond > 0);
  assert.ok(report.systems.caller.p99 >= report.systems.caller.p50);
});

test("the file holds what was said and the scripts' source, but no password, hash or token", () => {
  // Whispers and source can be found in it, so it is not compressed, and a search means something.
  for (const kept of ['between us', 'first edition', 'second edition']) assert.ok(evening.bytes.includes(kept), kept);
  for (const secret of [PASSWORD, GUILD_SECRET, '$argon2', TOKEN])
    assert.not.ok(evening.bytes.includes(secret), secret);
  if (process.platform !== 'win32') assert.is(statSync(evening.file).mode & 0o777, 0o600);
});

test('a changed setting stops the replay where the world differs, unless --no-verify', async () => {
  const stopped = await replay(evening.file, '--set', 'rates.exp=50');
  assert.equal([stopped.status, stopped.report.matches, stopped.report.isWhole], [1, false, false]);
  assert.match(stopped.error, `differs after tick ${stopped.report.ticks}: `);
  const { status, report } = await replay(evening.file, '--set', 'rates.exp=50', '--no-verify');
  assert.equal(
    [status, report.matches, report.ticks, report.differsAfterTick],
    [0, false, evening.logged.ticks, stopped.report.ticks],
  );
});

test('a changed table is named, and --no-verify plays on with it', async () => {
  const content = tempFolder();
  cpSync(STARTER_CONTENT, content, { recursive: true });
  const table = join(content, 'levelupexp.ini');
  writeFileSync(table, readFileSync(table, 'utf8').replace(/^2\t30/m, '2\t31'));
  const refused = await replay(evening.file, '--content', content);
  assert.equal([refused.status, refused.report], [1, '']);
  assert.match(refused.error, /the starter world: levelupexp; .*--no-verify/);
  const { status, report, stderr } = await replay(evening.file, '--content', content, '--no-verify');
  assert.equal([status, report.ticks], [0, evening.logged.ticks]);
  assert.match(stderr, /differ from the recorded ones: levelupexp\n/);
});

test('what is not a recording, or is damaged, is refused in one line', async () => {
  const damaged = Buffer.from(evening.bytes);
  damaged[damaged.indexOf('between us')] ^= 1;
  for (const [file, error] of [
    [fileOf('a shopping list'), /is not a recording/],
    [fileOf(evening.bytes.subarray(0, 100)), /cut off before its first tick/],
    [fileOf(damaged), /is damaged at byte \d+/],
  ] as const) {
    const { status, report, stderr } = await replay(file);
    assert.equal([status, report], [1, '']);
    assert.match(stderr.replace(/^replaying.*\n/, ''), new RegExp(`^error: .*${error.source}.*\n$`));
  }
  assert.throws(() => [...readRecording(fileOf('aushard recording 2\n'))], /has format 2.*upgrade/);
  assert.throws(() => [...readRecording(tempFolder())], /is not a file|cannot read/);
  assert.throws(() => [...readRecording(join(tempFolder(), 'absent'))], /cannot read .*ENOENT/);
});

/** Where each block begins, and the last one ends, by the format in docs/replay.md. */
function edgesOf(bytes: Buffer) {
  const edges = [bytes.indexOf('\n') + 1];
  while (edges.at(-1) < bytes.length) edges.push(edges.at(-1) + 12 + bytes.readUint32LE(edges.at(-1)));
  return edges;
}

const ticksIn = (bytes: Uint8Array) => [...readRecording(fileOf(bytes))].filter(({ kind }) => kind === 'tick').length;

/** Every byte of two ticks in the middle and of the ending, and a spread of the others. */
function placesIn(bytes: Buffer) {
  const edges = edgesOf(bytes);
  const from = (start: number, end: number, step = 1) =>
    Array.from({ length: Math.ceil((end - start) / step) }, (_, index) => start + index * step);
  const quiet = edges.findIndex((edge, index) => index > 10 && edges[index + 2] - edge < 50);
  return [
    ...from(edges[quiet], edges[quiet + 2]),
    ...from(bytes.length - 60, bytes.length),
    ...from(edges[0], bytes.length, Math.ceil(bytes.length / 60)),
  ];
}

test('cut off at any length, with or without the zeros of a power cut, it gives every whole tick', () => {
  const { bytes } = evening;
  const tickEnds = edgesOf(bytes).slice(2, -1);
  for (const length of placesIn(bytes)) {
    const padded = Buffer.concat([bytes.subarray(0, length)], bytes.length + 100);
    const firstLost = length + bytes.subarray(length).findIndex((byte) => byte !== 0);
    assert.is(ticksIn(bytes.subarray(0, length)), tickEnds.filter((end) => end <= length).length, `cut at ${length}`);
    assert.is(ticksIn(padded), tickEnds.filter((end) => end <= firstLost).length, `zeros from ${length}`);
  }
});

test('a changed byte, or a hole of zeros, is damage at the start of its block and never passes for an ending', () => {
  const { bytes } = evening;
  const edges = edgesOf(bytes);
  for (const place of placesIn(bytes)) {
    const changed = Buffer.from(bytes);
    changed[place] ^= 0x10;
    const start = edges.findLast((edge) => edge <= place);
    assert.throws(() => ticksIn(changed), new RegExp(`damaged at byte ${start};`), `changed at ${place}`);
  }
  for (const offset of [0, 12]) {
    const holed = Buffer.from(bytes).fill(0, edges[10] + offset, edges[13]);
    assert.throws(() => ticksIn(holed), new RegExp(`damaged at byte ${edges[10]};`), `a hole from ${offset}`);
  }
});

test('a killed shard replays up to its end, and a restart keeps that file', async () => {
  const [data, file] = [tempFolder(), fileOf('')];
  chmodSync(file, 0o644);
  const shard = await startShardProcess(data, ['--record', file, ...PATIENT]);
  const player = await play(shard.address, 'Last');
  player.talk.say('last words');
  await hear(player, 'last words');
  await shard.stop('SIGKILL');
  const evidence = readFileSync(file);
  assert.ok(evidence.includes('last words'));
  if (process.platform !== 'win32') assert.is(statSync(file).mode & 0o777, 0o600);

  writeFileSync(`${file}.1`, 'older still');
  await (await startShardProcess(data, ['--record', file])).stop();
  assert.equal([readFileSync(`${file}.1`, 'utf8'), readFileSync(`${file}.2`).equals(evidence)], ['older still', true]);
  const { status, stdout } = await aushard(['replay', `${file}.2`]);
  assert.is(status, 0);
  assert.match(stdout, /matches up to where it was cut off/);
});

test('at limits.recording_mb the recording ends, and the shard goes on', async () => {
  const [scripts, file] = [tempFolder(), fileOf('')];
  const args = ['--record', file, '--behaviours', scripts, '--set', 'limits.recording_mb=1', ...PATIENT];
  const shard = await startShardProcess(tempFolder(), args);
  const player = await play(shard.address, 'Stayer');
  writeFileSync(join(scripts, 'long.ts'), caller('x'.repeat(2 ** 20), 1));
  assert.match((await shard.logged(({ msg }) => /recording has stopped/.test(msg))).cause, 'limits.recording_mb');
  player.talk.say('still here');
  await hear(player, 'still here');
  await shard.stop();
  assert.ok(statSync(file).size <= 2 ** 20);
  const { status, report } = await replay(file);
  assert.equal([status, report.matches, report.isWhole, report.players], [0, true, false, 1]);
});

test('a file that cannot be written stops the start', async () => {
  const ports = ['login', 'world', 'http'].flatMap((name) => ['--set', `net.${name}_port=0`]);
  const { status, stderr } = await aushard(['start', '--record', join(tempFolder(), 'absent', 'a.rec'), ...ports]);
  assert.is(status, 1);
  assert.match(stderr, /^error: cannot record to .*a\.rec \(ENOENT\).*\n$/);
});

test.run();

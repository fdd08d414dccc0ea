import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { play } from '../support/socket-player.ts';

test.after.each(killShards);

/** `conduct` is on line 16. The boss is harmless unless retaliation has it. */
const boss = (conduct: string) => `import { defineBehaviour, defineMonster } from 'aushard';

export const ogre = defineMonster({ name: 'Ogre', like: 450, stats: { maxHp: 10_000, minDamage: 1, maxDamage: 1 }, spawns: [{ at: { x: -475_955, z: -66_000 } }] });

export default defineBehaviour({
  name: 'ogre',
  monsters: [ogre],
  takesOver: true,
  state: { taunts: 0 },
  timers: ['taunt'],
  phases: [{ fromHealth: 1, mood: 'calm' }, { fromHealth: 0.998, mood: 'cross' }],
  run({ events, timers, state, phases, act }) {
    for (const me of events.engaged) timers.taunt.every(me, 100);
    for (const [me, { mood }] of events.enteredPhase) act.shout(me, mood);
    for (const me of timers.taunt.fired) {
      ${conduct}
    }
  },
});
`;
const taunting = (word: string) => boss(`act.say(me, \`${word} \${phases.of(me).mood} \${++state.of(me).taunts}\`);`);

test('a boss is edited in mid-fight, broken three ways and mended, and the client plays on throughout', async () => {
  const folder = tempFolder();
  const file = join(folder, 'ogre.ts');
  writeFileSync(file, taunting('old'));
  const shard = await startShardProcess(tempFolder(), ['--behaviours', folder]);
  const lines = [];
  const blows = [];
  const ann = await play(shard.address, 'Ann', {
    onPacket: ({ name, fields }) =>
      name === 'chat' ? lines.push(fields.message) : name === 'action' && blows.push(fields.attackerCid),
  });
  const ogre = ann.model.others('monster').find(({ name }) => name === 'Ogre');
  ann.attack(ogre.cid);

  async function hears(start: string) {
    const from = lines.length;
    await ann.until(() => lines.slice(from).some((line) => line.startsWith(start)));
  }
  async function seesBlowBy(cid: number) {
    blows.length = 0;
    await ann.until(() => blows.includes(cid));
  }
  async function logged(message: RegExp) {
    for (let tries = 0; tries < 400; tries++, await delay(50)) {
      const index = shard.logs.findIndex(({ msg }) => message.test(msg));
      if (index >= 0) return shard.logs.splice(0, index + 1).pop();
    }
    throw new Error(`the log has no ${message}`);
  }

  await hears('old cross');
  writeFileSync(file, taunting('new'));
  await hears('new cross');

  writeFileSync(file, boss('act.say(me, );)'));
  const broken = await logged(/did not load/);
  assert.equal([broken.file, broken.line, broken.column], [file, 16, 21]);
  await hears('new cross');
  assert.not(blows.includes(ogre.cid));

  writeFileSync(file, boss("throw new Error('oops');"));
  assert.match((await logged(/threw/)).problem, /ogre\.ts:16:13: Error: oops$/);
  assert.is((await logged(/last good one/)).script, 'ogre');
  await hears('new cross');

  writeFileSync(file, boss('while (true) {}'));
  assert.match((await logged(/last good one/)).problem, /did not return/);
  await hears('new cross');
  await seesBlowBy(ann.model.cid);

  writeFileSync(
    file,
    taunting('mended').replace(
      'export const',
      "import { createWriteStream } from 'node:fs';\nvoid Promise.reject(new Error('stray'));\ncreateWriteStream(new URL('no/such/folder', import.meta.url));\nexport const",
    ),
  );
  assert.is((await logged(/outside the tick/)).line, 4);
  await hears('mended cross');
  const taunts = lines.filter((line) => line.includes(' ')).map((line) => Number(line.split(' ')[2]));
  assert.equal(
    [lines.filter((line) => !line.includes(' ')), taunts],
    [['calm', 'cross'], taunts.map((_, index) => index + 1)],
  );
  assert.equal([ann.model.contradictions, await shard.stop()], [[], process.platform === 'win32' ? null : 0]);
});

test.run();

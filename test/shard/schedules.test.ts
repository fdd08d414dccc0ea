import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { backUp } from '../../src/roles/realm/backups/backup.ts';
import { restoreBackup } from '../../src/roles/realm/backups/restore.ts';
import { sanctionAccount } from '../../src/roles/realm/bans.ts';
import { tempFolder } from '../support/folders.ts';
import { commandsOn } from '../support/staff.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { starter, steppedShard, withShard } from '../support/stepped-shard.ts';
import { withClockOff } from '../support/wall-clock.ts';

const MINUTE = 60_000;

/** Starts a shard at that time, lets `body` use it, and stops it. `pass` skips time a minute at once. */
async function at(time: string, dataFolder: string, body, options = {}) {
  const start = () => steppedShard({}, { dataFolder, ...options });
  const shard = await withClockOff(Date.parse(time) - Date.now(), start);
  const { clock } = shard.store;
  const now = clock.now.bind(clock);
  let skippedMs = 0;
  clock.now = () => now() + skippedMs;
  async function pass(minutes: number) {
    for (let minute = 0; minute <= minutes; minute++) {
      if (minute > 0) skippedMs += MINUTE;
      shard.realm.checkClock();
      for (; (shard.realm.scheduler as any).isRunning; shard.realm.checkClock()) await shard.step();
    }
    await shard.step();
  }
  const ran = () => shard.logs.filter(({ account }) => account?.startsWith('schedule:')).map(({ command }) => command);
  try {
    await shard.step();
    return await body({ shard, pass, ran, run: commandsOn(shard) });
  } finally {
    await shard.stop();
  }
}

test('a rate outlives a restart, ends on time, and goes back to the lasting one and then the setting', async () => {
  const [data, file] = [tempFolder(), join(tempFolder(), 'week.rec')];
  await at('2030-01-04T18:00Z', data, async ({ run }) => {
    await run('/SetExp 1.5');
    assert.is(await run('/SetExp 3 2h'), 'The exp rate is 3 until 2030-01-04 20:00 UTC, and then 1.5.');
    await run('/SetGold 2 90m');
    for (const rest of ['2 0m', '2 5', '2 1.5h', '2 9999d', 'reset 1h', '101 1h'])
      assert.match(await run(`/SetExp ${rest}`), /^refused/);
  });
  const journal = new Recorder(file, [], pino({ level: 'silent' }));
  async function later({ shard, pass }) {
    const rates = () => [shard.world.rates.exp, shard.world.rates.gold];
    assert.equal(rates(), [3, 1]);
    await pass(9);
    assert.equal(rates(), [3, 1]);
    await pass(2);
    assert.equal(rates(), [1.5, 1]);
    journal.finish(shard.world);
  }
  await at('2030-01-04T19:50Z', data, later, { journal });
  const { report } = await replay(file, { loadContent: () => starter, overrides: {}, verify: true }, () => {});
  assert.is(report.matches, true);
  assert.equal(readFileSync(file, 'latin1').match(/(?<="rate":"exp","value":)[\d.]+/g), ['3', '1.5']);

  await at('2030-01-05T00:00Z', data, async ({ shard, run }) => {
    Object.assign(shard.world.settings, { 'rates.exp': 4, 'rates.gold': 5 });
    await shard.run(shard.realm.rates.apply());
    assert.equal([shard.world.rates.exp, shard.world.rates.gold], [1.5, 5]);
    assert.is(await run('/SetExp reset'), 'The exp rate is 4.');
    assert.is(shard.world.rates.exp, 4);
  });
});

test('a rate reaches every zone, also one that starts later', async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < 0', 'east: x >= 0'] });
  await commandsOn(cluster)('/SetDrop 2 1h');
  await cluster.startZone('east');
  await cluster.step(100);
  assert.equal(
    Object.values(cluster.zones).map(({ zone }) => zone.world.rates.drop),
    [2, 2],
  );
  await cluster.stop();
});

test('a weekend starts at its local time, and is listed and removed', async () => {
  await at('2030-07-05T15:50Z', tempFolder(), async ({ shard, pass, run }) => {
    const listed = 'weekend: "0 18 * * fri" Europe/Berlin /SetExp 2 54h - by shell:op.';
    assert.is(
      await run('/schedule weekend "0 18 * * fri" Europe/Berlin /SetExp 2 54h'),
      `${listed} Next: 2030-07-05 18:00.`,
    );
    await run('/schedule once 2030-07-05T12:00 America/New_York /SetGold 3');
    await pass(9);
    assert.is(shard.world.rates.exp, 1);
    await pass(2);
    assert.equal([shard.world.rates.exp, shard.world.rates.gold], [2, 3]);
    assert.match(
      await run('/schedules'),
      `${listed} Next: 2030-07-12 18:00. Ran 2030-07-05 18:00: The exp rate is 2 until`,
    );
    assert.match(await run('/schedules'), 'It will not run again. Ran 2030-07-05 12:00');
    for (const name of ['weekend', 'once']) await run(`/unschedule ${name}`);
    assert.is(await run('/schedules'), 'There are no schedules.');
  });
});

for (const [change, night] of [
  ['is skipped', '2030-03-30T23:50Z'],
  ['comes twice', '2030-10-26T23:50Z'],
]) {
  test(`a schedule runs once on the night when its time ${change}, whenever the shard restarts`, async () => {
    const [data, runs] = [tempFolder(), []];
    for (let minutes = 0; minutes < 180; minutes += 45) {
      await at(new Date(Date.parse(night) + minutes * MINUTE).toISOString(), data, async ({ pass, ran, run }) => {
        if (minutes === 0) await run('/schedule nightly "30 2 * * *" Europe/Berlin /who');
        await pass(44);
        runs.push(...ran());
      });
    }
    assert.equal(runs, ['/who']);
  });
}

test('a daily restart does not loop, and only a run that was narrowly missed is made up', async () => {
  const data = tempFolder();
  const runsAt = (time: string, minutes = 0) => at(time, data, ({ pass, ran }) => pass(minutes).then(ran));
  await at('2030-01-01T04:00Z', data, async ({ run }) => {
    await run('/schedule restart "0 5 * * *" UTC /announce_restart 0 1');
    await run('/schedule count "0 5 * * *" UTC /who');
  });
  assert.equal(await runsAt('2030-01-01T04:59Z', 2), ['/announce_restart 0 1', '/who']);
  assert.equal(await runsAt('2030-01-01T05:00:02Z', 2), []);
  assert.equal(await runsAt('2030-01-01T04:58Z', 5), [], 'the clock was set back');
  assert.equal(await runsAt('2030-01-02T05:09Z'), ['/who']);
  assert.equal(await runsAt('2030-01-03T05:11Z'), []);
  assert.equal(await runsAt('2040-01-01T05:01Z'), ['/who']);
  assert.equal(await runsAt('2030-01-04T04:59Z', 2), ['/announce_restart 0 1', '/who'], 'the clock was put right');
});

test("a schedule has no more than its maker's level, then and now", async () => {
  await at('2030-01-01T00:00:30Z', tempFolder(), async ({ shard, pass, run }) => {
    await shard.makeGm('Mod', 2);
    const mod = commandsOn(shard, 'Mod');
    const lastRun = () => pass(1).then(() => shard.realm.scheduler.list()[0].last.reply);
    assert.is(await mod('/schedule rich "* * * * *" UTC /SetGold 9'), 'refused: /SetGold needs GM level 3.');
    await mod('/schedule hello "* * * * *" UTC /announce Hello');
    assert.is(await lastRun(), 'Announced.');
    await changeAccount(shard.store, 'Mod', { gmLevel: 1 });
    assert.is(await lastRun(), '/announce needs GM level 2.');
    await changeAccount(shard.store, 'Mod', { gmLevel: 3 });
    Object.assign(shard.world.settings, { 'gm.announce': 3 });
    assert.is(await lastRun(), '/announce needs GM level 3.');
    Object.assign(shard.world.settings, { 'gm.announce': 2 });
    await sanctionAccount(shard.store, 'bans', 'Mod', {});
    assert.is(await lastRun(), 'Its maker, Mod, has no GM level now.');

    await run('/schedule theirs @daily UTC /who');
    await shard.makeGm('Other', 2);
    assert.match(await commandsOn(shard, 'Other')('/unschedule theirs'), 'higher GM level');
    assert.is(
      (await commandsOn(shard, 'Other')('/schedules')).split('\n')[1],
      'theirs: "@daily" UTC - made at GM level 3. Next: 2030-01-02 00:00.',
    );
  });
});

test("a token's schedule falls with the token's maker, and ends with the token", async () => {
  await at('2030-01-01T00:00:30Z', tempFolder(), async ({ shard, pass, run }) => {
    await shard.makeGm('Boss', 3);
    await commandsOn(shard, 'Boss')('/token_create bot 3');
    const line = '/schedule rich "* * * * *" UTC /SetGold 9';
    await shard.run(shard.realm.commands.execute({ source: 'api', name: 'bot', level: 3 }, line));
    const lastRun = () => pass(1).then(() => shard.realm.scheduler.list()[0].last.reply);
    assert.is(await lastRun(), 'The gold rate is 9.');
    await changeAccount(shard.store, 'Boss', { gmLevel: 2 });
    assert.is(await lastRun(), '/SetGold needs GM level 3.');
    await changeAccount(shard.store, 'Boss', { gmLevel: 3 });
    await run('/token_revoke bot');
    assert.is(await lastRun(), 'Its maker, token:bot, has no GM level now.');
    await run('/token_create bot 3');
    assert.is(await lastRun(), 'Its maker, token:bot, has no GM level now.');
    assert.match(await run('/audit rich'), /schedule:rich \(schedule\) +\/SetGold 9 +\[refused\] Its maker/);
  });
});

test(
  'a bad schedule names its cause, and stores nothing',
  withShard(async (shard) => {
    const run = commandsOn(shard);
    for (const [rest, cause] of [
      ['a "61 * * * *" UTC /who', 'is not a time.'],
      ['a "* * * * * *" UTC /who', 'is not a time.'],
      ['a 0 18 * * fri UTC /who', 'in double quotes'],
      ['a "0 0 30 2 *" UTC /who', 'never comes'],
      ['a 2020-01-01T10:00 UTC /who', 'is past'],
      ['a @daily Mars/Olympus /who', 'not a time zone'],
      ['a @daily UTC who', 'begins with /'],
      ['a @daily UTC /whom', 'no command /whom'],
      ['a @daily UTC /SetExp lots', 'Usage: /SetExp'],
      ['a @daily UTC /schedule b @daily UTC /who', 'cannot be scheduled'],
      ['a:b @daily UTC /who', 'name is 1 to 32'],
    ])
      assert.match(await run(`/schedule ${rest}`), cause);
    assert.equal(shard.realm.scheduler.list(), []);
    await run('/schedule 0 @daily UTC /who');
    assert.match(await run('/schedule 0 @daily UTC /who'), 'Remove it first');
    for (let name = 1; name <= 50; name++) await run(`/schedule ${name} @daily UTC /who`);
    assert.is(shard.realm.scheduler.list().length, 50);
  }),
);

test('a restore keeps the maintenance, rates and schedules of the store that it replaces', async () => {
  const [data, file] = [tempFolder(), join(tempFolder(), 'old.backup')];
  await at('2030-01-01T00:00Z', data, async ({ shard, run }) => {
    for (const line of ['/SetExp 5', '/schedule old @daily UTC /who']) await run(line);
    await backUp(shard.dataFolder, file);
    for (const line of ['/SetExp reset', '/unschedule old', '/maintenance 1']) await run(line);
  });
  await restoreBackup(file, data);
  await at('2030-01-01T01:00Z', data, async ({ shard }) => {
    const { maintenance, rates, scheduler } = shard.realm;
    assert.equal([Boolean(maintenance.notice), rates.current.exp, scheduler.list()], [true, 1, []]);
  });
});

test.run();

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createAccount } from '../../src/roles/realm/accounts.ts';
import { restoreBackup } from '../../src/roles/realm/backups/restore.ts';
import { ScheduledBackups } from '../../src/roles/realm/backups/schedule.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { tempFolder } from '../support/folders.ts';
import { withClockOff, YEAR_MS } from '../support/wall-clock.ts';

const MINUTE_MS = 60_000;

/** A store that backs up hourly to `folder` and keeps two, in a run whose minutes pass when the test says. */
async function started(folder: string, dataFolder = tempFolder()) {
  const clock = { ms: 0 };
  const logs: any[] = [];
  const store = await Store.open(dataFolder, { clock: () => clock.ms });
  const settings = resolveSettings({ 'backup.every_minutes': 60, 'backup.keep': 2, 'backup.folder': folder });
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const schedule = new ScheduledBackups(store, { settings, dataFolder, log });
  await store.saveClock();
  await schedule.plan();
  const files = () => logs.filter(({ msg }) => msg === 'backed up').map(({ file }) => file);
  return {
    store,
    schedule,
    dataFolder,
    files,
    errors: () => logs.filter(({ level }) => level >= 50),
    /** Returns those of the minutes at which a backup was made. */
    async at(...minutes: number[]) {
      const made = [];
      for (const minute of minutes) {
        const before = files().length;
        clock.ms = minute * MINUTE_MS;
        await schedule.backUpIfDue();
        if (files().length > before) made.push(minute);
      }
      return made;
    },
    stop: () => schedule.closeStore(),
  };
}

const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));
const assertHolds = (folder: string, files: string[]) => assert.equal(filesIn(folder).sort(), [...files].sort());

test('backups come on time across restarts, and the oldest go, with what a crash left of one', async () => {
  const folder = tempFolder();
  const first = await started(folder);
  await createAccount(first.store, 'ann', '');
  assert.equal(await first.at(0, 9, 10, 50), [10]);
  await first.stop();
  mkdirSync(`${first.files()[0]}.unfinished-abcdef`);
  const second = await started(folder, first.dataFolder);
  assert.equal(await second.at(19, 20, 79, 80), [20, 80]);
  assert.is(second.schedule.lastAt, second.store.now());
  await second.stop();
  assertHolds(folder, second.files());
  assert.is((await restoreBackup(second.files()[1], tempFolder())).accounts, 1);
});

test('the time for which a shard was stopped counts', async () => {
  const folder = tempFolder();
  const first = await started(folder);
  await first.at(10);
  await first.stop();
  const second = await withClockOff(71 * MINUTE_MS, () => started(folder, first.dataFolder));
  assert.equal(await second.at(0), [0]);
  await second.stop();
});

test("neither another store, a copy of ours, nor a restored one removes our backups or an earlier version's", async () => {
  const folder = tempFolder();
  for (const name of ['aushard-2020-01-01T00-00-00.000Z.backup', 'mine.backup']) writeFileSync(join(folder, name), '');
  const ours = await started(folder);
  await ours.at(10, 70);
  await ours.stop();
  const [copy, restored] = [tempFolder(), tempFolder()];
  cpSync(ours.dataFolder, copy, { recursive: true });
  await restoreBackup(ours.files()[1], restored);
  for (const dataFolder of [tempFolder(), copy, restored]) {
    const before = filesIn(folder);
    const other = await started(folder, dataFolder);
    await other.at(10, 70, 130);
    await other.stop();
    assertHolds(folder, [...before, ...other.files().slice(1)]);
  }
});

test('a store restored in its place keeps the backups that hold what it lacks', async () => {
  const folder = tempFolder();
  const first = await started(folder);
  await first.at(10, 70);
  await first.stop();
  await restoreBackup(first.files()[0], first.dataFolder);
  const second = await started(folder, first.dataFolder);
  await second.at(0, 60);
  await second.stop();
  assertHolds(folder, [first.files()[1], ...second.files()]);
});

for (const years of [1, -1]) {
  test(`a clock ${years} years off skips no backup, and the oldest still goes first`, async () => {
    const folder = tempFolder();
    const first = await started(folder);
    assert.equal(await withClockOff(years * YEAR_MS, () => first.at(9, 10, 11)), [10]);
    await first.stop();
    const wrong = await withClockOff(years * YEAR_MS, () => started(folder, first.dataFolder));
    assert.is((await wrong.at(59)).length, 1);
    await wrong.stop();
    const right = await started(folder, first.dataFolder);
    assert.equal(await right.at(60, 119, 120), [60, 120]);
    await right.stop();
    assertHolds(folder, right.files());
  });
}

test('a copy that fails its check displaces no good one', async () => {
  const folder = tempFolder();
  const shard = await started(folder);
  await createAccount(shard.store, 'ann', '');
  await shard.at(10, 70);
  const { lastAt } = shard.schedule;
  await shard.store.names.put('ghost', 7);
  assert.equal(await shard.at(130, 140), []);
  const file = join(shard.dataFolder, 'store', 'data.mdb');
  const bytes = readFileSync(file);
  for (let at = bytes.indexOf('ann{'); at >= 0; at = bytes.indexOf('ann{', at + 1)) bytes[at - 5] ^= 0x10;
  writeFileSync(file, bytes, { flag: 'r+' });
  assert.equal([await shard.at(150), shard.schedule.lastAt], [[], lastAt]);
  assert.match(
    shard
      .errors()
      .map(({ cause }) => cause)
      .join('\n'),
    /ghost.*\n.*ghost.*\n.*is damaged/,
  );
  await shard.stop();
  assertHolds(folder, [...shard.files(), join(folder, `aushard-${shard.store.id}.suspect`)]);
});

test('a folder that cannot be used is reported at once, and tried again every ten minutes', async () => {
  const folder = join(tempFolder(), 'backups');
  writeFileSync(folder, 'a file where the folder belongs');
  const shard = await started(folder);
  assert.is(shard.errors().length, 1);
  await shard.at(10, 11);
  assert.equal([shard.errors().length, shard.schedule.lastAt], [2, 0]);
  rmSync(folder);
  assert.equal(await shard.at(19, 20), [20]);
  await shard.stop();
});

test.run();

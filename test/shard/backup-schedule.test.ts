import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { restoreBackup } from '../../src/realm/backups/restore.ts';
import { ScheduledBackups } from '../../src/realm/backups/schedule.ts';
import { tempFolder } from '../support/folders.ts';
import { withShard } from '../support/stepped-shard.ts';

const SETTINGS = { 'backup.every_minutes': 60, 'backup.keep': 2 };
const atMinute = (minute: number) => Date.UTC(2030, 0, 1) + minute * 60_000;

function scheduleOf({ store, world, dataFolder, logs }) {
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  return new ScheduledBackups(store, { settings: world.settings, dataFolder, log });
}

test(
  'backups come on time across restarts, and only the oldest of our own are removed',
  withShard(async (shard) => {
    await shard.ticket('Ann');
    const folder = join(shard.dataFolder, 'backups');
    mkdirSync(join(folder, 'aushard-2029-01-01T00-00-00.000Z.backup.unfinished-abcdef'), { recursive: true });
    writeFileSync(join(folder, 'mine.backup'), '');
    const times = () => readdirSync(folder).map((name) => /2030-01-01T(.{5})/.exec(name)?.[1] ?? name);

    const first = scheduleOf(shard);
    for (const minute of [0, 9, 10, 69]) await first.backUpIfDue(atMinute(minute));
    assert.equal(times(), ['00-10', 'mine.backup']);
    const restarted = scheduleOf(shard);
    for (const minute of [69, 70, 100, 130]) await restarted.backUpIfDue(atMinute(minute));
    assert.equal([times(), restarted.lastAt], [['01-10', '02-10', 'mine.backup'], atMinute(130)]);
    assert.is((await restoreBackup(join(folder, readdirSync(folder)[1]), tempFolder())).characters, 1);
  }, SETTINGS),
);

test(
  'a backup that fails is logged, and tried again in ten minutes',
  withShard(async (shard) => {
    const folder = join(shard.dataFolder, 'backups');
    writeFileSync(folder, 'a file where the folder belongs');
    const schedule = scheduleOf(shard);
    for (const minute of [0, 10, 11]) await schedule.backUpIfDue(atMinute(minute));
    assert.equal([shard.warnings().map(({ msg }) => msg), schedule.lastAt], [['a backup failed'], 0]);
    rmSync(folder);
    await schedule.backUpIfDue(atMinute(20));
    assert.is(readdirSync(folder).length, 1);
  }, SETTINGS),
);

test.run();

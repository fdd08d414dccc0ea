import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GuildMembership, NOTICE_PERIOD_MS } from '../../src/roles/realm/social/guild-membership.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { tempFolder } from '../support/folders.ts';
import { withClockOff, YEAR_MS } from '../support/wall-clock.ts';

const yearsOff = (store) => Math.abs(Math.round((store.now() - Date.now()) / YEAR_MS));

for (const years of [1, -1]) {
  test(`a step of ${years} years moves the time of neither a shard nor a command beside it`, async () => {
    const [data, clock] = [tempFolder(), { ms: 0 }];
    const shard = await Store.open(data, { clock: () => clock.ms });
    const startedAt = shard.now();
    await shard.saveClock();
    await withClockOff(years * YEAR_MS, async () => {
      clock.ms += 500;
      assert.is(shard.now(), startedAt + 500);
      const beside = await Store.open(data);
      assert.is(yearsOff(beside), 1);
      await beside.close();
      await shard.close();
      const alone = await Store.open(data);
      assert.is(yearsOff(alone), 0);
      await alone.close();
    });
  });
}

test('a store that has been written over in place counts as lost', async () => {
  const clock = { ms: 0 };
  const store = await Store.open(tempFolder(), { clock: () => clock.ms });
  clock.ms = 10_000;
  await store.saveClock();
  assert.is(store.findLoss(), undefined);
  await store.putMeta('clock', { runningMs: 0 });
  assert.match(store.findLoss(), 'has been overwritten');
  await store.close();
});

test('a notice to leave a guild that was stored by a clock a year ahead still ends within its day', async () => {
  const clock = { ms: 0 };
  const store = await Store.open(tempFolder(), { clock: () => clock.ms });
  const members = [
    { id: 1, rank: 'master' },
    { id: 2, rank: 'leaving', leavesAt: store.now() + YEAR_MS },
  ];
  await store.transaction(() => store.social.putGuild({ id: 1, name: 'Lanterns', members }));
  const circle = { store, now: () => store.now(), directory: { tell() {} } };
  const roll = new GuildMembership(circle, { tellOf() {}, describeMember() {} });
  const isMember = [];
  for (clock.ms of [NOTICE_PERIOD_MS - 1, NOTICE_PERIOD_MS]) {
    await roll.releaseOverdue();
    isMember.push(store.social.guildOf(2) !== undefined);
  }
  assert.equal(isMember, [true, false]);
  await store.close();
});

test.run();

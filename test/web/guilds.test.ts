import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { range } from '../support/arena.ts';
import { eventually } from '../support/command-line.ts';
import { GUILD_HASH, storeGuild } from '../support/guilds.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const LANTERNS = { id: 7, name: 'Lanterns', notice: '<b>Hunt</b> at "eight"' };

const withGuilds = (body) =>
  withWebShard(async (shard) => {
    const cookie = await shard.setUpGm();
    const ask = (path, options = {}) => shard.request(`/console/api/${path}`, { cookie, ...options });
    const read = async (path, options?) => (await ask(path, options)).json();
    const run = async (line) => (await read('command', { method: 'POST', body: JSON.stringify({ line }) })).lines;
    const [, bob] = await storeGuild(shard, LANTERNS, { Ann: 'master', Bob: 'member', Cyd: 'applicant' });
    await storeGuild(shard, { id: 8, name: 'Anvils' }, { Dee: 'master' });
    await run('/level 9 Bob');
    await bob.until(() => bob.model.self.level === 9);
    await bob.close();
    // A guild learns of a level when it is saved.
    await eventually(async () =>
      (await read('guilds/7')).members.some(({ level, isOnline }) => level > 1 && !isOnline),
    );
    await body({ shard, ask, read, run });
  });

test(
  'guilds are listed by name, without their applicants, found by the start of it, and 100 at most',
  withGuilds(async ({ shard, read }) => {
    assert.equal(await read('guilds'), {
      count: 2,
      rows: [
        { id: 8, name: 'Anvils', master: 'Dee', members: 1, online: 1 },
        { id: 7, name: 'Lanterns', master: 'Ann', members: 2, online: 1 },
      ],
    });
    const find = async (search) => (await read(`guilds?${new URLSearchParams({ search })}`)).rows.map(({ id }) => id);
    assert.equal([await find('lAN'), await find('Lanterns')], [[7], [7]]);
    for (const search of ['terns', 'Lanternss', '<b>', '\0', 'é', 'L'.repeat(5_000)])
      assert.equal(await find(search), [], search);

    const { store } = shard.roles;
    const model = store.social.guilds.get(8);
    await store.transaction(() => {
      for (const id of range(101).map((at) => 100 + at))
        store.social.putGuild({ ...model, id, name: `Crowd${id}`, members: [{ ...model.members[0], id }] });
    });
    const { count, rows } = await read('guilds?search=crowd');
    assert.equal([count, rows.length, rows.at(-1).name], [103, 100, 'Crowd199']);
  }),
);

test(
  "a guild's notice and members are for GMs of level 3 only, and its password's hash is for nobody",
  withGuilds(async ({ shard, ask, read }) => {
    const guild = await read('guilds/7');
    assert.equal(
      { ...guild, members: guild.members.map(({ name, rank, level, isOnline }) => [name, rank, level, isOnline]) },
      {
        ...LANTERNS,
        createdAt: 1_000,
        members: [
          ['Ann', 'master', 1, true],
          ['Bob', 'member', 9, false],
          ['Cyd', 'applicant', 1, true],
        ],
      },
    );
    assert.not.match(JSON.stringify(guild), GUILD_HASH);
    for (const id of ['9', '0', '-7', '7.5', 'Lanterns', '4294967303', '9'.repeat(30)])
      assert.is(await outcomeOf(ask(`guilds/${id}`)), 404, id);

    const player = await shard.signUp('alice');
    for (const path of ['guilds', 'guilds/7']) {
      const outcomes = [undefined, player].map((cookie) => outcomeOf(ask(path, { cookie })));
      assert.equal(await Promise.all(outcomes), [401, 403], path);
    }
  }),
);

test(
  "the console's commands make an offline member master, but no applicant, and disband one guild",
  withGuilds(async ({ ask, read, run }) => {
    assert.equal(await run('/guild_master Cyd'), ['Cyd is not in a guild.']);
    assert.equal(await run('/guild_master Bob'), ['Bob is the master of Lanterns.']);
    assert.equal(
      (await read('guilds/7')).members.map(({ rank }) => rank),
      ['deputy', 'master', 'applicant'],
    );
    assert.equal(await run('/guild_disband Lanterns'), ['Lanterns is disbanded.']);
    const { count, rows } = await read('guilds');
    assert.equal([await outcomeOf(ask('guilds/7')), count, rows.map(({ name }) => name)], [404, 1, ['Anvils']]);
  }),
);

test.run();

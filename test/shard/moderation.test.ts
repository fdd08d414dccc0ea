import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { sanctionAccount } from '../../src/roles/realm/bans.ts';
import { refusalOf, withShard } from '../support/stepped-shard.ts';

test(
  '/kick tells the player why, saves it, and lets it come back',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    gm.talk.say('/money 5 Ann');
    await gm.type('/kick Ann cool off');
    await ann.channel.closed;
    assert.equal(
      [ann.model.chat.at(-1).text, gm.model.others('player')],
      ['You were disconnected by a GM: cool off', []],
    );
    assert.is((await shard.join('Ann')).model.self.gold, 5);
  }),
);

test(
  '/ban shuts every door to the account until /unban, even for one that is already past sign-in',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    const ticket = await shard.ticket('Ann');
    const lobby = await shard.signIn('Ann-account');
    assert.equal(await gm.type('/ban "Ann" gold seller'), [
      "Ann's account Ann-account is banned for good: gold seller",
    ]);
    await ann.channel.closed;
    assert.is(await refusalOf(shard.signIn('ANN-account')), LoginResult.banned);
    assert.is(await refusalOf(shard.signIn('Ann-account', 'wrong password')), LoginResult.wrongCredentials);
    assert.is(await refusalOf(lobby.getTicket('Ann')), LoginResult.banned);
    assert.is(await refusalOf(lobby.deleteCharacter('Ann')), LoginResult.banned);
    assert.is(await refusalOf(lobby.createCharacter('Anew', 96)), LoginResult.banned);
    assert.is(await refusalOf(shard.enter(ticket)), 'the connection was closed');
    await gm.type('/unban Ann');
    assert.is(await refusalOf(shard.join('Ann')), 'accepted');
  }),
);

test(
  'a ban for some minutes ends by itself',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    await shard.ticket('Ann');
    await gm.type('/ban Ann 90 spam');
    const ban = shard.store.bans.get('ann-account');
    assert.is(Math.round((Date.parse(ban.until) - Date.now()) / 60_000), 90);
    assert.is(await refusalOf(shard.signIn('Ann-account')), LoginResult.banned);
    await shard.store.bans.put('ann-account', { ...ban, until: new Date(shard.store.now() - 1).toISOString() });
    assert.is(await refusalOf(shard.signIn('Ann-account')), 'accepted');
  }),
);

test(
  'a ban written to the store from outside disconnects its player within a second',
  withShard(async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    await sanctionAccount(shard.store, 'bans', 'ANN-account', {});
    await shard.step(1_000);
    assert.equal([!!ann.channel.ending, !!bob.channel.ending], [true, false]);
  }),
);

test(
  'a GM can neither turn out a higher one nor ban itself',
  withShard(
    async (shard) => {
      const [gm] = [await shard.joinAsGm('Gm', 2), await shard.joinAsGm('Boss')];
      for (const line of ['/kick Boss', '/ban Boss'])
        assert.equal(await gm.type(line), ['Boss has a higher GM level than you.']);
      assert.equal(await gm.type('/ban Gm'), ['You cannot ban your own account.']);
      assert.equal(await gm.type('/who b'), ['Online: 2. Beginning with b: 1.', 'Boss']);
    },
    { 'gm.ban': 2 },
  ),
);

test(
  'a caller with no character can use the commands that need none',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    const run = async (line) => (await shard.run(shard.realm.commands.execute({ account: 'Gm-account' }, line))).lines;
    assert.equal(
      [await run('/money 9 Gm'), await run('/money 1')],
      [['Gm has 9 gold.'], ['This command needs a character in the world.']],
    );
    assert.is(gm.model.self.gold, 9);
  }),
);

test(
  'a sanction reaches the account of a renamed or deleted character, and names those who had the name before',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    for (const name of ['Ann', 'Bob']) await shard.ticket(name);
    await gm.type('/rename_char Ann Anna');
    assert.equal(await gm.type('/chatban ann 1500'), ['Anna is muted for 1 day 1 h.']);
    await (await shard.signIn('Ann-account')).deleteCharacter('Anna');
    assert.equal(await gm.type('/chatban Anna 0'), ['Anna may speak again.']);
    assert.equal(await gm.type('/chatban Anna 0'), ['Anna is not muted.']);
    for (const target of ['Anna', 'Ann', '#2']) {
      assert.equal(await gm.type(`/ban ${target}`), ["Anna's account Ann-account is banned for good"]);
      assert.equal(await gm.type(`/unban ${target}`), ['The account Ann-account may sign in again.']);
    }

    await gm.type('/rename_char Bob Anna');
    assert.equal(await gm.type('/chatban Anna 5'), [
      'Anna is muted for 5 min.',
      'Anna (#2; account Ann-account; formerly Ann; deleted) had that name too.',
    ]);
    assert.equal([...shard.store.mutes.getKeys()], ['bob-account']);
    assert.match(
      (await gm.type('/ban @ann-account 90'))[0],
      /^The account Ann-account is banned for 90 min, until \d\d? \w{3} \d{4} \d\d:\d\d UTC$/,
    );
  }),
);

test(
  'R-GM-17: no way of naming an account passes the rank check',
  withShard(async (shard) => {
    const helper = await shard.joinAsGm('Helper');
    await shard.joinAsGm('Boss');
    await changeAccount(shard.store, 'Helper-account', { gmLevel: 2 });
    await shard.run(shard.realm.commands.execute({ account: 'Boss-account' }, '/rename_char Boss Chief'));
    await shard.run(shard.realm.deleteCharacter({ ...shard.principalOf('Boss-account'), name: 'Chief' }));
    for (const target of ['Boss', 'Chief', '#2', '@Boss-account'])
      assert.match((await helper.type(`/chatban ${target} 5`))[0], 'has a higher GM level than you', target);
    assert.is(shard.store.mutes.getCount(), 0);
  }),
);

test(
  'commands and reasons lose their control and direction characters, and keep a no-break space',
  withShard(async (shard) => {
    await shard.joinAsGm('Gm');
    await shard.ticket('Ann');
    const run = (line) => shard.run(shard.realm.commands.execute({ account: 'Gm-account' }, line));
    assert.equal(await run('/kick A\u202eb'), { ok: false, lines: ['Ab is not online.'] });
    await run('/ban Ann 안녕\u00a0');
    await sanctionAccount(shard.store, 'mutes', 'Ann-account', { reason: 'a\nb\u202e' });
    assert.equal(
      ['bans', 'mutes'].map((kind) => shard.store[kind].get('ann-account').reason),
      ['안녕\u00a0', 'a b'],
    );
  }),
);

test(
  'the list of sanctions leaves out those that have run out, reads a bounded number, and searches by character',
  withShard(async (shard) => {
    const { bans } = shard.store;
    await shard.ticket('Zed');
    await shard.store.batch(() => {
      for (let index = 0; index < 2_500; index++)
        void bans.put(`old${index}`, { account: `old${index}`, reason: '', until: '2020-01-01T00:00:00.000Z' });
    });
    await shard.run(shard.realm.renameCharacter({ ...shard.principalOf('Zed-account'), name: 'Zed', newName: 'Al' }));
    await sanctionAccount(shard.store, 'bans', 'Zed-account', {});
    const list = (search, from?) => shard.realm.web.listSanctions({ kind: 'bans', search, from });
    const first = await list('');
    const pages = [
      first,
      await list('', first.next),
      await list('ZED-'),
      await list('Al'),
      await list('x'.repeat(5_000)),
    ];
    assert.equal(
      pages.map(({ rows }) => rows.map(({ target }) => target).join()),
      ['', 'Zed-account', 'Zed-account', 'Zed-account', ''],
    );
  }),
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginResult } from '../../src/protocol/aupacket/layouts/session.ts';
import { sanctionAccount } from '../../src/realm/bans.ts';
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
    await shard.store.bans.put('ann-account', { ...ban, until: new Date(Date.now() - 1).toISOString() });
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
    const run = (line) => shard.run(shard.realm.desk.run({ account: 'Gm-account' }, line));
    assert.equal(
      [await run('/money 9 Gm'), await run('/money 1')],
      [['Gm has 9 gold.'], ['This command needs a character in the world.']],
    );
    assert.is(gm.model.self.gold, 9);
  }),
);

test.run();

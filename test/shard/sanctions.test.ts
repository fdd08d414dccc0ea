import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MemoryLink } from '../../bench/memory-link.ts';
import { AddressSet, readAddressOrRange } from '../../src/base/addresses.ts';
import { Channel } from '../../src/client/channel.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { banAddress, lift, sanctionAccount } from '../../src/roles/realm/bans.ts';
import { steppedShard, withShard } from '../support/stepped-shard.ts';

const linkFrom = (address: string) => Object.assign(new MemoryLink(), { address });
const mayConnect = (shard, address: string) => shard.accept('login', linkFrom(address)) !== undefined;
const joinFrom = async (shard, name: string, address: string) =>
  shard.enter(await shard.ticket(name), { dial: linkFrom(address).dialer(shard) });

test('R-GM-7: mutes and the bans of addresses outlast a restart', async () => {
  const first = await steppedShard();
  const [gm, ann] = [await first.joinAsGm('Gm'), await first.join('Ann')];
  await first.ticket('Bea');
  for (const line of ['/chatban Ann 5 shouting', '/chatban Bea 9', '/banip 203.0.113.0/24']) await gm.type(line);
  assert.is(ann.model.chat.at(-1).text, 'You are muted for 5 min: shouting');
  await first.stop();

  await withShard(
    async (shard) => {
      for (const name of ['Ann', 'Bea'])
        assert.match((await (await shard.join(name)).type('hello'))[0], 'You are muted');
      assert.equal([mayConnect(shard, '203.0.113.9'), mayConnect(shard, '203.0.114.9')], [false, true]);
    },
    {},
    { dataFolder: first.dataFolder },
  )();
});

test(
  'a mute written from outside acts within a second, on a player who is still loading too, and is told once',
  withShard(async (shard) => {
    const [ann, ticket] = [await shard.join('Ann'), await shard.ticket('Bea')];
    const loading = await Channel.open('world', shard.options);
    loading.send(charManager, { op: ManagerOp.enter, name: ticket.name, authKey: ticket.key });
    const { cid } = await shard.run(loading.next('charManager', ({ op }) => op === ManagerOp.loadMap));
    for (const account of ['Ann-account', 'Bea-account']) {
      await sanctionAccount(shard.store, 'mutes', account, { minutes: 5 });
      await shard.step(1_000);
    }
    assert.is(ann.model.chat.filter(({ text }) => text.includes('muted')).length, 1);
    loading.send(charManager, { op: ManagerOp.mapLoaded, cid });
    await shard.step(1_000);
    const { components, entityById, now } = shard.world;
    assert.ok(components.Chatter.mutedUntil[entityById.get(cid)] > now + 200_000);

    await lift(shard.store, 'mutes', 'Ann-account');
    await shard.step(1_000);
    assert.equal([ann.model.chat.at(-1).text, await ann.type('hello')], ['You may speak again.', []]);
  }),
);

test(
  "/banip closes every connection from a player's address at once, and /unbanip opens the door again",
  withShard(
    async (shard) => {
      const gm = await shard.joinAsGm('Gm');
      const players = [];
      for (const [name, address] of [
        ['Ann', '192.0.2.1'],
        ['Alt', '192.0.2.1'],
        ['Bea', '192.0.2.2'],
      ])
        players.push(await joinFrom(shard, name, address));
      assert.equal(await gm.type('/banip Ann botting'), ['192.0.2.1 is banned for good: botting']);
      assert.equal(
        [...players.map(({ channel }) => !channel.ending), mayConnect(shard, '192.0.2.1')],
        [false, false, true, false],
      );
      for (const [line, reply] of [
        ['/banip 127.0.0.0/8', 'You cannot ban your own address.'],
        ['/banip 10.0.0.1', 'is a trusted proxy'],
        ['/banip 192.0.2.300', 'is not an address'],
        ['/unbanip 192.0.2.2', 'has no ban'],
        ['/unbanip ::ffff:192.0.2.1', '192.0.2.1 may connect again.'],
      ])
        assert.match((await gm.type(line))[0], reply);
      assert.ok(mayConnect(shard, '192.0.2.1'));
    },
    { 'net.trusted_proxies': ['10.0.0.1'], 'auth.auto_register': true },
  ),
);

test(
  "an address's ban ends by itself",
  withShard(async (shard) => {
    await banAddress(shard.store, '192.0.2.1', { minutes: 1 });
    await shard.step(1_000);
    assert.not.ok(mayConnect(shard, '192.0.2.1'));
    const { now } = Date;
    Date.now = () => now() + 365 * 86_400_000;
    await shard.step(1_000).finally(() => (Date.now = now));
    assert.not.ok(mayConnect(shard, '192.0.2.1'), 'a step of the wall clock ends nothing');
    await shard.step(59_000);
    assert.ok(mayConnect(shard, '192.0.2.1'));
  }),
);

test('an address is one address however it is spelt', () => {
  assert.equal(
    ['::FFFF:192.0.2.1', '192.0.2.1/32', '2001:DB8:0:0::1', '2001:db8::/064', '192.0.2.1/33', '192.0.2', '/8', ''].map(
      readAddressOrRange,
    ),
    ['192.0.2.1', '192.0.2.1', '2001:db8::1', '2001:db8::/64', undefined, undefined, undefined, undefined],
  );
  const set = new AddressSet(['192.0.2.1', '198.51.100.0/24', '2001:db8::/64']);
  assert.equal(
    ['::ffff:192.0.2.1', '::ffff:198.51.100.9', '2001:DB8::5', '2001:db8:1::', '192.0.2.2', 'bot 1'].map((address) =>
      set.has(address),
    ),
    [true, true, true, false, false, false],
  );
});

test(
  'R-GM-16: the end of a restart countdown saves even those who have only moved',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    const to = { ...ann.model.self.lastMove.to, x: ann.model.self.lastMove.to.x + 100 };
    const savedX = () => JSON.parse(shard.store.states.get(ann.model.cid)).position.x;
    ann.moveTo(to);
    await gm.type('/announce_restart 0 2');
    await shard.step(1_000);
    assert.is.not(savedX(), to.x);
    await shard.step(1_500);
    assert.is(savedX(), to.x);
  }),
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { networkOf } from '../../src/base/addresses.ts';
import { createConnectionCounter } from '../../src/contracts/connection-counter.ts';
import { createAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { HashingQueue, hashingThreadsFor } from '../../src/roles/realm/auth/hashing-queue.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { eventually } from '../support/command-line.ts';
import { PASSWORD, steppedShard, withShard } from '../support/stepped-shard.ts';

const tryFrom = (shard, address: string, password = 'a wrong guess', account = 'alice') =>
  shard.realm.web.logIn({ account, password, address }).then(({ ok, reason }) => (ok ? 'accepted' : reason));
const countOf = (outcomes, wanted) => outcomes.filter((outcome) => outcome === wanted).length;

test(
  'a password typed as the account name is not logged',
  withShard(
    async (shard) => {
      await createAccount(shard.store, 'alice', await hashPassword(PASSWORD, 8));
      for (const account of ['hunter2hunter2', 'alice']) await tryFrom(shard, '10.0.0.1', 'a wrong guess', account);
      const refusals = shard.logs.filter(({ msg }) => msg === 'sign-in refused');
      assert.equal(
        refusals.map(({ account }) => account),
        [undefined, 'alice'],
      );
    },
    { 'auth.auto_register': false },
  ),
);

test('an IPv6 address counts as its /64, however it is spelled', () => {
  assert.equal(
    [
      '2001:DB8:0:1:2:3:4:5',
      '2001:db8::1:0:0:0:9',
      '2001:db8::9',
      'fe80::1%eth0',
      '::ffff:192.0.2.1',
      '::1',
      '192.0.2.1',
    ].map(networkOf),
    ['2001:db8:0:1::/64', '2001:db8:0:1::/64', '2001:db8::/64', 'fe80::/64', '192.0.2.1', '::1', '192.0.2.1'],
  );
});

test('one /64 gets one share of connections, both open at once and opened in a row', () => {
  const connectionCounter = createConnectionCounter(resolveSettings({ 'limits.per_address': 2 }), () => 0);
  const refused = [];
  const arrive = (address) => connectionCounter.arrive(address, () => refused.push(address));
  for (const address of ['2001:db8::1', '2001:db8::2', '2001:db8::3', '2001:db8:1::1']) arrive(address);
  assert.equal(refused.splice(0), ['2001:db8::3']);
  for (const _ of range(12)) {
    arrive('192.0.2.1');
    connectionCounter.leave('192.0.2.1');
  }
  assert.is(refused.length, 2);
});

test(
  'of 120 guesses from one /64, ten are checked',
  withShard(async (shard) => {
    await shard.signIn('alice');
    const outcomes = [];
    for (const index of range(120)) outcomes.push(await tryFrom(shard, `2001:db8::${index + 1}`));
    assert.equal(
      [countOf(outcomes, 'wrong-credentials'), await tryFrom(shard, '192.0.2.1', PASSWORD)],
      [10, 'accepted'],
    );
  }),
);

test(
  'guesses from everywhere are slowed, and the owner gets in: at once from a known network, and next from a new one',
  withShard(async (shard) => {
    await shard.signIn('alice');
    await tryFrom(shard, '192.0.2.1', PASSWORD);
    const outcomes = [];
    const guesses = range(200).map((index) =>
      tryFrom(shard, `2001:db8:${index + 1}::1`).then((outcome) => outcomes.push(outcome)),
    );
    // Time stands still meanwhile.
    assert.is(await tryFrom(shard, '192.0.2.1', PASSWORD), 'accepted');
    const fromNewNetwork = tryFrom(shard, '192.0.2.2', PASSWORD);
    await tryFrom(shard, '192.0.2.3', PASSWORD, 'bob');
    assert.ok(countOf(outcomes, 'wrong-credentials') < 20 + hashingThreadsFor(1_000));
    await shard.step();
    assert.is(await fromNewNetwork, 'accepted');
    const begunAt = shard.world.now;
    await shard.run(Promise.all(guesses));
    assert.ok(shard.world.now - begunAt >= 6_000 && countOf(outcomes, 'throttled') > 140);
  }),
);

test(
  'a guesser who keeps on, and keeps moving, does not crowd out the owner at a new address',
  withShard(async (shard) => {
    await shard.signIn('alice');
    for (const index of range(20)) await tryFrom(shard, `2001:db8:0:${index}::1`);
    const owners = [];
    for (const index of range(200)) {
      void tryFrom(shard, index % 2 ? `2001:db8:${index}::1` : `198.51.100.${index}`);
      if (index % 50 === 20) owners.push(tryFrom(shard, `192.${index}.2.1`, PASSWORD));
      await shard.step(100);
    }
    assert.equal(await shard.run(Promise.all(owners)), Array(4).fill('accepted'));
  }),
);

test('the addresses that an account knows outlast a restart', async () => {
  const first = await steppedShard();
  await first.signIn('alice');
  await tryFrom(first, '192.0.2.1', PASSWORD);
  await first.stop();
  const whileGuessedAt = async (shard) => {
    for (const index of range(20)) await tryFrom(shard, `198.51.100.${index}`);
    // Time stands still, so a try that had to wait would never end.
    assert.is(await tryFrom(shard, '192.0.2.1', PASSWORD), 'accepted');
  };
  await withShard(whileGuessedAt, {}, { dataFolder: first.dataFolder })();
});

test(
  'a GM’s password is exposed by a game client that sends it, even if that try is refused unchecked',
  withShard(async (shard) => {
    await shard.makeGm('alice');
    const send = (password) => shard.realm.signIn({ account: 'alice', password, address: '192.0.2.1', connection: 1 });
    for (const _ of range(12)) await send('a wrong guess');
    const isExposed = () => findAccount(shard.store, 'alice').isPasswordExposed;
    assert.equal([isExposed(), (await send(PASSWORD)).reason], [undefined, 'throttled']);
    await eventually(isExposed);
  }),
);

test('whoever queues many hashes makes only itself wait', async () => {
  const queue = new HashingQueue(1);
  const order = [];
  const add = (network, account) => queue.run({}, async () => order.push(account), { network, account });
  await Promise.all([
    ...range(50).map(() => add('here', 'hog')),
    ...range(50).map((index) => add('farm', `bot${index}`)),
    add('here', 'neighbour'),
    add('there', 'stranger'),
  ]);
  assert.ok(order.indexOf('stranger') <= 3 && order.indexOf('neighbour') <= 4, order.slice(0, 6).join());
});

test('hashing takes every core but one', () => {
  assert.equal([1, 2, 8, 256].map(hashingThreadsFor), [1, 1, 7, 32]);
});

test.run();

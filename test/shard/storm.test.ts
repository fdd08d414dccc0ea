import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { listAccounts } from '../../src/roles/realm/accounts.ts';
import { hashPassword, verifyPassword } from '../../src/roles/realm/auth/passwords.ts';
import { range } from '../support/arena.ts';
import { PASSWORD, refusalOf, withShard } from '../support/stepped-shard.ts';

/** Lets all that needs no other thread run to its end. An answer from one must wait for the event loop. */
async function exhaustThisThread() {
  for (const _ of range(1_000)) await Promise.resolve();
}

test("passwords are hashed and checked off the tick's thread", async () => {
  const hash = await hashPassword(PASSWORD, 8);
  const results = [];
  const both = [hashPassword(PASSWORD, 8), verifyPassword(hash, PASSWORD)].map(async (work) =>
    results.push(await work),
  );
  await exhaustThisThread();
  assert.equal(results, []);
  await Promise.all(both);
  assert.ok(results.includes(true));
});

test(
  'sign-ins that hang up while they wait for their turn are never worked on',
  withShard(async (shard) => {
    const lobbies = await Promise.all(range(10).map(() => LoginClient.connect('login', shard.options)));
    const outcomes = lobbies.map((lobby, index) => refusalOf(lobby.signIn(`guest${index}`, PASSWORD)));
    await exhaustThisThread();
    await Promise.all(lobbies.slice(2, 9).map((lobby) => lobby.close()));
    await Promise.all(outcomes);
    assert.equal(
      listAccounts(shard.store).map(({ name }) => name),
      ['guest0', 'guest1', 'guest9'],
    );
  }),
);

test(
  'sockets that time out together are closed a few in each tick',
  withShard(
    async (shard) => {
      for (const _ of range(60)) await shard.options.dial('login', { data() {}, closed() {} });
      await shard.step(950);
      const open = [];
      for (const _ of range(3)) {
        await shard.step();
        open.push(shard.gateway.totals().connections);
      }
      assert.equal(open, [35, 10, 0]);
    },
    { 'limits.handshake_seconds': 1 },
  ),
);

test(
  'a crowd at the door is let in limits.admissions_per_tick at a time',
  withShard(
    async (shard) => {
      const tickets = [];
      for (const index of range(8)) tickets.push(await shard.ticket(`Guest${index}`));
      const entries = Promise.all(tickets.map((ticket) => WorldClient.enter(ticket, shard.options)));
      await exhaustThisThread();
      const before = shard.world.entityById.size;
      const inside = [];
      for (const _ of range(4)) {
        await shard.step();
        inside.push(shard.world.entityById.size - before);
      }
      await shard.run(entries);
      assert.equal(inside, [3, 6, 8, 8]);
    },
    { 'limits.admissions_per_tick': 3 },
  ),
);

test.run();

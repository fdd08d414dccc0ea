import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WorldClient } from '../../src/client/world-client.ts';
import { MoveFlag, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { LobbyPace } from '../../src/roles/gateway/lobby-pace.ts';
import { refusalOf, withShard } from '../support/stepped-shard.ts';

const hitsOf = (hits) => Object.fromEntries(Object.entries(hits).filter(([, count]) => count > 0));

test(
  'a client may keep to limits.packets_per_second for ever, and one that floods is closed',
  withShard(
    async (shard) => {
      const [steady, flooder] = [await shard.join('Steady'), await shard.join('Flooder')];
      for (let tick = 0; tick < 400; tick++) {
        steady.keepAlive();
        for (let sent = 0; sent < 3; sent++) flooder.keepAlive();
        await shard.step();
        // It has five seconds' worth in hand, and overspends by two seconds' worth a second.
        if (tick === 40 || tick === 60) assert.is(flooder.channel.ending !== undefined, tick === 60);
      }
      assert.equal([steady.channel.ending, hitsOf(shard.limitHits)], [undefined, { packets_per_second: 1 }]);
    },
    { 'limits.packets_per_second': 20 },
  ),
);

test(
  'each limit at the door is counted under its own name',
  withShard(
    async (shard) => {
      await shard.options.dial('login', { data() {}, closed() {} });
      const [shaken, greedy] = [await shard.channel('login'), await shard.channel('login')];
      greedy.sendRaw(Uint8Array.of(0xb1, 0xff, 0xff, 0xff, 0xff));
      await shard.step(3_000);
      assert.equal([shaken.ending, hitsOf(shard.limitHits)], [undefined, { frame_bytes: 1, handshake_seconds: 1 }]);
      await shard.step(3_000);
      assert.is(shard.limitHits.sign_in_seconds, 1);
      await shard.signIn('alice');
      for (let tries = 0; tries < 3; tries++) await refusalOf(shard.signIn('alice', 'wrong password'));
      assert.is(shard.limitHits.failed_sign_ins, 1);
    },
    { 'limits.handshake_seconds': 2, 'limits.sign_in_seconds': 5, 'limits.failed_sign_ins': 2 },
  ),
);

test(
  'a full shard keeps a queue: GMs first, then in order, told their places, and not dropped for silence',
  withShard(
    async (shard) => {
      const inside = await shard.join('Inside');
      const [places, entered] = [{}, []];
      for (const name of ['Ann', 'Bea', 'Cid', 'Gm']) {
        if (name === 'Gm') await shard.makeGm('Gm-account', 1);
        const ticket = await shard.ticket(name);
        const options = { ...shard.options, software: 'test', onQueued: (place) => (places[name] = place) };
        void WorldClient.enter(ticket, options).then((client) => entered.push([name, client]));
        await shard.step(200);
      }
      for (let second = 0; second < 15; second++) {
        inside.keepAlive();
        await shard.step(1_000);
      }
      assert.equal([places, entered, shard.world.limitHits.players], [{ Ann: 2, Bea: 3, Cid: 4, Gm: 1 }, [], 4]);

      await inside.close();
      await shard.step(2_500);
      assert.equal([places.Ann, places.Cid], [1, 3]);
      for (let left = 0; left < 3; left++) {
        await entered.at(-1)[1].close();
        await shard.step(500);
      }
      assert.equal(
        entered.map(([name]) => name),
        ['Gm', 'Ann', 'Bea', 'Cid'],
      );
      // Once it is in, silence counts again.
      await shard.step(7_000);
      assert.ok(entered.at(-1)[1].channel.ending);
    },
    { 'limits.players': 1, 'limits.idle_seconds': 5 },
  ),
);

test('in a storm, connections at the door get a quarter of each tick, in order', () => {
  let busyMs = 0;
  const pace = new LobbyPace(40, () => busyMs);
  const served = [];
  const waiters = Array.from({ length: 22 }, (_, number) => ({
    pump() {
      if (!pace.mayGo(this)) return;
      busyMs++;
      served.push(number);
    },
  }));
  for (const waiter of waiters) waiter.pump();
  assert.equal([served.length, pace.isWaiting(waiters[10])], [10, true]);
  pace.forget(waiters[11]);
  pace.renew();
  assert.equal(served.slice(10), [10, 12, 13, 14, 15]);
});

test(
  'the console is told who is corrected or refused most, and remembers them after a logout',
  withShard(async (shard) => {
    const [honest, jumper, grabber] = [
      await shard.join('Honest'),
      await shard.join('Jumper'),
      await shard.join('Grabber'),
    ];
    const start = honest.model.self.lastMove.to;
    const far = { ...start, x: start.x + 9_000 };
    honest.moveTo(far);
    for (let count = 0; count < 3; count++)
      jumper.channel.send(move, {
        cid: jumper.model.cid,
        position: far,
        destination: far,
        moveFlags: MoveFlag.running,
      });
    grabber.bag.dropGold(5);
    await shard.run(grabber.pickUp(1));
    await jumper.close();
    await shard.step(200);
    const suspects = await shard.run(shard.zone.inspector.ask('suspects', {}));
    assert.equal(
      suspects.map(({ name, corrected, refused, isOnline }) => [name, corrected, refused, isOnline]),
      [
        ['Jumper', 3, 0, false],
        ['Grabber', 0, 2, true],
      ],
    );
  }),
);

test.run();

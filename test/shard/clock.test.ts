// The world's clock and the gateway's both pass the edge in each test.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadState } from '../../src/roles/realm/roster.ts';
import { gapsOf, range } from '../support/arena.ts';
import { CLOCK_EDGES, tickBefore } from '../support/clock-edges.ts';
import { tempFolder } from '../support/folders.ts';
import { refusalOf, withShard } from '../support/stepped-shard.ts';

const SCRIPTS = `import { defineBehaviour, defineSystem } from 'aushard';
export default [
  defineSystem({ name: 'bell', timers: ['beat'], run({ timers, act, clock }) {
    timers.beat.every(700);
    if (timers.beat.fired) act.announce([clock.now, clock.day, clock.hour].join(' '));
  } }),
  defineBehaviour({ name: 'slam', spawns: ['anchorville_furrow_grub'], timers: ['later'], run({ events, timers, look, act }) {
    for (const me of events.spawned.filter((one) => look.group(one)[0] === one)) {
      act.telegraph(me, { radius: 5000, windUpMs: 4000, damage: 10 });
      act.boost(me, { speed: 2, forMs: 4500 });
      timers.later.once(me, 5000);
    }
    for (const me of timers.later.fired) act.say(me, 'later');
  } }),
];`;

for (const [edge, edgeMs] of Object.entries(CLOCK_EDGES)) {
  const across = (title: string, leadMs: number, body, settings = {}) =>
    test(
      `across ${edge}, ${title}`,
      withShard(
        async (shard) => {
          await body(shard);
          assert.ok(shard.world.now > edgeMs, 'the clock never got there');
        },
        settings,
        { firstTick: tickBefore(edgeMs, leadMs) },
      ),
    );

  across('clients are told the time of day in full', 2_000, async (shard) => {
    for (const name of ['Ann', 'Bea']) {
      const ticket = await shard.ticket(name);
      const admittedAt = shard.world.now + 50;
      const { packets } = await shard.enter(ticket);
      const { gameTimeMs } = packets.find((packet) => packet.name === 'timer').fields;
      assert.is(gameTimeMs, BigInt(12 * 3_600_000 + 6 * admittedAt));
      await shard.step(2_000);
    }
  });

  across("scripts' timers, clock, wind-ups and boosts keep their times", 3_000, async (shard) => {
    const ann = await shard.enter(await shard.ticket('Ann'), { software: 'test 1' });
    const folder = tempFolder();
    writeFileSync(join(folder, 'timed.ts'), SCRIPTS);
    await shard.scriptsFrom(folder)();
    const { model } = ann;
    await shard.run(ann.until(() => model.dangers()[0]));
    const [start, [{ casterCid, windUpMs }]] = [shard.world.now, model.dangers()];
    const caster = model.characters.get(casterCid);
    const boosted = caster.walkSpeed;
    const msUntil = async (condition) => (await shard.run(ann.until(condition))) && shard.world.now - start;
    const waits = [
      await msUntil(() => model.self.hp < model.self.maxHp),
      await msUntil(() => caster.walkSpeed === boosted / 2),
      await msUntil(() => model.chat.some(({ text }) => text === 'later')),
    ];
    assert.equal([windUpMs, waits], [4_000, [4_000, 4_500, 5_000]]);

    const bells = model.chat.filter(({ from }) => !from).map(({ text }) => text.split(' ').map(Number));
    assert.equal(
      gapsOf(bells.map(([now]) => now)),
      range(6).map(() => 700),
    );
    for (const [now, day, hour] of bells)
      assert.is(Math.round((24 * day + hour) * 3_600_000), 12 * 3_600_000 + 6 * now);
  });

  across(
    'a ticket and a silent client get their time, and no more',
    3_000,
    async (shard) => {
      const ann = await shard.join('Ann');
      const tickets = [await shard.ticket('Bea'), await shard.ticket('Cat')];
      await shard.step(4_500);
      assert.equal([ann.channel.ending, await refusalOf(shard.enter(tickets[0]))], [undefined, 'accepted']);
      await shard.step(1_500);
      assert.ok(ann.channel.ending);
      assert.is(await refusalOf(shard.enter(tickets[1])), 'the connection was closed');
    },
    { 'limits.idle_seconds': 5, 'auth.ticket_seconds': 5 },
  );

  across('changes go on being saved', 1_500, async (shard) => {
    const ann = await shard.joinAsGm('Ann');
    for (const gold of range(15)) {
      await ann.type(`/money ${gold}`);
      assert.is(loadState(shard.store, ann.model.cid).gold, gold);
    }
  });
}

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { character, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { nearestMonster } from '../support/hunting.ts';
import { label, withShard } from '../support/stepped-shard.ts';

async function pair(shard) {
  const [ann, bea] = [await shard.join('Ann'), await shard.join('Bea')];
  ann.packets.length = 0;
  bea.packets.length = 0;
  return { ann, bea, cid: ann.model.cid, start: ann.model.self.lastMove.to };
}

test(
  'a move is relayed with its own fields and the position filled in, and not sent back',
  withShard(async (shard) => {
    const { ann, bea, cid, start } = await pair(shard);
    const destination = { ...start, x: start.x + 30 };
    const requests = [
      { cid, destination, moveFlags: 0x10, direction: 0 },
      { cid, destination: start, followCid: 9, followDistance: 70, moveFlags: 0x52, direction: 3, nextAction: 1 },
      { cid, destination },
    ];
    for (const request of requests) {
      ann.channel.send(move, request);
      await shard.step(200);
    }
    ann.channel.send(move, { cid, moveFlags: 0x04, direction: 2 });
    await shard.step();
    assert.equal(
      bea.packets.map(({ fields }) => fields),
      [
        { ...requests[0], position: start },
        { ...requests[1], position: destination },
        { ...requests[2], position: start },
        { cid, position: destination, destination, moveFlags: 0x0c, direction: 2 },
      ],
    );
    assert.equal(ann.packets, []);
  }),
);

test(
  'a claim that is too far is answered with a snap, an update, and the move as it really goes',
  withShard(async (shard) => {
    const { ann, bea, cid, start } = await pair(shard);
    const destination = { ...start, x: start.x + 9_000 };
    ann.channel.send(move, {
      cid,
      position: { ...start, x: start.x + 8_000 },
      destination,
      moveFlags: 0x10,
      direction: 0,
    });
    await shard.step();
    const run = { cid, position: start, destination, moveFlags: 0x10, direction: 0 };
    assert.equal(ann.packets.map(label), ['move', 'character:1', 'move']);
    assert.equal(ann.packets[0].fields, { ...run, destination: start, moveFlags: 0x0c });
    assert.equal([ann.packets[2].fields, bea.packets.map(({ fields }) => fields)], [run, [run]]);
  }),
);

test(
  'an emote comes back to its player and goes to onlookers',
  withShard(async (shard) => {
    const { ann, bea, cid } = await pair(shard);
    ann.channel.send(character, { op: 16, cid: bea.model.cid, emote: 5 });
    await shard.step();
    for (const { packets } of [ann, bea])
      assert.equal(
        packets.map(({ fields }) => fields),
        [{ op: 16, cid, emote: 5 }],
      );
  }),
);

test(
  'a kill and its pick-ups reach killer and onlooker as the packets that the client expects',
  withShard(async (shard) => {
    const { ann, bea, cid } = await pair(shard);
    const prey = nearestMonster(ann, 450);
    ann.attack(prey.cid);
    await shard.run(ann.until(() => prey.dead));

    const fromLastBlow = ({ packets }) =>
      packets.slice(packets.findLastIndex(({ name, fields }) => name === 'action' && fields.targetCid === prey.cid));
    const [hit, death] = fromLastBlow(ann);
    const { damageNormal, mp } = hit.fields.factors.result.points;
    assert.ok(damageNormal < 0);
    const factors = { result: { points: { hp: 0, mp, damageNormal } }, points: { hp: 0, mp } };
    assert.equal(hit.fields, { attackerCid: cid, targetCid: prey.cid, result: 5, factors, combo: 1, forced: 1 });
    assert.equal(death.fields, { op: 1, cid: prey.cid, actionStatus: 2 });
    assert.equal(fromLastBlow(ann).map(label).slice(2, 6), ['character:1', 'character:5', 'chat:0', 'item:0']);
    assert.equal(fromLastBlow(bea).map(label).slice(2, 5), ['character:1', 'character:5', 'item:0']);
    assert.equal(Object.keys(fromLastBlow(ann)[4].fields), ['op', 'channel', 'message']);

    const [gold, ...others] = ann.model.groundItems();
    assert.equal([gold.tid, gold.ownerCid], [GOLD_TID, cid]);
    assert.not.ok(await shard.run(bea.pickUp(gold.iid)));
    ann.packets.length = 0;
    assert.ok(await shard.run(ann.pickUp(gold.iid)));
    assert.equal(
      ann.packets.map(({ fields }) => fields),
      [
        { op: 1, cid, money: BigInt(gold.count) },
        { op: 12, status: 0, iid: gold.iid, tid: GOLD_TID, count: gold.count },
        { op: 1, iid: gold.iid, ownerCid: cid },
      ],
    );

    const countOwned = () => ann.model.inventory().reduce((sum, { count }) => sum + count, 0);
    const before = countOwned();
    for (const { iid } of others) assert.ok(await shard.run(ann.pickUp(iid)));
    assert.is(
      countOwned(),
      others.reduce((sum, { count }) => sum + count, before),
    );
    assert.equal([bea.model.groundItems(), ann.model.contradictions, bea.model.contradictions], [[], [], []]);

    const cat = await shard.join('Cat');
    const { level, hp, gold: goldSeen } = cat.model.characters.get(cid);
    assert.equal([level, hp, goldSeen], [ann.model.self.level, ann.model.self.hp, 0]);
    assert.equal([cat.model.characters.get(prey.cid).dead, cat.model.characters.get(prey.cid).hp], [true, 0]);
  }),
);

test(
  'a death and a resurrection reach the player and onlookers',
  withShard(async (shard) => {
    const { ann, bea, cid, start } = await pair(shard);
    shard.world.components.Vitals.hp[ann.entity] = 1;
    ann.attack(nearestMonster(ann, 450).cid);
    await shard.run(ann.until(() => ann.model.self.dead));
    const death = bea.packets.at(-1).fields;
    assert.equal([death.cid, death.actionStatus, death.factors.points.hp], [cid, 2, 0]);
    assert.ok(groundDistance(ann.model.positionOf(ann.model.self), start) > 500);

    ann.packets.length = 0;
    ann.resurrect();
    await shard.step();
    assert.equal(ann.packets.map(label).slice(0, 3), ['character:1', 'move', 'character:1']);
    for (const { model } of [ann, bea]) {
      const { dead, hp, maxHp, lastMove } = model.characters.get(cid);
      assert.equal([dead, hp, lastMove.to], [false, maxHp, start]);
    }
  }),
);

test(
  'a client gets all of a tick in one write, and no write in a tick with no news',
  withShard(async (shard) => {
    const { ann, bea, start } = await pair(shard);
    let writes = 0;
    const write = bea.link.write.bind(bea.link);
    bea.link.write = (bytes) => {
      writes++;
      write(bytes);
    };
    for (const x of [10, 20, 30]) ann.moveTo({ ...start, x: start.x + x });
    await shard.step(500);
    assert.equal([writes, bea.packets.length], [1, 3]);
  }),
);

test(
  'with more players than net.writes_per_tick, news of others waits up to three ticks and own news does not',
  withShard(
    async (shard) => {
      const { ann, bea, start } = await pair(shard);
      const onlookers = [bea];
      for (const name of ['Cat', 'Dot', 'Eve', 'Fay', 'Gil', 'Hal', 'Ida']) onlookers.push(await shard.join(name));
      await shard.step(1_000);
      for (const { packets } of onlookers) packets.length = 0;
      ann.moveTo(start);
      for (const told of [2, 4, 6, 8]) {
        await shard.step();
        assert.is(onlookers.filter(({ packets }) => packets.length > 0).length, told);
      }

      const last = onlookers.at(-1);
      ann.moveTo(start);
      const answer = last.pickUp(1);
      await shard.step();
      assert.equal(last.packets.map(label), ['move', 'move', 'item:12']);
      await answer;

      const prey = nearestMonster(ann, 450);
      ann.attack(prey.cid);
      for (let ticks = 0; !prey.dead; ticks++) {
        assert.ok(ticks < 1_000);
        await shard.step();
        assert.is(prey.hp, shard.world.components.Vitals.hp[shard.world.entityById.get(prey.cid) as number]);
      }
    },
    { 'net.writes_per_tick': 1 },
  ),
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chat } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { label, withShard } from '../support/stepped-shard.ts';

const [TONIC, BLADE] = [190, 11];
const slot = (bag, row, column) => ({ bag, row, column });

/** The packets that each client gets in the tick after `act`. */
async function after(shard, act, ...clients) {
  for (const { packets } of clients) packets.length = 0;
  void act();
  await shard.step();
  return clients.map(({ packets }) => packets.splice(0));
}

const held = ({ model }, tid) => model.inventory().findLast((item) => item.tid === tid);
const fieldsOf = (packets) => packets.map(({ fields }) => fields);

test(
  'a shop is listed row by row, bought from and sold to, and its entries go when it is listed again',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    await gm.type('/money 100');
    const { cid } = gm.model;
    const npc = gm.model.others('npc').find(({ functions }) => functions.get(NpcFunction.shop) === 11).cid;
    const [listing] = await after(shard, () => gm.shop.list(npc), gm);
    const { iid } = listing[8].fields;
    assert.equal(fieldsOf([...listing.slice(8, 10), listing.at(-1)]), [
      { op: 0, status: 10, iid, tid: 232, ownerCid: npc, count: 1, slot: slot(0, 1, 0) },
      {
        event: { kind: 3, sourceId: npc, function: 9 },
        op: 0,
        iid,
        detail: { tid: 232, price: 24, count: 1, status: 10, ...slot(0, 1, 0) },
      },
      { op: 1, cid },
    ]);

    const [bought] = await after(shard, () => gm.shop.buy(iid, 2, slot(4, 3, 2)), gm);
    const own = bought[0].fields.iid;
    assert.equal(fieldsOf(bought), [
      { op: 0, status: 2, iid: own, tid: 232, ownerCid: cid, count: 2, slot: slot(4, 3, 2) },
      { op: 1, cid, money: 52n },
      { op: 2, cid, result: 2 },
    ]);
    const results = [gm.shop.buy(iid, 3), gm.shop.sell(iid)];
    assert.equal(await shard.run(Promise.all(results)), [3, 5]);
    assert.is(await shard.run(gm.shop.buy(iid, -1)), 6);
    const [sold] = await after(shard, () => gm.shop.sell(own), gm);
    assert.equal(fieldsOf(sold), [
      { op: 1, iid: own, ownerCid: cid },
      { op: 1, cid, money: 68n },
      { op: 3, cid, result: 0 },
    ]);

    const [again] = await after(shard, () => gm.shop.list(npc), gm);
    assert.equal(again.map(label), [...gm.model.shopEntries().map(() => 'item:1'), ...listing.map(label)]);
    assert.equal(gm.model.contradictions, []);
  }),
);

test(
  'changing gear, drinking and dropping gold send their packets in order, to the player and to onlookers',
  withShard(async (shard) => {
    const [gm, bob] = [await shard.joinAsGm('Gm'), await shard.join('Bob')];
    const { cid } = gm.model;
    const old = held(gm, BLADE).iid;
    for (const line of [`/additem ${BLADE}`, `/additem ${TONIC} 2`, '/money 9']) await gm.type(line);
    const fresh = held(gm, BLADE).iid;

    const [own, seen] = await after(shard, () => gm.bag.equip(fresh), gm, bob);
    const worn = { status: 3, iid: fresh, tid: BLADE, ownerCid: cid, count: 1 };
    assert.equal(
      [own.map(label), own[0].fields.status, own[0].fields.iid, own[1].fields],
      [['item:2', 'item:2', 'character:1'], 2, old, { op: 2, ...worn }],
    );
    assert.equal(fieldsOf(seen), [
      { op: 1, iid: old, ownerCid: cid },
      { op: 0, ...worn },
    ]);

    shard.world.components.Vitals.hp[gm.entity] = 1;
    const [drunk, watched] = await after(shard, () => gm.bag.use(held(gm, TONIC).iid), gm, bob);
    assert.equal([drunk.map(label), watched.map(label)], [['item:2', 'item:4', 'character:1'], ['character:1']]);
    assert.equal(drunk[1].fields, { op: 4, tid: TONIC, ownerCid: cid, targetCid: cid, cooldownMs: 2_000n });

    const [dropped] = await after(shard, () => gm.bag.dropGold(4), gm);
    const pile = {
      op: 0,
      status: 1,
      iid: 0x3000_0001,
      tid: 268,
      count: 4,
      ground: { position: gm.model.self.lastMove.to },
    };
    assert.equal(fieldsOf(dropped), [{ op: 1, cid, money: 5n }, pile]);
  }),
);

test(
  'a slot with a part out of range is no slot, and not another one',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    await gm.type('/additem 642');
    const before = held(gm, 642);
    for (const wanted of [slot(0, 2, 5), slot(1, -1, 0), slot(5, 0, 0), { bag: 2 }]) {
      assert.equal((await after(shard, () => gm.bag.move(before.iid, wanted), gm))[0][0].fields.slot, before.slot);
    }
  }),
);

test(
  'R-CHAT-1, R-CHAT-3: lines keep their accents and colour, and name the true sender',
  withShard(async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    const forged = { op: 0, senderCid: bob.model.cid, senderName: 'Bob', message: 'Café à 5€\x01FF8800' };
    const line = { ...forged, senderCid: ann.model.cid, senderName: 'Ann' };
    const heardOn = async (channel) =>
      (await after(shard, () => ann.channel.send(chat, { ...forged, channel, targetName: 'bob' }), ann, bob)).map(
        fieldsOf,
      );
    assert.equal(await heardOn(0), [[{ ...line, channel: 0 }], [{ ...line, channel: 0 }]]);
    assert.equal((await heardOn(5))[1], [{ ...line, channel: 5, targetName: 'Bob' }]);
    for (const channel of [1, 7, 10]) assert.equal(await heardOn(channel), [[], []]);

    await after(shard, () => ann.talk.shout('Hey', '00ff00'));
    assert.equal(bob.model.chat.at(-1), { channel: 1, text: 'Hey', colour: '00ff00', from: 'Ann', to: undefined });
    assert.equal(fieldsOf((await after(shard, () => bob.talk.blockWhispers(true), bob))[0]), [
      { op: 1, senderCid: bob.model.cid },
    ]);
    assert.equal(await heardOn(5), [[{ op: 3, targetName: 'Bob' }], []]);
  }),
);

test(
  'R-CHAT-2, R-CHAT-4: a long announcement goes out on channel 10 in lines of 512 bytes at most',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const [lines] = await after(shard, () => shard.zone.order({ kind: 'announce', text: 'é'.repeat(600) }), ann);
    assert.equal(
      fieldsOf(lines),
      [512, 88].map((length) => ({ op: 0, channel: 10, message: 'é'.repeat(length) })),
    );
  }),
);

test.run();

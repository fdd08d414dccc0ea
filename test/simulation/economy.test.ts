// Several clients send random requests, valid or not. The books are kept from the tables and the clients' packets alone.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { isDrop } from '../../src/engine/entities.ts';
import { stateOf } from '../../src/engine/snapshots.ts';
import { ItemOp, ItemStatus, item as itemLayout } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { ShopOp, ShopResult, shop as shopLayout } from '../../src/protocols/aupacket/codec/layouts/npc.ts';
import { loadState } from '../../src/roles/realm/roster.ts';
import { GOLD_TID, ItemType, NpcFunction, Part } from '../../src/tables/content.ts';
import { always, arenaContent, at, gear, item, PREY, range, weapon } from '../support/arena.ts';
import { withShard } from '../support/stepped-shard.ts';

const TICKS = 800;
const SEEDS = [1, 2, 3].map((offset) => offset + 3 * Number(process.env.PROPERTY_SEED ?? 0));
const POTION = 20;
const ITEMS = [
  item(POTION, { itemType: ItemType.usable, stack: 5, buyPrice: 10, sellPrice: 3, restoresHp: 1, cooldownMs: 100 }),
  item(21, { stack: 100, buyPrice: 0.25 }),
  item(22, { buyPrice: 4e8, sellPrice: 3e8 }),
  gear(23, Part.leftHand, { buyPrice: 7, sellPrice: 2, con: 3 }),
  gear(24, Part.ring, { buyPrice: 9, sellPrice: 1, con: 5 }),
  gear(25, Part.body, { buyPrice: 5, minLevel: 9 }),
  weapon(26, { buyPrice: 8, sellPrice: 4, twoHanded: true }),
];
const ENTRIES = ITEMS.map(({ tid, stack }) => ({ tid, count: Math.min(stack, 3) }));
const content = arenaContent({
  items: ITEMS,
  shops: new Map([[1, { id: 1, entries: ENTRIES }]]),
  npcs: [{ functions: [{ function: NpcFunction.shop, value: 1 }] }],
  monsters: [{ ...PREY, count: 40, radius: 100, home: at(0), drops: [always(POTION, 7), always(24)] }],
});

const add = (totals, tid, count) => totals.set(tid, (totals.get(tid) ?? 0) + count);
const sorted = (totals) => [...totals].filter(([, count]) => count !== 0).sort((a, b) => a[0] - b[0]);
const byId = (a, b) => a[0] - b[0];
const slotNumber = (slot) => slot && slot.bag * 25 + slot.row * 5 + slot.column;

function onTheGround(world) {
  const { components, entityById } = world;
  const { GroundDrop, Identity } = components;
  const piles = [...entityById.values()].filter((entity) => isDrop(world, entity));
  return piles.map((pile) => [Identity.id[pile], Identity.tid[pile], GroundDrop.count[pile]]).sort(byId);
}

function allThereIs(world, clients) {
  const totals = new Map();
  for (const [, tid, count] of onTheGround(world)) add(totals, tid, count);
  for (const { entity } of clients) {
    add(totals, GOLD_TID, world.components.Player.gold[entity]);
    for (const { tid, count } of world.components.Inventory.items[entity]) add(totals, tid, count);
  }
  return totals;
}

/** Sends one request. Gives a function that enters in the books what its answers mean, and names the outcome. */
function act(client, clients, random: Random) {
  const { model, channel, bag } = client;
  const pick = (list) => list[random.below(list.length)];
  const anyIid = () => pick([0, -1, 2 ** 31 - 1, ...pick(clients).model.items.keys()]);
  const mostly = (list) => (random.below(10) > 0 && pick(list)?.iid) || anyIid();
  const iid = mostly(model.inventory());
  const target = model.inventory().find((held) => held.iid === iid);
  const count = pick([1, 1, 1, 2, 3, 5, 6, 100, 0, -1, 2 ** 31 - 1, -(2 ** 31), 2 ** 29]);
  const part = () => random.whole(-1, 5);
  const slot = pick([{ bag: part(), row: part(), column: part() }, pick(model.inventory())?.slot ?? {}]);
  const got = (packets, name, op) => packets.find((packet) => packet.name === name && packet.fields.op === op)?.fields;
  const moves = (name, send) => {
    send();
    return (_, packets) =>
      `${name} ${packets.filter((packet) => packet.name === 'item' && packet.fields.ownerCid === model.cid).length}`;
  };

  switch (
    pick([
      'buy',
      'buy',
      'buy',
      'buy',
      'sell',
      'move',
      'move',
      'split',
      'equip',
      'equip',
      'use',
      'destroy',
      'drop',
      'pick',
      'pick',
      'attack',
    ])
  ) {
    case 'buy': {
      const entryId = mostly(model.shopEntries());
      const entry = model.items.get(entryId);
      channel.send(shopLayout, { op: ShopOp.buy, iid: entryId, detail: { count, price: 0 }, ...slot });
      return (books, packets) => {
        const { result } = got(packets, 'shop', ShopOp.buy);
        if (result === ShopResult.bought) {
          add(books, entry.tid, count || entry.count);
          add(
            books,
            GOLD_TID,
            -Math.max(1, Math.round(content.items.get(entry.tid).buyPrice * (count || entry.count))),
          );
        }
        return `buy ${result}`;
      };
    }
    case 'sell':
      channel.send(shopLayout, { op: ShopOp.sell, iid });
      return (books, packets) => {
        const { result } = got(packets, 'shop', ShopOp.sell);
        if (result === ShopResult.sold) {
          add(books, target.tid, -target.count);
          add(books, GOLD_TID, content.items.get(target.tid).sellPrice * target.count);
        }
        return `sell ${result}`;
      };
    case 'use':
      bag.use(pick([iid, model.inventory().find(({ tid }) => tid === POTION)?.iid]));
      return (books, packets) => got(packets, 'item', ItemOp.used) && add(books, POTION, -1) && 'drunk';
    case 'destroy':
      bag.destroy(iid);
      return (books) => target?.status === ItemStatus.bag && add(books, target.tid, -target.count) && 'destroyed';
    case 'pick': {
      // Ids rise by one, so a guess can name a pile that another player drops in this very tick.
      const guess = { iid: Math.max(0, ...model.groundItems().map((pile) => pile.iid)) + 1 };
      const groundItemId = mostly([...model.groundItems().slice(-2), guess]);
      const goldBefore = model.self.gold;
      channel.send(itemLayout, { op: ItemOp.pickUp, iid: groundItemId });
      return (books, packets) => {
        const { status, tid, count: amount } = got(packets, 'item', ItemOp.pickUpResult);
        // R-GOLD-1
        if (status === 0 && tid === GOLD_TID) add(books, GOLD_TID, -Math.max(0, goldBefore + amount - 1e9));
        return `pick ${status}`;
      };
    }
    case 'move':
      return moves('move', () => bag.move(iid, slot));
    case 'split':
      return moves('split', () => bag.split(iid, count, slot));
    case 'equip':
      return moves('equip', () => bag.equip(iid));
    case 'drop':
      return moves('drop', () => bag.dropGold(count));
    default:
      return moves('attack', () => client.attack(pick(model.others('monster'))?.cid ?? 0));
  }
}

function assertModelsMatch(world, clients) {
  const { Inventory, Player, Stats, Vitals } = world.components;
  for (const { model, entity } of clients) {
    assert.equal(
      [model.self.gold, model.self.hp, model.self.maxHp],
      [Player.gold[entity], Vitals.hp[entity], Stats.maxHp[entity]],
    );
    assert.equal(
      model
        .groundItems()
        .map(({ iid, tid, count }) => [iid, tid, count])
        .sort(byId),
      onTheGround(world),
    );
    for (const owner of clients) {
      const known = Inventory.items[owner.entity].filter(({ worn }) => worn || owner.entity === entity);
      assert.equal(
        model
          .inventory(owner.model.cid)
          .map(({ iid, tid, count, slot }) => [iid, tid, count, slotNumber(slot)])
          .sort(byId),
        known.map(({ liveId, tid, count, worn, slot }) => [liveId, tid, count, worn ? undefined : slot]).sort(byId),
      );
    }
    const items = Inventory.items[entity];
    assert.is(new Set(items.map(({ worn, slot }) => `${worn} ${slot}`)).size, items.length, 'two items share a place');
    assert.ok(
      items.every(
        ({ tid, count, slot }) => count >= 1 && count <= content.items.get(tid).stack && slot >= 0 && slot < 125,
      ),
    );
    assert.equal(model.contradictions, []);
  }
}

for (const seed of SEEDS) {
  const settings = { 'world.seed': seed, 'villages.human': [0, 0, 0], 'limits.ground_items': 5_000 };
  test(
    `gold and items appear and vanish only by the rules, and every client knows the truth (seed ${seed})`,
    withShard(
      async (shard) => {
        const { world } = shard;
        const random = new Random(seed);
        const clients = [];
        for (const [index, gold] of [50, 5_000, 9e8, 1e9].entries()) {
          const client = await shard.joinAsGm(`Player${index}`);
          await client.type(`/money ${gold}`);
          if (index >= 2) await client.type(`/additem ${index === 2 ? 25 : 22} 122`);
          await shard.run(client.shop.list(client.model.others('npc')[0].cid));
          clients.push(client);
        }

        const books = allThereIs(world, clients);
        const outcomes = new Set();
        for (const _ of range(TICKS)) {
          const kills = world.counts.kills;
          const settlements = clients.map((client) => act(client, clients, random));
          await shard.step();
          for (const [index, settle] of settlements.entries())
            outcomes.add(settle(books, clients[index].packets.splice(0)));
          add(books, POTION, 7 * (world.counts.kills - kills));
          add(books, 24, world.counts.kills - kills);
          assert.equal(sorted(allThereIs(world, clients)), sorted(books));
          assertModelsMatch(world, clients);
        }

        const wanted = [
          'buy 2',
          'buy 3',
          'buy 4',
          'buy 5',
          'buy 6',
          'sell 0',
          'sell 1',
          'sell 5',
          'pick 0',
          'pick 1',
          'drunk',
          'destroyed',
          'split 2',
          'equip 2',
        ];
        assert.equal(
          wanted.filter((outcome) => !outcomes.has(outcome)),
          [],
          'outcomes that the run never reached',
        );
        await shard.step(200);
        const saved = clients.flatMap(({ model }) => loadState(shard.store, model.cid).items);
        const live = clients.flatMap(({ entity }) => stateOf(world, entity).items);
        assert.equal([saved, new Set(saved.map(({ id }) => id)).size], [live, live.length]);
      },
      settings,
      { content },
    ),
  );
}

test.run();

import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { HOUR_MS, netOf } from '../../src/contracts/economy.ts';
import { unpackBackup } from '../../src/roles/realm/backups/files.ts';
import { EconomyService } from '../../src/roles/realm/economy/economy-service.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { GOLD_TID, NpcFunction } from '../../src/tables/content.ts';
import { arenaContent, item, SWORD_TID } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { historyOf } from '../support/ledger.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { steppedShard, withShard } from '../support/stepped-shard.ts';

const GEM = 20;
const content = arenaContent({
  sword: { name: 'Short Sword', buyPrice: 400, sellPrice: 9 },
  items: [item(GEM, { name: 'Gem', stack: 9, buyPrice: 10 })],
  shops: new Map([[1, { id: 1, entries: [{ tid: GEM, count: 1 }] }]]),
  npcs: [{ name: 'Odile', functions: [{ function: NpcFunction.shop, value: 1 }] }],
});
const VILLAGE = { 'villages.human': [0, 0, 0] };
const inVillage = (body) => withShard(body, VILLAGE, { content });
const command = async ({ realm }, line) =>
  (await realm.commands.execute({ source: 'shell', name: 'test', level: 1 }, line)).lines;

/** Also asserts that the totals agree with `db check`. */
async function flowsOf({ realm, store }) {
  const { held } = await realm.economy.view({ view: 'richest', days: 1 });
  const { gold, problems } = checkStore(store);
  assert.equal([netOf(realm.economy.flows), held, problems], [gold, gold, []]);
  return structuredClone(realm.economy.flows);
}

async function act(shard, ...requests) {
  for (const request of requests) {
    request();
    await shard.step(300);
  }
}

const trade = (shard, one, other, ...offers) =>
  act(
    shard,
    () => one.trade.ask(other.model.cid),
    () => other.trade.accept(),
    ...offers,
    () => [one, other].map((trader) => trader.trade.lock()),
    () => [one, other].map((trader) => trader.trade.confirm()),
  );

async function dropFor(shard, dropper, taker, gold) {
  await act(shard, () => dropper.bag.dropGold(gold));
  await shard.run(taker.pickUp((await shard.run(taker.until(() => taker.model.groundItems()[0]))).iid));
  await shard.step(200);
}

test(
  'gold made less gold destroyed is the gold that db check finds, wherever it goes',
  inVillage(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
    await ann.type('/money 1000');
    const [entry] = await shard.run(ann.shop.list(ann.model.others('npc')[0].cid));
    await shard.run(ann.shop.buy(entry.iid, 3));
    await dropFor(shard, ann, bea, 200);
    await act(shard, () => ann.bag.dropGold(50));
    assert.equal(await flowsOf(shard), {
      made: { gm: 1_000, 'picked-up': 200 },
      destroyed: { bought: 30, dropped: 250 },
    });

    await shard.step(46_000);
    assert.is(shard.world.counts.groundItems, 0);
    await trade(shard, ann, bea, () => ann.trade.offerGold(70));
    assert.is((await flowsOf(shard)).made.traded, undefined);
    assert.equal(await command(shard, '/richest'), [
      'The richest characters:',
      '1. Ann (#1): 650 gold, 70.7% of all',
      '2. Bea (#2): 270 gold, 29.3% of all',
    ]);

    await shard.run(shard.realm.deleteCharacter({ ...shard.principalOf('Bea-account'), name: 'Bea' }));
    await flowsOf(shard);
    assert.equal(await command(shard, '/economy'), [
      'Characters hold 650 gold, 650 more over the last 24 hours.',
      'Made: 1,200',
      '  gm: 1,000',
      '  picked-up: 200',
      'Destroyed: 550',
      '  character-deleted: 270',
      '  dropped: 250',
      '  bought: 30',
    ]);
    assert.is((await command(shard, '/richest')).length, 2);
    assert.match((await command(shard, '/transfers'))[1], '1. Ann (#1) to Bea (#2): 200');
    for (const line of ['/economy 0', '/transfers 91', '/playtime 8', '/richest 1'])
      assert.match((await command(shard, line))[0], /^Usage: /);
  }),
);

test(
  "lopsided trades and others' dropped gold are transfers, and fair trades, one's own gold and a GM's undo are not",
  inVillage(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
    const swordOf = ({ model }) => model.inventory().find(({ tid }) => tid === SWORD_TID).iid;
    await ann.type('/money 1000');
    await act(shard, () => [ann, bea].map((owner) => owner.bag.unequip(swordOf(owner))));
    await trade(shard, ann, bea, () => [ann.trade.offer(swordOf(ann)), bea.trade.offer(swordOf(bea))]);
    await trade(shard, ann, bea, () => [ann.trade.offerGold(5), bea.trade.offer(swordOf(bea))]);
    await dropFor(shard, ann, ann, 900);
    await dropFor(shard, ann, bea, 100);

    const [sword, gold] = ['Short Sword', 'Gold'].map((name) => historyOf(shard, 'Bea', name).at(-1));
    await ann.type(`/undo_trade ${sword.trade} confirm`);
    assert.is(historyOf(shard, 'Bea', 'Short Sword').at(-1).cause, 'undone');
    assert.equal(await command(shard, '/transfers 7'), [
      'The largest one-way transfers of the last 7 days:',
      `1. Bea (#2) to Ann (#1): 400 for 5, chiefly 1 Short Sword (${sword.item}), traded at ${sword.at} (${sword.trade})`,
      `2. Ann (#1) to Bea (#2): 100 for 0, chiefly 100 Gold, picked-up at ${gold.at}`,
    ]);
  }),
);

test('the totals outlive a stop, and a crash before they are saved', async () => {
  const first = await steppedShard(VILLAGE, { content });
  const ann = await first.joinAsGm('Ann');
  await ann.type('/money 1000');
  await first.step(10_100);
  await ann.type('/money 400');
  const crashed = tempFolder();
  await first.store.copyTo(crashed);
  assert.equal(first.store.getMeta('economy').destroyed, {});
  await first.stop();
  for (const dataFolder of [first.dataFolder, crashed]) {
    const shard = await steppedShard(VILLAGE, { content, dataFolder });
    assert.is(shard.realm.economy.flows, undefined);
    assert.equal(await flowsOf(shard), { made: { gm: 1_000 }, destroyed: { gm: 600 } });
    await shard.stop();
  }
});

for (const format of [1, 2]) {
  test(`a backup of format ${format} is added up from its ledger`, async () => {
    const dataFolder = tempFolder();
    await unpackBackup(join(import.meta.dirname, `../fixtures/format-${format}/store.backup`), dataFolder);
    await (await Store.open(dataFolder, { unpackedFrom: 'a fixture' })).close();
    const shard = await steppedShard({}, { dataFolder });
    const { made } = await flowsOf(shard);
    assert.ok(made.gm > 0 && made.unrecorded === undefined, JSON.stringify(made));
    await shard.stop();
  });
}

function goldEntry(characterId, change, left, more = {}) {
  const gold = { at: new Date().toISOString(), name: 'Gold', tid: GOLD_TID, character: 'x', cause: 'looted' };
  return { ...gold, characterId, change, left, ...more };
}

/** A store with three characters' ids, and a service on it with a clock that the test sets. */
async function bareStore() {
  const [clock, online] = [{ ms: 0 }, []];
  const store = await Store.open(tempFolder(), { clock: () => clock.ms });
  await store.transaction(() => store.next('character', 3));
  const options = { store, log: pino({ level: 'error' }), clock: () => clock.ms, rules: { priceOfItem: () => 1 } };
  const start = () => new EconomyService(options, { everyone: () => online.map((id) => ({ id })) });
  const save = (golds, entries) =>
    store.putStates(
      Object.entries(golds).map(([id, gold]) => [Number(id), JSON.stringify({ gold })]),
      entries,
    );
  return { clock, online, store, start, save };
}

async function caughtUp(economy, view = 'economy', days = 1) {
  while ((await economy.view({ view, days })).isPartial) await economy.advance(0);
  return economy.view({ view, days });
}

test('gold from before the ledger, from a gap or from pages that went unread is unrecorded', async () => {
  const { store, start, save } = await bareStore();
  await save({ 1: 500, 2: 30 }, [goldEntry(2, 10, 30)]);
  const economy = start();
  const { held, made } = await caughtUp(economy);
  assert.equal([held, made, economy.flows.made], [530, { looted: 10 }, { unrecorded: 520, looted: 10 }]);

  await save({ 1: 100 }, [goldEntry(0, 7, 0, { cause: 'gap', tid: 0 })]);
  assert.equal([(await caughtUp(economy)).held, economy.flows.destroyed], [130, { unrecorded: 400 }]);

  await save({ 3: 5 }, [goldEntry(3, 5, 5)]);
  await store.batch(() => store.ledger.keys().map((key) => store.ledger.remove(key)));
  await save({ 2: 31 }, [goldEntry(2, 1, 31)]);
  assert.equal([(await caughtUp(economy)).held, economy.flows.made], [136, { unrecorded: 525, looted: 11 }]);
  await store.close();
});

test('db check finds a lost record of balances, and the next start makes it good', async () => {
  const { store, start, save } = await bareStore();
  const isFound = () => checkStore(store).problems.some((problem) => problem.includes('sum of the balances'));
  const run = async () => {
    const economy = start();
    const { rows } = await caughtUp(economy, 'richest');
    await economy.close();
    assert.equal([rows.map(({ gold }) => gold), isFound()], [[9], false]);
  };
  await save({ 1: 9 }, [goldEntry(1, 9, 9)]);
  await run();
  await store.economy.balances.remove(0);
  assert.ok(isFound());
  await run();
  await store.close();
});

test('a long ledger is read in slices, and a trade that spans two of them counts once', async () => {
  const { store, start, save } = await bareStore();
  const loot = Array.from({ length: 1_999 }, (_, index) => goldEntry(1, 1, index + 1));
  const traded = { cause: 'traded', at: loot[0].at };
  const halves = [
    goldEntry(1, -900, 1_099, { ...traded, otherId: 2 }),
    goldEntry(2, 900, 900, { ...traded, otherId: 1 }),
  ];
  await save({ 1: 1_099, 2: 900 }, [...loot, ...halves]);
  const economy = start();
  assert.equal([(await economy.view({ view: 'economy', days: 1 })).isPartial, economy.flows], [true, undefined]);
  const { rows } = await caughtUp(economy, 'transfers');
  assert.equal(
    rows.map(({ from, to, given }) => [from.id, to.id, given]),
    [[1, 2, 900]],
  );
  assert.equal(economy.flows, { made: { looted: 1_999 }, destroyed: {} });
  await store.close();
});

test('a span has the hours or days in it, and 90 days of hours are kept', async () => {
  const { store, start, save } = await bareStore();
  const now = Date.now();
  const hourly = (_, index) =>
    goldEntry(1, 1, index + 1, { at: new Date(now - (2_199 - index) * HOUR_MS).toISOString() });
  await save({ 1: 2_200 }, Array.from({ length: 2_200 }, hourly));
  const economy = start();
  for (const [days, count, each] of [
    [1, 24, 1],
    [30, 30, 24],
  ]) {
    const { periods } = await caughtUp(economy, 'economy', days);
    assert.equal([periods.length, periods[0].made, periods.at(-1).held], [count, { looted: each }, 2_200]);
    assert.is(periods[1].held - periods[0].held, each);
  }
  await economy.close();
  assert.equal([store.economy.goldHours.getCount(), store.getMeta('economy').made], [2_160, { looted: 2_200 }]);
  await store.close();
});

test('play time ranks those who never log out, shows the breaks of the rest, and is kept for a week', async () => {
  const { clock, online, store, start } = await bareStore();
  await store.batch(() => Array.from({ length: 200 }, (_, hour) => store.economy.playHours.put(hour, [[3, 60]])));
  clock.ms = HOUR_MS - (store.now() % HOUR_MS) - 30_000;
  const economy = start();
  for (let minute = 0; minute < 240; minute++) {
    online.splice(0, 2, ...(minute < 50 || minute >= 200 ? [1, 2] : [2]));
    await economy.advance((clock.ms += 60_000));
  }
  const { hours, rows } = await start().view({ view: 'playtime', days: 7 });
  const figures = rows.map(({ id, minutes, longestBreakHours }) => [id, minutes, longestBreakHours]);
  assert.equal([hours, ...figures], [4, [2, 240, 0], [1, 90, 2]]);
  assert.is(store.economy.playHours.getCount(), 168);
  await store.close();
});

test("a cluster adds up every zone's gold and players", async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < -474000', 'east: x >= -474000'] });
  const [ann, bea] = [await cluster.joinAsGm('Ann'), await cluster.joinAsGm('Bea')];
  bea.talk.say(`/move ${cluster.zonesOf(ann)[0] === 'west' ? -470_000 : -480_000},0`);
  await cluster.until(() => cluster.zonesOf(bea).length === 1 && cluster.zonesOf(bea)[0] !== cluster.zonesOf(ann)[0]);
  await cluster.step(1_000);
  await act(cluster, () => [ann.talk.say('/money 5'), bea.talk.say('/money 7')]);
  await cluster.step(60_000);
  assert.equal(await flowsOf(cluster), { made: { gm: 12 }, destroyed: {} });
  assert.match((await command(cluster, '/playtime'))[2], '2. Bea (#2): 0 h 1 min');
  await cluster.stop();
});

test.run();

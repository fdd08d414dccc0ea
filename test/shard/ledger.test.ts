import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeCause } from '../../src/messages/ledger-text.ts';
import { readHistory } from '../../src/realm/ledger/history.ts';
import { checkStore } from '../../src/realm/store/check.ts';
import { ItemType, NpcFunction } from '../../src/tables/content.ts';
import { always, arenaContent, at, item, PREY, SWORD_TID } from '../support/arena.ts';
import { historyOf } from '../support/ledger.ts';
import { withShard } from '../support/stepped-shard.ts';

const POTION = 20;
const DAY_MS = 86_400_000;
const content = arenaContent({
  sword: { name: 'Short Sword', sellPrice: 9 },
  items: [item(POTION, { name: 'Potion', itemType: ItemType.usable, stack: 9, buyPrice: 10, restoresHp: 1 })],
  shops: new Map([[1, { id: 1, entries: [{ tid: POTION, count: 1 }] }]]),
  npcs: [{ name: 'Odile', functions: [{ function: NpcFunction.shop, value: 1 }] }],
  monsters: [{ ...PREY, home: at(50), drops: [always(POTION, 2)] }],
});
const inVillage = (body, settings = {}) => withShard(body, { 'villages.human': [0, 0, 0], ...settings }, { content });
const told = (entries) =>
  entries.map((entry) => `${entry.change} ${entry.name} (${entry.left}): ${describeCause(entry)}`);
const held = ({ model }, tid) => model.belongings().filter((stack) => stack.tid === tid);

test(
  'every gain and loss is in the ledger, in order, with its cause',
  inVillage(async (shard) => {
    const ann = await shard.joinAsGm('Ann');
    const act = async (request) => {
      request();
      await shard.step(200);
    };
    await ann.type('/money 100');
    ann.attack(ann.model.others('monster')[0].cid);
    await shard.run(ann.pickUp((await shard.run(ann.until(() => ann.model.groundItems()[0]))).iid));
    const [entry] = await shard.run(ann.shop.list(ann.model.others('npc')[0].cid));
    await shard.run(ann.shop.buy(entry.iid, 3));
    await shard.run(ann.shop.buy(entry.iid, 9));
    await act(() => ann.bag.split(held(ann, POTION)[0].iid, 2, { bag: 1, row: 0, column: 0 }));
    await act(() => ann.bag.move(held(ann, POTION)[1].iid, held(ann, POTION)[0].slot));
    shard.world.components.Vitals.hp[ann.entity] = 1;
    await act(() => ann.bag.use(held(ann, POTION)[0].iid));
    await act(() => ann.bag.destroy(held(ann, POTION)[0].iid));
    await act(() => ann.bag.unequip(held(ann, SWORD_TID)[0].iid));
    await act(() => ann.shop.sell(held(ann, SWORD_TID)[0].iid));

    const entries = historyOf(shard, 'ANN');
    const [first, second] = new Set(entries.filter(({ tid }) => tid === POTION).map((potion) => potion.item));
    assert.equal(told(entries), [
      '1 Short Sword (1): starting kit',
      '100 Gold (100): GM command by Ann-account',
      '2 Potion (2): looted',
      '3 Potion (5): bought from Odile',
      '-30 Gold (70): bought from Odile',
      `2 Potion (2): split with ${first}`,
      `-2 Potion (3): split with ${second}`,
      `-2 Potion (0): merged with ${first}`,
      `2 Potion (5): merged with ${second}`,
      '-1 Potion (4): used',
      '-4 Potion (0): destroyed',
      '-1 Short Sword (0): sold to Odile',
      '9 Gold (79): sold to Odile',
    ]);
    const ofSword = [entries[0], entries.at(-2)];
    assert.equal(historyOf(shard, { item: entries[0].item }), ofSword);
    for (const search of ['sWord', `${SWORD_TID}`]) assert.equal(historyOf(shard, 'Ann', search), ofSword);
    assert.equal(checkStore(shard.store), { accounts: 1, characters: 1, items: 0, gold: 79, problems: [] });
  }),
);

test(
  'gold that is passed on is in both histories',
  inVillage(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
    await ann.type('/money 50');
    ann.bag.dropGold(20);
    await shard.run(bea.pickUp((await shard.run(bea.until(() => bea.model.groundItems()[0]))).iid));
    await shard.step(200);
    const pickUp = '20 Gold (20): picked up from Ann';
    assert.equal(told(historyOf(shard, 'Ann', 'gold')).slice(1), ['-20 Gold (30): dropped on the ground', pickUp]);
    assert.equal(told(historyOf(shard, 'Bea', 'gold')), [pickUp]);
  }),
);

test(
  'a history follows a character through an offline gift, a new name and its deletion',
  inVillage(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    await shard.ticket('Ann');
    for (const line of [`/create Ann ${POTION} 3`, '/rename_char Ann Anna']) await gm.type(line);
    await (await shard.signIn('Ann-account')).deleteCharacter('Anna');
    assert.equal(told(historyOf(shard, 'anna')), [
      '1 Short Sword (1): starting kit',
      '3 Potion (3): GM command by Gm-account',
      '-1 Short Sword (0): deleted with the character',
      '-3 Potion (0): deleted with the character',
    ]);
    assert.equal([historyOf(shard, 'Nobody'), historyOf(shard, 'x'.repeat(5_000))], [undefined, undefined]);
    assert.equal(historyOf(shard, { item: 'x'.repeat(5_000) }), []);
    assert.equal(checkStore(shard.store).problems, []);
  }),
);

const gift = (left: number) => ({
  at: '',
  name: 'Gold',
  characterId: 1,
  character: 'Ann',
  tid: 4,
  change: 1,
  left,
  cause: 'gm',
});

async function atTime(unixMs: number, work) {
  const { now } = Date;
  Date.now = () => unixMs;
  await work().finally(() => (Date.now = now));
}

async function letRetentionRun(shard) {
  for (let tick = 0; tick < 300; tick++) {
    await shard.step();
    await shard.store.batch(() => {});
  }
}

test(
  'entries go once they are older than ledger.days, and so does their index',
  inVillage(
    async (shard) => {
      for (let days = 40; days > 0; days--)
        await atTime(Date.now() - (days - 0.5) * DAY_MS, () => shard.store.putStates([], [gift(days)]));
      await shard.ticket('Ann');
      assert.is(historyOf(shard, 'Ann', 'gold').length, 40);
      await letRetentionRun(shard);
      assert.equal(
        historyOf(shard, 'Ann', 'gold').map(({ left }) => left),
        [3, 2, 1],
      );
      assert.is(shard.store.ledger.keysAbout(1, 100).length, 4);
    },
    { 'ledger.days': 3 },
  ),
);

test(
  'beyond ledger.most_mb the oldest go first',
  inVillage(
    async (shard) => {
      await shard.ticket('Ann');
      const entries = Array.from({ length: 60_000 }, (_, left) => ({ ...gift(left), other: crypto.randomUUID() }));
      await shard.store.putStates([], entries);
      assert.ok(shard.store.ledger.bytes() > 1.2 * 2 ** 20);
      await letRetentionRun(shard);
      const kept = historyOf(shard, 'Ann');
      assert.ok(shard.store.ledger.bytes() <= 2 ** 20 && kept.length > 10_000, `${kept.length}`);
      assert.equal([kept[0].left, kept.at(-1).left], [60_000 - kept.length, 59_999]);
    },
    { 'ledger.most_mb': 1 },
  ),
);

test(
  'entries that cannot wait out a long failure leave a gap that says so, and the character is whole',
  inVillage(async (shard) => {
    const ann = await shard.join('Ann');
    const putStates = shard.store.putStates.bind(shard.store);
    shard.store.putStates = () => Promise.reject(new Error('no space left'));
    for (let gold = 1; gold <= 50_010; gold++) {
      void shard.zone.order({ kind: 'setGold', playerId: ann.model.cid, gold });
      if (gold % 1_000 === 0) await shard.step();
    }
    await shard.step(1_000);
    shard.store.putStates = putStates;
    await shard.step(1_100);
    assert.is(historyOf(shard, 'Ann', 'gold').length, 50_000);
    assert.is(shard.warnings().find(({ msg }) => msg.includes('gap')).entries, 10);
    assert.ok(Date.parse(readHistory(shard.store, { of: { character: 'Ann' } }).gapAt) > 0);
    const { gold, problems } = checkStore(shard.store);
    assert.equal([gold, problems], [50_010, []]);
  }),
);

test.run();

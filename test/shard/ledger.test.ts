import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeCause } from '../../src/contracts/ledger-text.ts';
import { readHistory } from '../../src/roles/realm/ledger/history.ts';
import { Retention } from '../../src/roles/realm/ledger/retention.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { ItemType, NpcFunction } from '../../src/tables/content.ts';
import { always, arenaContent, at, item, PREY, SWORD_TID } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { historyOf } from '../support/ledger.ts';
import { withShard } from '../support/stepped-shard.ts';
import { withClockOff, YEAR_MS } from '../support/wall-clock.ts';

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
const held = ({ model }, tid) => model.inventory().filter((stack) => stack.tid === tid);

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
    const { deletedAt, ...character } = readHistory(shard.store, { of: { character: 'Ann' } }).character;
    assert.equal(character, { id: 2, name: 'Anna', account: 'Ann-account', formerNames: ['Ann'] });
    assert.is(deletedAt, historyOf(shard, '#2').at(-1).at);
    assert.equal([historyOf(shard, 'Nobody'), historyOf(shard, 'x'.repeat(5_000))], [undefined, undefined]);
    assert.equal(historyOf(shard, { item: 'x'.repeat(5_000) }), []);
    assert.equal(checkStore(shard.store).problems, []);

    await shard.store.batch(() => {
      for (const key of shard.store.ledger.keys()) shard.store.ledger.remove(key);
    });
    assert.equal(
      [historyOf(shard, 'Ann'), historyOf(shard, '#2'), shard.store.ledger.bytes()],
      [undefined, undefined, 0],
    );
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

const leftIn = ({ ledger }) => ledger.keys().flatMap((key) => ledger.read(key).map(({ left }) => left));

/** A store that keeps three days, with a monotonic clock that the test sets. */
async function retainedStore(data = tempFolder()) {
  const [clock, warnings] = [{ ms: 0 }, []];
  const store = await Store.open(data, { clock: () => clock.ms });
  const settings = resolveSettings({ 'ledger.days': 3 });
  const retention = new Retention(store, settings, { warn: (line) => warnings.push(line) });
  async function run() {
    for (let round = 0; round < 5; round++) {
      clock.ms += 10_000;
      retention.advance(clock.ms);
      await store.batch(() => {});
    }
  }
  return { data, clock, store, retention: { run, warnings } };
}

async function letRetentionRun(shard) {
  for (let tick = 0; tick < 300; tick++) {
    await shard.step();
    await shard.store.batch(() => {});
  }
}

test('entries go once the shard has run for ledger.days, and so does their index', async () => {
  const { clock, store, retention } = await retainedStore();
  for (let days = 40; days > 0; days--) {
    await store.putStates([], [gift(days)]);
    clock.ms += days > 1 ? DAY_MS : DAY_MS / 2;
  }
  await retention.run();
  assert.equal(leftIn(store), [3, 2, 1]);
  assert.is(store.ledger.keysAbout(1, 100).length, 3);
  await store.close();
});

for (const years of [1, -1]) {
  test(`a clock ${years} years off, at start or later, neither empties the ledger nor prolongs it`, async () => {
    const first = await retainedStore();
    await first.store.putStates([], [gift(1)]);
    await withClockOff(years * YEAR_MS, async () => {
      await first.store.putStates([], [gift(2)]);
      await first.retention.run();
      await first.store.saveClock();
      await first.store.close();
      const wrong = await retainedStore(first.data);
      await wrong.store.putStates([], [gift(3)]);
      await wrong.retention.run();
      await wrong.store.saveClock();
      await wrong.store.close();
    });
    const { clock, store, retention } = await retainedStore(first.data);
    await retention.run();
    assert.equal(leftIn(store), [1, 2, 3]);
    clock.ms += 3.1 * DAY_MS;
    await store.putStates([], [gift(4)]);
    await retention.run();
    assert.equal([leftIn(store), retention.warnings], [[4], []]);
    await store.close();
  });
}

test(
  'every history says where the ledger begins',
  inVillage(async (shard) => {
    const beginningFor = (of) => readHistory(shard.store, { of }).beginsAt;
    assert.is(beginningFor({ item: '1-1' }), undefined);
    await shard.store.putStates([], [{ ...gift(1), characterId: 9, at: '2020-01-01T00:00:00.000Z' }]);
    await shard.ticket('Ann');
    for (const of of [{ character: 'Ann' }, { item: '9-9' }, { item: 'x' }])
      assert.is(beginningFor(of), '2020-01-01T00:00:00.000Z');
  }),
);

test(
  'beyond ledger.most_mb the oldest go first, and the shard warns of it',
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
      assert.is(shard.warnings().filter(({ msg }) => msg.includes('raise ledger.most_mb')).length, 1);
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

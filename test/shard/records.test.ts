// Seeing and editing characters, undoing trades, and restoring and undeleting characters.
import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { restoreBackup } from '../../src/roles/realm/backups/restore.ts';
import { InventoryLocks } from '../../src/roles/realm/inventory-locks.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { ItemType, NpcFunction } from '../../src/tables/content.ts';
import { arenaContent, item, SWORD_TID } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { historyOf } from '../support/ledger.ts';
import { admin, backUpNow, stacksOf, storedOf, trade } from '../support/records.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { KNIGHT, withShard } from '../support/stepped-shard.ts';

const POTION = 20;
const SPARE_SLOT = { bag: 1, row: 0, column: 0 };
const content = arenaContent({
  sword: { name: 'Sword', sellPrice: 9 },
  items: [item(POTION, { name: 'Potion', itemType: ItemType.usable, stack: 20, buyPrice: 10, sellPrice: 1 })],
  shops: new Map([[1, { id: 1, entries: [{ tid: POTION, count: 1 }] }]]),
  npcs: [{ name: 'Odile', functions: [{ function: NpcFunction.shop, value: 1 }] }],
});

/** Ann has 100 gold, 10 potions and a sword in her bag. Bob wears his. The store must pass its check afterwards. */
const withTwo = (body, settings = {}) =>
  withShard(
    async (shard) => {
      const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
      ann.bag.unequip(stacksOf(ann, SWORD_TID)[0].iid);
      await admin(shard, '/money 100 Ann');
      await admin(shard, `/create Ann ${POTION} 10`);
      const act = async (request) => {
        request();
        await shard.step(300);
      };
      await body({ shard, ann, bob, act, type: (line, caller?) => admin(shard, line, caller) });
      await shard.step(300);
      assert.equal(checkStore(shard.store).problems, []);
      assert.equal(shard.warnings(), []);
    },
    { 'villages.human': [0, 0, 0], ...settings },
    { content },
  );

const countOf = (items, tid) => items.reduce((sum, stack) => sum + (stack.tid === tid ? stack.count : 0), 0);
/** Gold, swords and potions. */
const shown = ({ model }) => [model.self.gold, ...[SWORD_TID, POTION].map((tid) => countOf(model.inventory(), tid))];
function stored(shard, name) {
  const { gold, items } = storedOf(shard, name);
  return [gold, countOf(items, SWORD_TID), countOf(items, POTION)];
}
const scam = (shard, ann, bob) => trade(shard, [ann, 60, ...ann.model.inventory()], [bob]);
async function leave(shard, client) {
  await client.close();
  await shard.step(300);
}

test(
  'R-GM-18: a GM sees, takes from and edits a character, online or not, and is shown the effect first',
  withTwo(async ({ shard, ann, bob, type }) => {
    shard.world.components.ScriptData.saved[ann.entity] = { tally: '{"kills":3}' };
    assert.match(await type(`/take Ann ${POTION} 4`), /^Ann: -4 Potion \(\d+-\d+\), 6 left\nNothing has changed/);
    assert.equal(shown(ann), [100, 1, 10]);
    await type(`/take Ann ${POTION} 4 confirm`);
    await type('/take Ann gold 30 confirm');
    assert.equal(
      [shown(ann), stored(shard, 'Ann')],
      [
        [70, 1, 6],
        [70, 1, 6],
      ],
    );

    const armed = shard.world.components.Stats.maxDamage[bob.entity];
    await type(`/take Bob ${storedOf(shard, 'Bob').items[0].id} confirm`);
    assert.equal(shown(bob), [0, 0, 0]);
    assert.ok(shard.world.components.Stats.maxDamage[bob.entity] < armed);

    await leave(shard, ann);
    const before = storedOf(shard, 'Ann');
    assert.is(await type('/take Ann gold 71 confirm'), 'Refused: Ann has only 70 of that.');
    assert.match(await type('/take Ann potion confirm'), 'Refused: potion is not a TID');
    assert.match(await type('/take Ann gold 5 yes'), 'Refused: Usage');
    assert.match(await type('/level 2 Ann'), 'Ann: level 1 to 2');
    assert.match(await type('/money 5 Ann'), 'Ann: -65 Gold, 5 left');
    assert.equal(storedOf(shard, 'Ann').level + storedOf(shard, 'Ann').gold, before.level + before.gold);
    for (const line of ['/level 2 Ann', '/money 5 Ann', `/take Ann ${SWORD_TID}`]) await type(`${line} confirm`);
    assert.match(
      await type('/bag ann'),
      /^Ann \(#1, offline\) is level 2, with 0 experience and 5 gold.\n6 Potion \(.+\), TID 20\nScript data tally: {"kills":3}$/,
    );
  }),
);

for (const offline of [[], ['Ann'], ['Bob'], ['Ann', 'Bob']])
  test(
    `R-GM-19: an undo moves the very stacks back, once, with ${offline.join(' and ') || 'nobody'} offline`,
    withTwo(async ({ shard, ann, bob, type }) => {
      const ids = () =>
        storedOf(shard, 'Ann')
          .items.map(({ id }) => id)
          .sort();
      const before = ids();
      const id = await scam(shard, ann, bob);
      for (const name of offline) await leave(shard, { Ann: ann, Bob: bob }[name]);
      assert.match(await type(`/undo_trade ${id}`), 'Bob: -60 Gold, 0 left');
      assert.equal(stored(shard, 'Bob'), [60, 2, 10]);

      const replies = await Promise.all([1, 2].map(() => type(`/undo_trade ${id} confirm`)));
      assert.match(replies[0], /Done\.$/);
      assert.match(replies[1], `Refused: Trade ${id} was undone at`);
      assert.equal(ids(), before);
      const clients = [
        offline.includes('Ann') ? await shard.join('Ann') : ann,
        offline.includes('Bob') ? await shard.join('Bob') : bob,
      ];
      assert.equal(clients.map(shown), [
        [100, 1, 10],
        [0, 1, 0],
      ]);
      assert.ok(await trade(shard, [clients[0], 1], [clients[1]]).then((next) => next !== id), 'they can trade again');
    }),
  );

test(
  'an undo follows splits and merges, says what has gone, and can follow the undoing of a later trade',
  withTwo(async ({ shard, ann, bob, act, type }) => {
    const mule = await shard.join('Mule');
    await type(`/create Bob ${POTION} 5`);
    const id = await scam(shard, ann, bob);
    const [own, received] = [5, 10].map((count) => stacksOf(bob, POTION).find((stack) => stack.count === count));
    await act(() => bob.bag.split(received.iid, 3, SPARE_SLOT));
    await act(() => bob.bag.move(stacksOf(bob, POTION).find(({ count }) => count === 3).iid, own.slot));
    await act(() => bob.bag.destroy(received.iid));
    const sword = stacksOf(bob, SWORD_TID).at(-1);
    const passed = await trade(shard, [bob, 45, sword], [mule]);
    const preview = await type(`/undo_trade ${id}`);
    assert.match(preview, 'Bob no longer has 45 of the 60 gold.');
    assert.match(preview, 'Bob no longer has 7 Potion: destroyed.');
    assert.match(preview, `Bob no longer has 1 Sword: traded with Mule (${passed}).`);

    await type(`/undo_trade ${passed} confirm`);
    await type(`/undo_trade ${id} confirm`);
    assert.equal([ann, bob, mule].map(shown), [
      [100, 1, 3],
      [0, 1, 5],
      [0, 1, 0],
    ]);
  }),
);

test(
  'an undo that is refused changes nothing, and can be done later',
  withTwo(async ({ shard, ann, bob, type }) => {
    const id = await scam(shard, ann, bob);
    assert.match(await type('/undo_trade 2-17 confirm'), "is not a trade's id");
    assert.is(await type('/undo_trade T9-9 confirm'), 'Refused: The ledger has no trade T9-9.');
    await shard.makeGm('Ann-account', 2);
    const moderator = { source: 'chat', account: 'Ann-account', address: '' };
    assert.is(await type(`/undo_trade ${id} confirm`, moderator), 'Refused: You cannot undo a trade of your own.');
    await type(`/create Ann ${SWORD_TID} 124`);
    assert.is(await type(`/undo_trade ${id} confirm`), 'Refused: Ann has no room for all of it.');
    assert.equal(shown(bob), [60, 2, 10]);
    await type(`/take Ann ${SWORD_TID} confirm`);
    await type(`/undo_trade ${id} confirm`);
    assert.equal(shown(ann), [100, 1, 10]);
  }),
);

test('whenever the receiver drops its gold or leaves during an undo, no gold is made or lost', async () => {
  for (let ticks = 0; ticks < 8; ticks++)
    await withTwo(async ({ shard, ann, bob }) => {
      const undone = shard.realm.commands.execute(
        { source: 'shell', name: 'test', level: 3 },
        `/undo_trade ${await scam(shard, ann, bob)} confirm`,
      );
      await shard.step(50 * (ticks >> 1));
      bob.bag.dropGold(60);
      bob.bag.destroy(stacksOf(bob, POTION)[0].iid);
      if (ticks % 2) void bob.close();
      await shard.run(undone);
      await shard.step(500);
      const onGround = ann.model.groundItems().length * 60;
      assert.is(stored(shard, 'Ann')[0] + stored(shard, 'Bob')[0] + onGround, 100);
      assert.equal(shown(ann), stored(shard, 'Ann'));
    })();
});

test(
  'a zone whose realm forgot an edit after storing it keeps the stored goods, and is unlocked',
  withTwo(async ({ shard, ann, bob, type }) => {
    const id = await scam(shard, ann, bob);
    const { locks } = shard.realm;
    locks.release = async () => {};
    await type(`/undo_trade ${id} confirm`);
    assert.equal(
      [shown(ann), stored(shard, 'Ann')],
      [
        [40, 0, 0],
        [100, 1, 10],
      ],
    );
    // As in a realm that has just started.
    Object.assign(locks, new InventoryLocks(shard.store, shard.zone.order.bind(shard.zone)));
    delete locks.release;
    await shard.step(500);
    assert.equal([ann, bob].map(shown), [
      [100, 1, 10],
      [0, 1, 0],
    ]);
  }),
);

test('an undo reaches players in two zones of a cluster, even if one zone is lost before it is shown', async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < -474000', 'east: x >= -474000'] });
  const [ann, bob] = [await cluster.joinAsGm('Ann'), await cluster.joinAsGm('Bob')];
  await admin(cluster, '/money 100 Ann');
  const ids = [await trade(cluster, [ann, 60], [bob]), await trade(cluster, [ann, 30], [bob])];
  bob.talk.say('/move -470000,-66219');
  await cluster.until(() => cluster.zonesOf(bob)[0] === 'east');
  await cluster.step(1_000);
  await admin(cluster, `/undo_trade ${ids[0]} confirm`);
  assert.equal(
    [ann, bob].map(({ model }) => model.self.gold),
    [70, 30],
  );

  const { store } = cluster;
  const { putStates } = store;
  store.putStates = async (states, entries, more) => {
    if (entries[0]?.cause === 'undone') await cluster.startZone('east');
    return putStates.call(store, states, entries, more);
  };
  assert.match(await admin(cluster, `/undo_trade ${ids[1]} confirm`), /Done\.$/);
  await cluster.step(2_000);
  assert.equal(
    [ann, bob].map(({ model }) => model.self.gold),
    [100, 0],
  );
  assert.equal([checkStore(store).problems, checkStore(store).gold], [[], 100]);
  await cluster.stop();
});

test(
  'R-GM-20: a restore brings back what was destroyed, and nothing that has changed hands',
  withTwo(async ({ shard, ann, bob, act, type }) => {
    await backUpNow(shard);
    await act(() => ann.bag.split(stacksOf(ann, POTION)[0].iid, 3, SPARE_SLOT));
    const [rest, part] = [7, 3].map((count) => stacksOf(ann, POTION).find((stack) => stack.count === count));
    await trade(shard, [ann, 60, part, ...stacksOf(ann, SWORD_TID)], [bob]);
    await act(() => ann.bag.destroy(rest.iid));
    await type('/money 0 Ann');
    shard.world.components.Journal.questsDone[ann.entity] = { 7: 1 };
    await type('/level 2 Ann');

    const preview = await type('/restore_char Ann then.backup');
    for (const text of ['1 Sword went to other players', 'level 2 to 1', 'quests 1, titles 0', 'would be disconnected'])
      assert.match(preview, text);
    assert.equal([stored(shard, 'Ann'), shard.realm.presence.isLive(1)], [[0, 0, 0], true]);
    await type('/restore_char Ann then.backup confirm');
    assert.equal([stored(shard, 'Ann'), storedOf(shard, 'Ann').level], [[40, 0, 7], 1]);
    // What it received stays, or it would be lost to both.
    await type('/restore_char Bob then.backup confirm');
    assert.equal([await shard.join('Ann'), await shard.join('Bob')].map(shown), [
      [40, 0, 7],
      [60, 2, 3],
    ]);
    assert.not.ok(existsSync(join(shard.dataFolder, 'unpacked')));
  }),
);

test(
  'a restore is refused for a file that is missing, elsewhere or no backup, and if the ledger does not reach back',
  withTwo(async ({ shard, ann, bob, type }) => {
    await backUpNow(shard);
    writeFileSync(join(shard.dataFolder, 'text.backup'), 'text');
    const elsewhere = join(tempFolder(), 'then.backup');
    copyFileSync(join(shard.dataFolder, 'then.backup'), elsewhere);
    for (const file of ['none.backup', `"${elsewhere}"`])
      assert.match(await type(`/restore_char Ann ${file} confirm`), 'Refused: There is no');
    assert.match(await type('/restore_char Ann text.backup confirm'), 'is not a backup');
    await scam(shard, ann, bob);
    await shard.store.batch(() => shard.store.ledger.keys().map((key) => shard.store.ledger.remove(key)));
    assert.match(await type('/restore_char Ann then.backup confirm'), 'Refused: The ledger does not have all');
    assert.ok(shard.realm.presence.isLive(ann.model.cid));
  }),
);

test(
  'a GM is led to the backup and to the former holder of a name, and not to a deleted account',
  withTwo(async ({ shard, ann, bob, type }) => {
    await backUpNow(shard);
    assert.ok((await type('/backups')).split('\n').includes('then.backup'));
    const id = await scam(shard, ann, bob);
    await type('/rename_char Ann Anne');
    await type('/account_delete @Bob-account confirm');
    await (await shard.signIn('Cat-account')).createCharacter('Ann', KNIGHT);
    assert.is(await type('/restore_char Ann then.backup'), 'Refused: Ann is not in that backup. #1 had that name too.');
    assert.match(await type(`/undo_trade ${id}`), "Refused: One trader's account has been deleted");
  }),
);

test('a deleted character is restored from a backup of format 1', async () => {
  const [dataFolder, file] = [tempFolder(), join(import.meta.dirname, '../fixtures/format-1/store.backup')];
  await restoreBackup(file, dataFolder);
  copyFileSync(file, join(dataFolder, 'old.backup'));
  const body = async (shard) => {
    const before = await admin(shard, '/bag Hero');
    await shard.realm.deleteCharacter({ ...shard.principalOf('Hero'), name: 'Hero' });
    assert.match(await admin(shard, '/restore_char Hero old.backup confirm'), /Done\.$/);
    assert.is(await admin(shard, '/bag Hero'), before);
    assert.equal(checkStore(shard.store).problems, []);
  };
  await withShard(body, {}, { dataFolder })();
});

test(
  'R-GM-21: an undelete brings a character back as it was deleted, once, under a name that is free',
  withTwo(async ({ shard, ann, bob, type }) => {
    await type('/level 2 Ann');
    const id = await trade(shard, [ann, 60], [bob]);
    await shard.run(shard.realm.deleteCharacter({ ...shard.principalOf('Ann-account'), name: 'Ann' }));
    assert.not.ok(historyOf(shard, 'Ann').some((entry) => 'deleted' in entry));
    assert.is(await type(`/undo_trade ${id}`), 'Refused: Ann has been deleted. Use /undelete #1 first.');
    assert.match(await type('/undelete Ann'), 'Ann: +40 Gold, 40 left');
    await (await shard.signIn('Bob-account')).createCharacter('Ann', KNIGHT);
    assert.match(await type('/undelete Ann confirm'), 'Refused: The name Ann is taken.');
    const replies = await Promise.all([1, 2].map(() => type('/undelete #1 Anne confirm')));
    assert.is(replies[1], 'Refused: Anne is back already.');
    assert.equal([stored(shard, 'Anne'), storedOf(shard, 'Anne').level], [[40, 1, 10], 2]);
  }),
);

test.run();

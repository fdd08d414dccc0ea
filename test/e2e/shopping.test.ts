import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { ShopResult } from '../../src/protocols/aupacket/codec/layouts/npc.ts';
import { GOLD_TID, NpcFunction, Part } from '../../src/tables/content.ts';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { mayWear } from '../../systems/items/equipment.ts';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { createGm, play, possessionsOf } from '../support/socket-player.ts';
import { KNIGHT } from '../support/stepped-shard.ts';

const POTION = 190;
const WORM = 450;
const FIGHT_MS = 60_000;

test.after.each(killShards);

/** The hero is a GM only to skip the walking, levelling and saving up. */
async function shoppingTrip(folder: string, level: number) {
  const { content } = loadContent([folder]);
  const data = tempFolder();
  await createGm(data, 'Hero');
  const args = ['--content', folder, '--set', 'world.seed=1', '--set', 'rates.exp=0', '--set', 'rates.drop=100'];
  const shard = await startShardProcess(data, args);
  const blows = [];
  const hero = await play(shard.address, 'Hero', {
    onPacket: ({ name, fields }) => name === 'action' && blows.push(fields),
  });
  const { model, bag, shop, talk } = hero;
  const held = (tid) => model.inventory().findLast((item) => item.tid === tid);
  for (const line of ['/money 5000', `/level ${level}`]) await talk.command(line);

  const village = model.self.lastMove.to;
  async function buyInVillage(suits, count, slot) {
    const stocks = ({ functions }) =>
      content.shops.get(functions.get(NpcFunction.shop))?.entries.some(({ tid }) => suits(content.items.get(tid)));
    await talk.command(`/move ${village.x},${village.z}`);
    const merchant = model.others('npc').find(stocks);
    await talk.command(`/move ${merchant.lastMove.to.x},${merchant.lastMove.to.z}`);
    const { iid, tid, price } = (await shop.list(merchant.cid)).find((entry) => suits(content.items.get(entry.tid)));
    const before = model.self.gold;
    assert.is(await shop.buy(iid, count, slot), ShopResult.bought);
    assert.equal(
      [price, before - model.self.gold],
      [1, count].map((units) => units * content.items.get(tid).buyPrice),
    );
    return held(tid);
  }

  async function engage(tid) {
    const known = new Set(model.characters.keys());
    await talk.command(`/spawn ${tid}`);
    const monster = model.others('monster').find(({ cid }) => !known.has(cid));
    hero.attack(monster.cid);
    return monster;
  }

  // One whose blows differ by less than any armour stops, and are neither deadly nor too weak to tell.
  const foe = [...content.characters.values()].find(
    (template) =>
      template.attackable &&
      !content.growth.has(template.tid) &&
      template.level <= level + 2 &&
      template.maxDamage - template.minDamage <= 3 &&
      template.minDamage > model.self.defence + 5,
  );
  async function takeOneBlow() {
    blows.length = 0;
    await engage(foe.tid);
    const { factors } = await hero.until(
      () => blows.find((blow) => blow.targetCid === model.cid && blow.factors),
      FIGHT_MS,
    );
    await talk.command('/despawn');
    return -factors.result.points.damageNormal;
  }

  const potions = await buyInVillage(({ tid }) => tid === POTION, 5, { bag: 1, row: 2, column: 3 });
  const bare = await takeOneBlow();
  const wounded = model.self.hp;
  bag.use(potions.iid);
  await hero.until(() => model.self.hp > wounded);
  assert.is(model.items.get(potions.iid).count, potions.count - 1);

  const worm = await engage(WORM);
  await hero.until(() => worm.dead && model.groundItems().length > 1, FIGHT_MS);
  await talk.command('/GetDrop');
  for (const { iid } of model.groundItems()) await hero.pickUp(iid);
  const loot = model
    .inventory()
    .findLast(({ tid, status }) => status === ItemStatus.bag && tid !== POTION && tid !== GOLD_TID);
  const goldBefore = model.self.gold;
  assert.is(await shop.sell(loot.iid), ShopResult.sold);
  assert.is(model.self.gold - goldBefore, loot.count * content.items.get(loot.tid).sellPrice);

  const isArmour = (item) => item.part === Part.body && mayWear(item, content.characters.get(KNIGHT), model.self.level);
  const armour = await buyInVillage(isArmour, 1, undefined);
  const { defence } = model.self;
  bag.equip(armour.iid);
  await hero.until(() => model.self.defence > defence);
  assert.ok((await takeOneBlow()) < bare);

  const { count } = model.items.get(potions.iid);
  bag.split(potions.iid, 1, { bag: 4, row: 4, column: 4 });
  await hero.until(() => model.items.get(potions.iid).count === count - 1);
  await shard.stop();
  const restarted = await startShardProcess(data, args);
  assert.equal(possessionsOf(await play(restarted.address, 'Hero')), possessionsOf(hero));
  assert.equal(model.contradictions, []);
  await restarted.stop();
}

test('a player buys and drinks potions, sells loot, takes less damage in bought armour, and keeps it all', () =>
  shoppingTrip(STARTER_CONTENT, 2));

needsReference(test, 'tables')("the same shopping trip works on the game's own tables", () =>
  shoppingTrip(referencePath('tables'), 12),
);

test.run();

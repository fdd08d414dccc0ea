import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ItemType, Part } from '../../src/tables/content.ts';
import { Arena, assertNear, at, gear, item, kitOf, SWORD_TID, weapon } from '../support/arena.ts';

const pick = (object, names: string) => names.split(' ').map((name) => object[name]);

/** The stats of a new Knight whose kit is these items. */
function statsWearing(items, options = {}) {
  const kit = kitOf(...items.map(({ tid }) => tid));
  return new Arena({ items, ...options, knight: { kit, ...options.knight } }).join().stats;
}

test('R-CHAR-4: only the ten playable templates can be created, though others have growth rows', () => {
  const playable = [96, 1, 6, 4, 8, 3, 377, 460, 9, 1724];
  const others = [2, 1722, 1723, 1732];
  const arena = new Arena({ players: [...playable, ...others].map((tid) => ({ tid })), monsters: [{ tid: 450 }] });
  assert.equal(
    [...playable, ...others, 450, 0, -1].filter((tid) => arena.create(tid)),
    playable,
  );
});

test('R-CHAR-5: a new character is level 1, with nothing earned and full points, its kit counted', () => {
  const arena = new Arena({ sword: { con: 2, wis: 1 } });
  assert.equal(pick(arena.create(), 'level exp gold hp mp sp'), [1, 0, 0, 136, 37, 65]);
});

test("R-CHAR-5: a new character starts in its race's village, which is a setting", () => {
  const players = [96, 4, 377, 1724].map((tid, index) => ({ tid, race: index + 1 }));
  const arena = new Arena({ players });
  assert.equal(
    players.map(({ tid }) => pick(arena.create(tid).position, 'x y z')),
    [
      [-475_955, 4_608.5, -66_219],
      [136_249, 11_765.5, 512_721],
      [517_472, 18_310.5, 38_020],
      [-591_942, 24_446.5, 335_917],
    ],
  );
  assert.equal(new Arena({ players, settings: { 'villages.orc': [1, 2, 3] } }).create(4).position, at(1, 3, 2));
});

test("R-CHAR-6: a kit's equipment is worn and the rest goes in the bag", () => {
  const { items } = new Arena({
    items: [item(190, { itemType: ItemType.usable, stack: 99 }), gear(20, Part.body), item(21)],
    knight: { kit: [...kitOf(SWORD_TID), { tid: 190, count: 5 }, ...kitOf(20, 21)] },
  }).create();
  assert.equal(
    items.map((owned) => pick(owned, 'tid count worn slot')),
    [
      [SWORD_TID, 1, true, 10],
      [190, 5, false, 0],
      [20, 1, true, 2],
      [21, 1, false, 1],
    ],
  );
  assert.is(new Set(items.map(({ id }) => id)).size, 4);
});

test('R-CHAR-6: a Knight beats a level-1 monster with its kit, and loses unarmed', () => {
  const wins = [{}, { items: [] }].map((changes) => {
    const arena = new Arena({ monsters: [{}] });
    const ann = arena.join(at(0), changes);
    ann.attack(arena.monsters[0]);
    arena.until(() => ann.heard('died').length > 0);
    return ann.hp > 0;
  });
  assert.equal(wins, [true, false]);
});

test("R-STAT-1: a player has its level's growth row, and the last row past the table's end", () => {
  const arena = new Arena();
  const row = (level) =>
    pick(arena.join(at(0), { level }).stats, 'level str dex con wis int maxHp maxMp maxSp defence');
  assert.equal(row(1), [1, 17, 12, 15, 6, 7, 120, 32, 65, 3]);
  assert.equal(row(2), [2, 18, 13, 16, 7, 8, 128, 37, 67, 4]);
  assert.equal(row(50), [50, 66, 61, 64, 55, 56, 512, 277, 163, 52]);
  assert.equal(row(51), [51, 66, 61, 64, 55, 56, 512, 277, 163, 52]);
});

test('R-STAT-2: AR and DR are six and four tenths of DEX, rounded down, plus equipment', () => {
  const ratings = (dex, items = []) => pick(statsWearing(items, { growth: { dex } }), 'attackRating dodgeRating');
  assert.equal(ratings(12), [7, 4]);
  assert.equal(ratings(13), [7, 5]);
  assert.equal(ratings(15), [9, 6]);
  assert.equal(ratings(12, [gear(20, Part.body, { dex: 3, attackRating: 10, dodgeRating: 20 })]), [19, 26]);
});

test("R-STAT-3: speeds and the unarmed attack are the template's", () => {
  const names = 'walkSpeed runSpeed attackSpeed range';
  assert.equal(pick(statsWearing([]), names), [2_000, 6_000, 60, 100]);
  const knight = { walkSpeed: 1_000, runSpeed: 5_000, attackSpeed: 40, range: 150 };
  assert.equal(pick(statsWearing([], { knight }), names), [1_000, 5_000, 40, 150]);
});

test("R-STAT-4: a monster has its template's values, whatever its level", () => {
  const names =
    'level maxHp maxMp maxSp defence attackRating dodgeRating minDamage maxDamage attackSpeed range hitRange';
  const template = Object.fromEntries(names.split(' ').map((name, index) => [name, index + 30]));
  const [monster] = new Arena({ monsters: [template] }).monsters;
  assert.equal(pick(monster.stats, names), pick(template, names));
  assert.equal(pick(monster.stats, 'walkSpeed runSpeed'), [450, 3_850]);
});

test('R-EQUIP-3: worn items add up, with 8 HP for a point of CON and 5.38 MP for a point of WIS', () => {
  const bonuses = { str: 2, dex: 4, con: 3, wis: 1, int: 5, defence: 6, attackRating: 7, dodgeRating: 8, blockRate: 9 };
  const ring = { ...bonuses, minDamage: 1, maxDamage: 2 };
  const stats = statsWearing([gear(20, Part.ring, ring), gear(21, Part.ring, ring), gear(22, Part.body, { wis: 1 })]);
  assert.equal(pick(stats, 'str dex con wis int defence blockRate'), [21, 20, 21, 9, 17, 15, 18]);
  assert.equal(pick(stats, 'attackRating dodgeRating maxHp maxMp'), [12 + 14, 8 + 16, 120 + 48, 32 + 16]);
  assertNear(stats.minDamage, 2 + 7, 1e-9);
  assertNear(stats.maxDamage, 4 + 7.35, 1e-9);
  assert.is(statsWearing([gear(20, Part.body, { wis: 150 })]).maxMp, 32 + 807);
});

test('R-EQUIP-3: an item in the bag adds nothing, and points above a lowered maximum are cut down', () => {
  const arena = new Arena({ sword: { con: 10, wis: 10 } });
  const ann = arena.join(at(0), { items: [{ id: 'a', tid: SWORD_TID, count: 1, worn: false, slot: 10 }] });
  assert.equal(pick(arena.create(), 'hp mp'), [200, 85]);
  assert.equal([ann.state.hp, ann.state.mp, ann.stats.range], [120, 32, 100]);
});

test("R-EQUIP-4: a weapon's speed and range replace the player's when above 0, the right hand's first", () => {
  const attack = (...items) => pick(statsWearing(items), 'attackSpeed range');
  const left = weapon(21, { part: Part.leftHand, attackSpeed: 90, range: 900 });
  assert.equal(attack(weapon(20, { attackSpeed: 40, range: 80 })), [40, 80]);
  assert.equal(attack(weapon(20, { attackSpeed: 40 })), [40, 100]);
  assert.equal(attack(weapon(20, { range: 80 })), [60, 80]);
  assert.equal(attack(left), [90, 900]);
  assert.equal(attack(left, weapon(20, { attackSpeed: 40, range: 80 })), [40, 80]);
  assert.equal(attack(gear(22, Part.leftHand, { attackSpeed: 90, range: 900 })), [60, 100]);
});

test("R-EQUIP-4: a player's attack speed is at least 15", () => {
  const speeds = [14, 15, 16].map((attackSpeed) => statsWearing([weapon(20, { attackSpeed })]).attackSpeed);
  assert.equal(speeds, [15, 15, 16]);
});

test.run();

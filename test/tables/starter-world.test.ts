import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  type CharacterTemplate,
  type ItemTemplate,
  ItemType,
  NpcFunction,
  Part,
  PLAYABLE_TIDS,
  type Point,
  WEAPON_KIND,
} from '../../src/tables/content.ts';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';

const { content, errors, warnings } = loadContent([STARTER_CONTENT]);
const { characters, items } = content;

/** R-CHAR-5, by race from 1. */
const STARTS: Point[] = [
  { x: -475955, y: 4608.5, z: -66219 },
  { x: 136249, y: 11765.5, z: 512721 },
  { x: 517472, y: 18310.5, z: 38020 },
  { x: -591942, y: 24446.5, z: 335917 },
];
const KNIGHT = 96;

const players = PLAYABLE_TIDS.map((tid) => characters.get(tid));
const monsters = [...characters.values()].filter(({ tid, attackable }) => attackable && !PLAYABLE_TIDS.includes(tid));
const weakest = monsters.filter(({ level }) => level === 1);
const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);
const pointsRound = (start: Point) => content.spawnPoints.filter(({ position }) => apart(position, start) < 30_000);
const wornKit = (player: CharacterTemplate) =>
  player.kit.map(({ tid }) => items.get(tid)).filter(({ itemType }) => itemType === ItemType.equipment);
const suits = (item: ItemTemplate, player: CharacterTemplate) =>
  item.races.includes(player.race) && item.classes.includes(player.class);

/** The average course of a fight between a new player and a monster, by R-FIGHT-3 to R-FIGHT-11. */
function fight(player: CharacterTemplate, weapons: ItemTemplate[], monster: CharacterTemplate) {
  const { str, dex, int, maxHp, defence } = content.growth.get(player.tid)[0];
  const { attackSpeed, range } = weapons.find(({ part }) => part === Part.rightHand) ?? weapons[0] ?? player;
  const fromStats = { 2: ((2 * dex + str) / 9) * 1.025, 4: 0.41 * int }[player.class] ?? 0.342 * str;
  const damage = weapons.reduce((sum, weapon) => sum + (weapon.minDamage + weapon.maxDamage) / 2, fromStats);
  const hitChance = monster.level === 1 ? 0.95 : Math.max(0.1, 0.9 - 0.07 * (monster.level - 1));
  const swings = Math.ceil(monster.maxHp / Math.max(1, damage - monster.defence)) / hitChance;
  const secondsToWin = ((swings - 1) * 60) / attackSpeed;

  const gap = Math.max(0, range + monster.hitRange - monster.range - player.hitRange);
  const secondsToClose = 0.25 + gap / (monster.runSpeed / 10);
  return {
    secondsToWin,
    blowsTaken: 1 + Math.floor(((secondsToWin - secondsToClose) * monster.attackSpeed) / 60),
    fewestBlowsToDie: Math.ceil(maxHp / (monster.maxDamage - defence)),
    mostBlowsToDie: Math.ceil(maxHp / (monster.minDamage - defence)),
  };
}

test('the starter world loads with no error and no warning', () => {
  assert.equal([errors, warnings], [[], []]);
});

test('every class has looks to choose from, a weapon it can wear, potions, and growth for each level it can reach', () => {
  for (const player of players) {
    assert.ok(player.faces > 0 && player.hairs > 0, player.name);
    assert.equal([player.walkSpeed, player.runSpeed, player.attackSpeed, player.range], [2000, 6000, 60, 100]);
    assert.is(items.get(player.kit[0].tid).kind, WEAPON_KIND);
    assert.ok(
      wornKit(player).every((item) => suits(item, player) && item.minLevel === 1),
      player.name,
    );
    assert.ok(
      player.kit.some(({ tid }) => items.get(tid).restoresHp > 0),
      player.name,
    );
    assert.is(content.growth.get(player.tid).length, content.expToLeave.size + 1);
  }
});

test('every class starts beside a merchant who talks and sells it potions, a weapon and level-2 armour', () => {
  for (const player of players) {
    const [merchant] = content.npcs.filter(({ position }) => apart(position, STARTS[player.race - 1]) <= 1_200);
    assert.equal(
      merchant.functions.map((offer) => offer.function),
      [NpcFunction.dialog, NpcFunction.shop],
    );
    const stock = content.shops.get(merchant.functions[1].value).entries.map(({ tid }) => items.get(tid));
    assert.ok(
      stock.some((item) => item.restoresHp > 0),
      player.name,
    );
    assert.ok(
      stock.some((item) => item.kind === WEAPON_KIND && suits(item, player)),
      player.name,
    );
    assert.ok(
      stock.some((item) => item.part === Part.body && item.minLevel === 2 && suits(item, player)),
      player.name,
    );
  }
  assert.ok(content.npcs.some((npc) => npc.functions.some((offer) => offer.function === NpcFunction.quests)));
});

test('nothing can be bought and sold again at a profit', () => {
  for (const { entries } of content.shops.values()) {
    for (const { tid } of entries)
      assert.ok(items.get(tid).sellPrice <= Math.floor(items.get(tid).buyPrice), `item ${tid}`);
  }
});

test('every level-1 monster lives 1,500 to 4,000 units from a start point, and Anchorville has TID 450', () => {
  for (const start of STARTS) {
    const points = pointsRound(start).filter(({ tid }) => weakest.includes(characters.get(tid)));
    assert.ok(points.reduce((sum, { count }) => sum + count, 0) >= 6);
    for (const { position, radius, tid } of points) {
      const corner = radius * Math.SQRT2;
      assert.ok(apart(position, start) - corner >= 1_500 && apart(position, start) + corner <= 4_000);
      if (start === STARTS[0]) assert.is(tid, 450);
    }
  }
});

test('each village has animals, and monsters of levels 1 to 10 that grow stronger outwards, all at its height', () => {
  for (const start of STARTS) {
    const points = pointsRound(start).sort((a, b) => apart(a.position, start) - apart(b.position, start));
    const templates = points.map(({ tid }) => characters.get(tid));
    const levels = templates.filter(({ attackable }) => attackable).map(({ level }) => level);
    assert.not.ok(templates[0].attackable);
    assert.equal(
      levels,
      levels.toSorted((a, b) => a - b),
    );
    assert.equal([...new Set(levels)], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert.ok(points.every(({ position }) => position.y === start.y));
  }
});

test('every class beats a level-1 monster in 5 to 10 s, is hit back, and gains a level', () => {
  for (const player of players) {
    for (const monster of weakest) {
      const course = fight(player, wornKit(player), monster);
      const detail = `${player.name} against ${monster.name}: ${JSON.stringify(course)}`;
      assert.ok(course.secondsToWin >= 5 && course.secondsToWin <= 10, detail);
      assert.ok(course.blowsTaken >= 2 && course.blowsTaken <= course.fewestBlowsToDie / 2, detail);
      assert.ok(monster.exp >= content.expToLeave.get(1));
    }
  }
});

test('an unarmed Knight loses to a level-1 monster (R-CHAR-6)', () => {
  for (const monster of weakest) {
    const { blowsTaken, mostBlowsToDie } = fight(characters.get(KNIGHT), [], monster);
    assert.ok(blowsTaken >= 1.2 * mostBlowsToDie);
  }
});

test('a new Knight dies in at most four blows of a monster of level 8 or more', () => {
  const knight = characters.get(KNIGHT);
  for (const monster of monsters.filter(({ level }) => level >= 8)) {
    const { blowsTaken, mostBlowsToDie } = fight(knight, wornKit(knight), monster);
    assert.ok(mostBlowsToDie <= 4 && blowsTaken > mostBlowsToDie, monster.name);
  }
});

test('every kind of drop occurs', () => {
  assert.ok(monsters.every(({ minGold, dropRank }) => minGold > 0 && content.rankShares.has(dropRank)));
  assert.ok(monsters.some(({ dropMeditation }) => dropMeditation > 1));
  assert.ok(content.lootGroups.some(({ usesMeditation }) => usesMeditation));
  assert.ok(content.lootGroups.some(({ levelBonus }) => levelBonus[0] > 0));
  for (const { id } of content.lootGroups) {
    const ranks = [...items.values()].filter(({ lootGroup }) => lootGroup === id).map(({ dropRank }) => dropRank);
    assert.ok(new Set(ranks).size > 1, `group ${id}`);
  }
  const drops = [...content.ownDrops.values()].flat();
  assert.ok(drops.some(({ rate }) => rate < 100_000));
  assert.ok(drops.some(({ rate, min, tid }) => rate === 100_000 && min > items.get(tid).stack));
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertProblems, contentOf, type Files, lines, load } from './folders.ts';

const charactersOf = (rows: string[], files: Files = {}) =>
  contentOf({ 'characterdatatable.txt': lines(...rows), ...files }).characters;
const spawns = (data: string[], instances: string[]): Files => ({
  'spawndatatable.txt': lines('GroupName|Name|MobTID|TotalMobCount|Spawntime|SiegeWarType|MobLV|Rate', ...data),
  'spawninstancetable.txt': lines('Name|Position|Radius', ...instances),
});
const npc = (section: number, tid: number, ...rest: string[]) =>
  lines(`[${section}]`, `Name=Npc ${section}`, `TID=${tid}`, 'Position=1,2,3', ...rest);
const shop = (id: number, ...entries: string[]) =>
  lines(
    `Npc|${id}|Stall|//|//|//`,
    'Sell|1|//|//|//|//',
    ...entries.map((entry) => `Item|${entry}|//|//|//`),
    '-End|//|//',
  );

test('every column of a template reaches its own field', () => {
  const header =
    'TID|Name|Type|Race|Gender|Class|LVL|MAX_HP|MAX_SP|MAX_MP|AC|AR|DR|Min_Damage|Max_Damage|ATK Speed|Range|Movement Walk|Movement Run|Exp|Geld_Min|Geld_Max|DropRank|DropMeditation|Item1|Weapon';
  assert.equal(
    charactersOf([header, '500|Newt|196612|11|2|5|6|7|8|9|10|12|13|14|15|16|17|18|19|20|21|22|3|1.5|70;4|72']).get(500),
    {
      tid: 500,
      name: 'Newt',
      secondary: undefined,
      isRanged: false,
      attackable: true,
      race: 11,
      gender: 2,
      class: 5,
      level: 6,
      maxHp: 7,
      maxSp: 8,
      maxMp: 9,
      defence: 10,
      attackRating: 12,
      dodgeRating: 13,
      minDamage: 14,
      maxDamage: 15,
      attackSpeed: 16,
      range: 17,
      walkSpeed: 18,
      runSpeed: 19,
      exp: 20,
      minGold: 21,
      maxGold: 22,
      dropRank: 3,
      dropMeditation: 1.5,
      hitRange: 100,
      faces: 0,
      hairs: 0,
      kit: [
        { tid: 72, count: 1 },
        { tid: 70, count: 4 },
      ],
    },
  );
});

test('every column of an item reaches its own field', () => {
  const header =
    'TID|ItemName|ItemType|Kind|Part|Level|Race|Class|Gender|Hand|Stack|NPC Price|PC Price|Physical_Min_Damage|Physical_Max_Damage|ATK Speed|ATK Range|Physical_Defense_Point|Physical_ATKRate|PDR|BlockRate|STR_Bonus_Point|DEX_Bonus_Point|CON_Bonus_Point|Wis_Bonus_Point|INT_Bonus_Point|HP|MP|Use Interval|GroupID|Rank|DropRank|DropRate|SuitableLevelMin|SuitableLevelMax';
  const table = lines(
    header,
    '5|Pike|1|4|10|6;7|3|1;4|2|2|8|9|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25|26|27|28|1|9|29|30|31',
  );
  assert.equal(contentOf({ 'itemdatatable.txt': table }).items.get(5), {
    tid: 5,
    name: 'Pike',
    itemType: 1,
    kind: 4,
    type: 0,
    part: 10,
    minLevel: 6,
    maxLevel: 7,
    races: [3],
    classes: [1, 4],
    gender: 2,
    twoHanded: true,
    stack: 8,
    buyPrice: 9,
    sellPrice: 11,
    minDamage: 12,
    maxDamage: 13,
    attackSpeed: 14,
    range: 15,
    defence: 16,
    attackRating: 17,
    dodgeRating: 18,
    blockRate: 19,
    str: 20,
    dex: 21,
    con: 22,
    wis: 23,
    int: 24,
    restoresHp: 25,
    restoresMp: 26,
    cooldownMs: 27,
    lootGroup: 28,
    dropRank: 9,
    dropWeight: 29,
    suitsLevelMin: 30,
    suitsLevelMax: 31,
  });
});

test('T-CHAR-1: a destroyed name gives way to an ASCII one from the INI, or to the TID', () => {
  const characters = charactersOf(['TID|Name', '500|\ufffd\ufffd', '501|a\ufffd', '502|Newt'], {
    'charactertemplatepublic.ini': lines('1=Name', '[500]', '1=Eft', '[501]', '1=도롱뇽', '[502]', '1=Stale'),
  });
  assert.equal(
    [...characters.values()].map(({ name }) => name),
    ['Eft', '#501', 'Newt'],
  );
});

test('T-CHAR-2: a guard with the player bit needs no growth block', () => {
  assert.ok(charactersOf(['TID|Type', '700|196625']).has(700));
});

test('T-CHAR-3, T-SPAWN-7: traps and animals spawn, but only a creature with both bits can be fought', () => {
  const { characters, spawnPoints } = contentOf({
    'characterdatatable.txt': lines('TID|Type', `500|${0x30004}`, `501|${0x110004}`, `502|${0x20004}`, '503|8'),
    ...spawns(['|trap|501|1', '|hen|503|1'], ['trap|0,0,0', 'hen|0,0,0']),
  });
  assert.equal(
    [...characters.values()].map(({ attackable }) => attackable),
    [true, false, false, false],
  );
  assert.equal(
    spawnPoints.map(({ tid }) => tid),
    [501, 503],
  );
});

test('T-CHAR-4: a creature with no values has 1 HP, level 1, 60 hits a minute, range 50 and no speed', () => {
  const newt = contentOf({}).characters.get(500);
  assert.equal(
    [newt.maxHp, newt.level, newt.attackSpeed, newt.range, newt.runSpeed, newt.dropMeditation],
    [1, 1, 60, 50, 0, 1],
  );
});

test('T-CHAR-5: stale values and extra templates in the INI are ignored, and a HitRange of 0 is 100', () => {
  const characters = charactersOf(['TID|MAX_HP', '500|40'], {
    'charactertemplatepublic.ini': lines('28=Hp', '65=HitRange', '[500]', '28=9', '28=8', '65=0', '[999]', '65=5'),
  });
  assert.equal([characters.size, characters.get(500).maxHp, characters.get(500).hitRange], [1, 40, 100]);
});

const FIRST_LEVEL = { str: 11, dex: 12, con: 13, wis: 14, int: 15, maxHp: 100, maxMp: 40, maxSp: 30, defence: 2 };

test('T-GROW-1: growth is read by position under a Korean header', () => {
  const table = lines(
    '96||',
    'LV|힘|Dex|CON|WIS|INT|CHA|기본 HP|마나|기본 SP|방어',
    '1 |11.00 |12|13|14|15|0|100|40|30|2|0|0',
  );
  assert.equal(contentOf({ 'growupfactor.ini': table }).growth.get(96), [FIRST_LEVEL]);
});

test('growth columns that are named can come in any order', () => {
  const table = lines('96', 'lv|ac|max_hp|sp|mp|int|wis|con|dex|str', '1|2|100|30|40|15|14|13|12|11');
  assert.equal(contentOf({ 'growupfactor.ini': table }).growth.get(96), [FIRST_LEVEL]);
});

test("T-GROW-2: the Archer's block is not taken for a level-1 row", () => {
  const table = lines('96|', '1|1|1|1|1|1|0|50', '1 ||', 'LV|STR', '1|1|1|1|1|1|0|60', '2|1|1|1|1|1|0|70');
  const { growth } = contentOf({ 'growupfactor.ini': table });
  assert.equal(
    [96, 1].map((tid) => growth.get(tid).map(({ maxHp }) => maxHp)),
    [[50], [60, 70]],
  );
});

test('T-EXP-1: experience may fall from one level to the next, and add up past 32 bits', () => {
  const { expToLeave } = contentOf({
    'levelupexp.ini': lines('level|exp', '1|2100000000', '2|2000000000', '3|2050000000'),
  });
  assert.equal([...expToLeave.values()], [2_100_000_000, 2_000_000_000, 2_050_000_000]);
});

test('T-SPAWN-1: instances and data rows without a partner are skipped, and GroupName joins nothing', () => {
  const { content, warnings } = load(spawns(['pond|pond_1|500|1'], ['pond|0,0,0', 'bog|0,0,0']));
  assert.equal(content.spawnPoints, []);
  assertProblems(warnings, /^spawninstancetable.txt:2 .*: 2 \(first: "pond"\)/, /^spawndatatable.txt:2 .*: 1 /);
});

test('T-SPAWN-2, T-SPAWN-3: each instance is a point, in file order, and names differ by case', () => {
  const { spawnPoints } = contentOf(spawns(['|pond|500|1', '|Pond|500|2'], ['pond|1,0,0', 'Pond|2,0,0', 'pond|3,0,0']));
  assert.equal(
    spawnPoints.map(({ position, count }) => [position.x, count]),
    [
      [1, 1],
      [2, 2],
      [3, 1],
    ],
  );
});

test('T-SPAWN-4, T-SPAWN-6: MobLV changes nothing, and a height of 0 is kept', () => {
  const { spawnPoints, characters } = contentOf(spawns(['|pond|500|3|8|0|55'], ['pond|-2.2e+06,0,7.5|12.5']));
  assert.equal(spawnPoints, [
    {
      name: 'pond',
      tid: 500,
      position: { x: -2_200_000, y: 0, z: 7.5 },
      radius: 12.5,
      count: 3,
      respawnSeconds: 8,
      aiTid: 0,
    },
  ]);
  assert.is(characters.get(500).level, 1);
});

test('T-SPAWN-5: a Rate of 0 still spawns; a count of 0 and a siege are points that place nothing', () => {
  const files = spawns(['|a|500|4|5|0|1|0', '|b|500|0', '|c|500|4|5|2'], ['a|0,0,0', 'b|0,0,0', 'c|0,0,0']);
  assert.equal(
    contentOf(files).spawnPoints.map(({ count }) => count),
    [4, 0, 0],
  );
});

test('T-NPC-1: each Template belongs to the function above it, and other functions are not offered', () => {
  const blocks = [
    'Degree=5,-409',
    'Function=21',
    'Template=0',
    'Function=20',
    'Template=8',
    'Function=9',
    'Template=17',
  ];
  const [placed] = contentOf({ 'npc.ini': npc(1, 500, ...blocks), 'npctradelist.txt': shop(17) }).npcs;
  assert.equal(placed.functions, [
    { function: 21, value: 0 },
    { function: 9, value: 17 },
  ]);
  assert.equal([placed.position, placed.pitch, placed.yaw], [{ x: 1, y: 2, z: 3 }, 5, -409]);
});

test('T-NPC-2, T-NPC-3: NPCs are told apart by section, and are placed whatever their TID', () => {
  const { npcs } = contentOf({ 'npc.ini': npc(3, 500) + npc(813, 500) + npc(9, 404) });
  assert.equal(
    npcs.map(({ section, name, tid }) => [section, name, tid]),
    [
      [3, 'Npc 3', 500],
      [813, 'Npc 813', 500],
      [9, 'Npc 9', 404],
    ],
  );
});

test('T-SHOP-1, T-SHOP-2, T-SHOP-3: the first line is a shop, repeats are kept and priceless items left out', () => {
  const { shops } = contentOf({ 'npctradelist.txt': shop(4, '70|1', '72|1', '70|10', '71|//') });
  assert.equal(shops.get(4).entries, [
    { tid: 70, count: 1 },
    { tid: 70, count: 10 },
    { tid: 71, count: 1 },
  ]);
});

test('T-SHOP-4: a price keeps its fraction', () => {
  assert.is(contentOf({}).items.get(71).buyPrice, 0.1000000015);
});

test('T-SHOP-5: empty and unowned shops load, and one that would mint gold is pointed out', () => {
  const { content, warnings } = load({
    'itemdatatable.txt': lines('TID|NPC Price|PC Price', '70|1|900'),
    'npctradelist.txt': shop(1) + shop(2, '70|1'),
  });
  assert.equal(
    [...content.shops.values()].map(({ entries }) => entries.length),
    [0, 1],
  );
  assertProblems(warnings, /endless gold/);
});

test('T-ITEM-1, T-ITEM-2: items that can never drop, left-hand bows and very slow weapons load as written', () => {
  const table = lines(
    'TID|DropRank|DropRate|SuitableLevelMin|SuitableLevelMax|Part|Hand|ATK Speed',
    '1|2|50|30|20|9|2|5',
  );
  const bow = contentOf({ 'itemdatatable.txt': table }).items.get(1);
  assert.equal([bow.lootGroup, bow.suitsLevelMin, bow.suitsLevelMax], [0, 30, 20]);
  assert.equal([bow.part, bow.twoHanded, bow.attackSpeed, bow.cooldownMs], [9, true, 5, 2000]);
});

test('T-LOOT-1, T-LOOT-2: a group may be nameless, empty and have a negative bonus', () => {
  const table = lines(
    'GroupID|GroupName|IsAffectedByDropMed|DropRate|LevelBonus10|LevelBonus100',
    '29||1|100000|5|-700',
  );
  assert.equal(contentOf({ 'groupdroprate.txt': table }).lootGroups, [
    { id: 29, usesMeditation: true, rate: 100_000, levelBonus: [5, 0, 0, 0, 0, 0, 0, 0, 0, -700] },
  ]);
});

test('T-LOOT-3: a repeated monster and item pair rolls twice', () => {
  const table = lines('MonsterTID|ItemTID|Min|Max|Rate', '500|70|1|2|30', '500|71|1|1|40', '500|70|3|4|50');
  assert.equal(contentOf({ 'itemdroptable.txt': table }).ownDrops.get(500), [
    { tid: 70, min: 1, max: 2, rate: 30 },
    { tid: 71, min: 1, max: 1, rate: 40 },
    { tid: 70, min: 3, max: 4, rate: 50 },
  ]);
});

test('T-GEN-9: references that lead nowhere are dropped, with one count for each kind', () => {
  const { content, errors, warnings } = load({
    'characterdatatable.txt': lines('TID|Race|Movement Run|Weapon|Item1|DropRank', '96|1|6000|404|405', '500|||||7'),
    'npctradelist.txt': shop(1, '404|1'),
    'npc.ini': npc(1, 500, 'Function=9', 'Template=404'),
    'itemdroptable.txt': lines('MonsterTID|ItemTID|Min|Max|Rate', '404|70|1|1|1', '500|404|1|1|1'),
    ...spawns(['|pond|404|1'], ['pond|0,0,0']),
  });
  assert.equal(errors, []);
  assertProblems(
    warnings,
    /kit items.*: 2 /,
    /DropRank.*: 1 /,
    /shop entries.*: 1 /,
    /MobTID/,
    /NPC shops/,
    /MonsterTID/,
    /ItemTID/,
  );
  const left = [
    content.characters.get(96).kit,
    content.shops.get(1).entries,
    content.npcs[0].functions,
    content.spawnPoints,
    [...content.ownDrops],
  ];
  assert.equal(left.flat(), []);
});

test.run();

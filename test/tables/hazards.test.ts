import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkContent } from '../../src/cli/inputs.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { Arena, at, range } from '../support/arena.ts';
import { objectLayer, tiledMap, wallLayer } from '../support/maps.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { check } from '../support/seeded.ts';
import { assertProblems, type Files, lines, writeFolder } from './folders.ts';

const characters = (knight = '11', newt = '196612|1|5') =>
  lines(
    'TID|Name|Type|LVL|Exp|Race|Movement Run|Weapon|Item1',
    `96|Knight|196609|||1|6000|${knight}`,
    `500|Newt|${newt}`,
  );
const items = (...rows: string[]) => lines('TID|NPC Price|PC Price|Stack|Kind', '11||5||2', ...rows);
const points = (...rows: string[]) => lines('Name|Position|Radius', ...rows);
const spawns = (count: number) => lines('Name|MobTID|TotalMobCount', `pond|500|${count}`);
const SOUND: Files = {
  'characterdatatable.txt': characters(),
  'growupfactor.ini': lines('96', ...[1, 2].map((level) => `${level}|9|9|9|9|9|0|100`)),
  'levelupexp.ini': lines('level|exp', '1|10'),
  'itemdatatable.txt': items('70|4|2'),
  'spawndatatable.txt': spawns(3),
  'spawninstancetable.txt': points('pond|30500,0,0|500'),
  'npc.ini': lines('[7]', 'TID=500', 'Position=0,0,0', 'Function=9', 'Template=1'),
  'npctradelist.txt': lines('Npc|1', 'Item|70|1'),
};
const review = (files: Files, village: [number, number, number] = [0, 0, 0]) =>
  checkContent([writeFolder({ ...SOUND, ...files })], resolveSettings({ 'villages.human': village }));

test('a sound world and the starter world have no hazard', () => {
  for (const { errors, warnings } of [review({}), checkContent([STARTER_CONTENT], resolveSettings())]) {
    assert.equal([errors, warnings], [[], []]);
  }
});

test('spawn points, NPCs and start points that are walled in are reported, unless there is a way', () => {
  const cell = (originX, drawing = '### #.# ###', ...objects) =>
    tiledMap([wallLayer(drawing), objectLayer(...objects)], { originX, originZ: -400 });
  const warningsOf = (map: string, files = {}) => review({ 'maps/a.tmj': map, ...files }).warnings;
  const [VILLAGE, POND] = [-400, 30_000];
  assertProblems(
    warningsOf(cell(POND)),
    /^spawninstancetable.txt:2 spawn .* walled in, with no way in.*"pond" at 30500,0/,
  );
  assertProblems(warningsOf(cell(POND, '.#. #.# .#.')), /no way in/);
  assertProblems(warningsOf(cell(VILLAGE)), /start points that are walled in, with no way out.*villages.human at 0,0/);
  assertProblems(
    warningsOf(cell(VILLAGE, '... .#.')),
    /^npc.ini:1 NPCs .* on a blocked tile/,
    /start points .* on a blocked tile/,
  );

  const portal = {
    'portalobjects.txt': lines('ObjectID|Position|PointName', '1|200,0,200|Gate'),
    'teleportpoint.ini': lines('[Gate]'),
  };
  const wholeWorld = ['#'.repeat(80), `#${'.'.repeat(78)}#`, '#'.repeat(80)].join(' ');
  const sound = [
    warningsOf(cell(POND, '### #.. ###')),
    warningsOf(cell(POND, undefined, { name: 'arrival', point: true, x: 24, y: 24 })),
    warningsOf(cell(POND, '### #.. ###', { name: 'gate', type: 'door', x: 32, y: 16, width: 16, height: 16 })),
    warningsOf(cell(VILLAGE), portal),
    warningsOf(cell(VILLAGE, wholeWorld)),
    warningsOf(cell(VILLAGE), { 'spawninstancetable.txt': points('pond|100,0,100|0') }),
  ];
  assert.equal(sound.flat(), []);
});

const NO_PREY = /^spawninstancetable.txt:0 no prey at the start point villages.human \(0,0,0\).*none anywhere/;
const HAZARDS: [what: string, files: Files, expected: RegExp][] = [
  ['prey out of reach', { 'spawninstancetable.txt': points('pond|30501,0,0|500') }, /nearest is 30001 away/],
  ['prey of a higher level', { 'characterdatatable.txt': characters('11', '196612|2|5') }, NO_PREY],
  ['prey that cannot be fought', { 'characterdatatable.txt': characters('11', '8|1|5') }, NO_PREY],
  ['prey that gives no experience', { 'characterdatatable.txt': characters('11', '196612|1|0') }, NO_PREY],
  ['a point that places no prey', { 'spawndatatable.txt': spawns(0) }, NO_PREY],
  ['a class with no weapon', { 'characterdatatable.txt': characters('70') }, /^characterdatatable.txt:2 .*no weapon/],
  [
    'a kit worth farming',
    { 'characterdatatable.txt': characters('11|70;500'), 'itemdatatable.txt': items('70|4|2|500') },
    /:2 endless gold: each new "Knight".* for 1005/,
  ],
  [
    'gold for sale',
    { 'itemdatatable.txt': items('268|0.9||1000'), 'npctradelist.txt': lines('Npc|1', 'Item|268') },
    /^npctradelist.txt:2 endless gold: NPC 7 sells 6 of .* for 5, and a player gets 6/,
  ],
  ['a missing level', { 'levelupexp.ini': lines('level|exp', '1|10', '3|10') }, /nobody can pass level 2/],
  ['growth that ends early', { 'levelupexp.ini': lines('level|exp', '1|10', '2|10') }, /reach level 3 .*at level 2/],
  [
    'a crowd',
    { 'spawndatatable.txt': spawns(1_001), 'spawninstancetable.txt': points('pond|1,0,1', 'pond|9,0,9') },
    /^spawninstancetable.txt:3 .*more than 2000 creatures/,
  ],
  [
    'a flood of loot',
    { 'itemdroptable.txt': lines('MonsterTID|ItemTID|Min|Max|Rate', ...Array(2).fill('500|70|60|60|100000')) },
    /^itemdroptable.txt:2 .*about 120 piles/,
  ],
];

for (const [what, files, expected] of HAZARDS) {
  test(`${what} is a warning, and no error`, () => {
    const { errors, warnings } = review(files);
    assert.equal(errors, []);
    assertProblems(warnings, expected);
  });
}

const goldWarnings = ({ warnings }) => warnings.filter(({ message }) => message.startsWith('endless gold'));

test('an entry that no player can buy makes no gold', () => {
  const cheap = { 'itemdatatable.txt': items('70|4|2', '71|1|900') };
  const unlisted = lines('Npc|1', ...Array(80).fill('Item|70'), 'Item|71', 'Npc|2', 'Item|71');
  assert.equal(goldWarnings(review({ ...cheap, 'npctradelist.txt': unlisted })), []);
});

test('endless gold is reported exactly when a player in the game can buy and sell at a profit', () => {
  const seen = new Set();
  const wares = fc.record({
    tid: fc.constantFrom(70, GOLD_TID),
    cents: fc.integer({ min: 1, max: 220 }),
    sellPrice: fc.integer({ min: 0, max: 2 }),
    stack: fc.integer({ min: 1, max: 12 }),
  });
  check(
    fc.property(wares, ({ tid, cents, sellPrice, stack }) => {
      const loaded = review({
        'itemdatatable.txt': items(`${tid}|${cents / 100}|${sellPrice}|${stack}`),
        'npctradelist.txt': lines('Npc|1', `Item|${tid}|1`),
      });
      const arena = new Arena({ content: loaded.content });
      const ann = arena.join(at(0), { gold: 1_000, items: [] });
      const [{ entries }] = ann.ask({ kind: 'listShop', npcId: arena.npcs[0].id });
      const gains = range(stack).map((index) => {
        const before = ann.state.gold;
        ann.ask({ kind: 'buy', itemId: entries[0].id, count: index + 1, slot: -1 });
        if (ann.inSlot(0)) ann.ask({ kind: 'sell', itemId: ann.inSlot(0).liveId });
        return ann.state.gold - before;
      });
      const firstCount = gains.findIndex((gain) => gain > 0) + 1;
      const reported = goldWarnings(loaded).map(({ message }) => Number(/sells (\d+)/.exec(message)[1]));
      assert.equal(reported, firstCount > 0 ? [firstCount] : []);
      seen.add(Math.min(firstCount, 2));
    }),
    80,
  );
  assert.is(seen.size, 3);
});

test('hazards come in the same run as errors, but not for a table that could not be read', () => {
  const { errors, warnings } = review({ 'itemdatatable.txt': items('70|4|9', '71|lots') }, [-50_000, 0, 0]);
  assertProblems([...errors, ...warnings], /"lots"/, /PC Price is above/, /no prey/, /endless gold: NPC 7/);
  assert.equal(
    review({ 'spawninstancetable.txt': 'nonsense' }).warnings.filter(({ message }) => /no prey/.test(message)),
    [],
  );
});

needsReference(test, 'tables')(
  "of the game's own villages only Cien has no prey, and no NPC gives endless gold",
  () => {
    const { warnings } = checkContent([referencePath('tables')], resolveSettings());
    assertProblems(warnings.slice(9), /no prey at the start point villages.dragon_scion/);
  },
);

test.run();

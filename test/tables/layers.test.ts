import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertProblems, contentOf, lines, load } from './folders.ts';

test('a later folder adds rows, and replaces whole rows by key', () => {
  const { items } = contentOf({}, { 'itemdatatable.txt': lines('TID|ItemName', '70|Brew', '80|Cup') });
  assert.equal(
    [...items.values()].map(({ name }) => name),
    ['Brew', 'Pin', 'Token', 'Cup'],
  );
  assert.is(items.get(70).buyPrice, 0);
});

test('a replacing row that leaves out a column is pointed out, since the earlier value is lost', () => {
  const { warnings } = load({}, { 'characterdatatable.txt': lines('TID|Name|MAX_HP', '500|Newt|90', '501|Eft|5') });
  assertProblems(warnings, /^characterdatatable.txt:2 .*: 1 \(first: TID 500 loses Type\)/);
});

test('references cross folders in both directions', () => {
  const { content, warnings } = load(
    { 'spawndatatable.txt': lines('Name|MobTID|TotalMobCount', 'pond|501|2') },
    {
      'characterdatatable.txt': lines('TID|Item1', '501|70'),
      'spawninstancetable.txt': lines('Name|Position', 'pond|0,0,0'),
      'charactertemplatepublic.ini': lines('[500]', 'HitRange=33'),
    },
  );
  assert.equal(warnings, []);
  assert.equal(
    [content.spawnPoints[0].tid, content.characters.get(501).kit[0].tid, content.characters.get(500).hitRange],
    [501, 70, 33],
  );
});

test('placing a spawn name again moves all of its points and leaves the others', () => {
  const { spawnPoints } = contentOf(
    {
      'spawndatatable.txt': lines('Name|MobTID|TotalMobCount', 'pond|500|1', 'bog|500|1'),
      'spawninstancetable.txt': lines('Name|Position', 'pond|1,0,0', 'bog|2,0,0', 'pond|3,0,0'),
    },
    { 'spawninstancetable.txt': lines('Name|Position', 'pond|4,0,0', 'pond|5,0,0') },
  );
  assert.equal(
    spawnPoints.map(({ position }) => position.x),
    [2, 4, 5],
  );
});

test("a drop replaces the earlier rows for its monster and item, and keeps the monster's other drops", () => {
  const header = 'MonsterTID|ItemTID|Min|Max|Rate';
  const { ownDrops } = contentOf(
    { 'itemdroptable.txt': lines(header, '500|70|1|1|1', '500|70|1|1|2', '500|71|1|1|3') },
    { 'itemdroptable.txt': lines(header, '500|70|1|1|4', '500|72|1|1|5') },
  );
  assert.equal(
    ownDrops.get(500).map(({ rate }) => rate),
    [3, 4, 5],
  );
});

test('shops, NPCs and growth blocks are replaced whole', () => {
  const { shops, npcs, growth } = contentOf(
    {
      'npctradelist.txt': lines('Npc|1', 'Item|70|1', 'Npc|2', 'Item|70|2'),
      'npc.ini': lines('[1]', 'TID=500', 'Position=0,0,0', 'Function=21', 'Template=1'),
    },
    {
      'npctradelist.txt': lines('Npc|1', 'Item|71|9'),
      'npc.ini': lines('[1]', 'TID=96', 'Position=0,0,0'),
      'growupfactor.txt': lines('96', '1|1|1|1|1|1|0|555'),
    },
  );
  assert.equal(
    [...shops.values()].map(({ entries }) => entries),
    [[{ tid: 71, count: 9 }], [{ tid: 70, count: 2 }]],
  );
  assert.equal(
    npcs.map(({ name, functions }) => [name, functions]),
    [['Knight', []]],
  );
  assert.equal(
    growth.get(96).map(({ maxHp }) => maxHp),
    [555],
  );
});

test.run();

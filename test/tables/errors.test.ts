import { mkdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadContent } from '../../src/tables/load.ts';
import { DEFAULT_TABLE_SETTINGS } from '../../src/tables/settings.ts';
import { assertProblems, BASE, lines, load, writeFolder } from './folders.ts';

const CHARACTERS = 'characterdatatable.txt';
const ITEMS = 'itemdatatable.txt';
const DROPS = 'MonsterTID|ItemTID|Min|Max|Rate';
const NPC = ['[1]', 'TID=500', 'Position=0,0,0'];

const MISTAKES: [what: string, file: string, rows: string[], expected: RegExp][] = [
  [
    'a word for a number',
    ITEMS,
    ['TID|HP', '', '1|lots'],
    /:3 HP is "lots": write a whole number from 0 to 1000000000/,
  ],
  ['a number with a unit', ITEMS, ['TID|HP', '1|12hp'], /:2 HP is "12hp"/],
  ['a negative price', ITEMS, ['TID|NPC Price', '1|-5'], /:2 NPC Price is "-5"/],
  ['an infinite price', ITEMS, ['TID|NPC Price', '1|1e999'], /:2 NPC Price is "1e999"/],
  ['a fraction of a stack', ITEMS, ['TID|Stack', '1|1.500'], /:2 Stack is "1.500": write a whole number/],
  ['a level range backwards', ITEMS, ['TID|Level', '1|9;3'], /:2 Level is "9;3"/],
  ['a list with commas', ITEMS, ['TID|Race', '1|1,2'], /:2 Race is "1,2".*with ; between/],
  ['a row with no key', ITEMS, ['TID|HP', '|5'], /:2 TID is empty/],
  ['a key used twice', ITEMS, ['TID', '7', '7.0'], /:3 TID is "7.0": line 2 already has it/],
  ['a missing key column', ITEMS, ['ItemName|HP', 'Pin|5'], /:1 no column TID/],
  ['a column given twice', ITEMS, ['TID|HP|hp', '1|2|3'], /:1 .*HP twice/],
  ['a row wider than its header', ITEMS, ['TID|HP', '1||5'], /:2 column 3, "5", lies beyond/],
  ['a tab inside quotes', ITEMS, ['TID|ItemName|Note|HP', '1|"a|b"|5'], /:2 .*holds a tab/],
  ['a table with spaces', ITEMS, ['TID HP', '1 5'], /:1 .*tabs, commas or semicolons between them/],
  ['a file that is not text', ITEMS, ['PK\x03\x04\0\0'], /:1 this is not plain text/],
  ['an endless line', ITEMS, ['TID', 'x'.repeat(70_000)], /:2 more than 65536 characters/],
  ['HP past 32 bits', CHARACTERS, ['TID|MAX_HP', '500|5000000000'], /:2 MAX_HP is "5000000000"/],
  [
    'damage backwards',
    CHARACTERS,
    ['TID|Min_Damage|Max_Damage', '500|9|3'],
    /:2 Min_Damage is "9": .*Max_Damage \(3\)/,
  ],
  ['gold with no maximum', CHARACTERS, ['TID|Geld_Min', '500|9'], /:2 Geld_Min is "9": .*Geld_Max \(0\)/],
  ['a bad maximum, once,', CHARACTERS, ['TID|Geld_Min|Geld_Max', '500|9|x'], /:2 Geld_Max is "x"/],
  ['a kit that overflows the bag', CHARACTERS, ['TID|Item1', '500|72;26'], /:2 Item1 is "72;26".*25 bag slots/],
  ['a class with no growth', CHARACTERS, ['TID|Race', '6|1'], /:2 TID is "6".*growupfactor/],
  ['a class with no village', CHARACTERS, ['TID|Race', '96|11'], /:2 Race is "11"/],
  ['a character table with no rows', CHARACTERS, ['TID'], /:0 this table has no rows/],
  ['a gap in growth', 'growupfactor.ini', ['96', '1|1|1|1|1|1|0|9', '3|1|1|1|1|1|0|9'], /:3 LV is "3".*write 2/],
  ['growth with commas', 'growupfactor.ini', ['96', '1|1|1|1|1|1|0|9', '2,1,1,1,1,1,0,9'], /:3 .*put tabs between/],
  ['growth with no HP', 'growupfactor.ini', ['96', '1|1|1'], /:2 HP is empty/],
  ['an empty growth block', 'growupfactor.ini', ['96', '1|1|1|1|1|1|0|9', '6'], /:3 block TID is "6"/],
  ['a level that costs nothing', 'levelupexp.ini', ['level|exp', '1|0'], /:2 exp is "0"/],
  [
    'a horde on one point',
    'spawndatatable.txt',
    ['Name|MobTID|TotalMobCount', 'a|500|10001'],
    /:2 TotalMobCount .*10000/,
  ],
  ['a point off the map', 'spawninstancetable.txt', ['Name|Position', 'a|0,0,3e6'], /:2 Position is "0,0,3e6".* for z/],
  [
    'a point with no height',
    'spawninstancetable.txt',
    ['Name|Position', 'a|1,2'],
    /:2 Position is "1,2": write it as x,y,z/,
  ],
  [
    'a radius over the edge',
    'spawninstancetable.txt',
    ['Name|Position|Radius', 'a|2559990,0,0|11'],
    /:2 Radius .*at most 10/,
  ],
  ['a drop count backwards', 'itemdroptable.txt', [DROPS, '500|70|3|2|1'], /:2 Min is "3"/],
  ['a drop of too many piles', 'itemdroptable.txt', [DROPS, '500|70|1|1001|1'], /:2 Max is "1001".*at most 1000/],
  ['a chance above certainty', 'itemdroptable.txt', [DROPS, '500|70|1|1|100001'], /:2 Rate is "100001"/],
  ['too many drops', 'itemdroptable.txt', [DROPS, ...Array(300).fill('500|70|1|1|1')], /:202 MonsterTID 500 has more/],
  ['an NPC with no position', 'npc.ini', ['[1]', 'TID=500'], /:1 Position is empty/],
  ['a bad value in an NPC', 'npc.ini', [...NPC, 'Degree=north'], /:4 Degree is "north"/],
  ['a section used twice', 'npc.ini', [...NPC, ...NPC], /:4 section is "1": line 1/],
  ['a key given twice', 'npc.ini', [...NPC, 'TID=96'], /:4 TID is "96", but line 2/],
  ['a line that is no pair', 'npc.ini', [...NPC, 'Function 21'], /:4 cannot read "Function 21"/],
  ['a dialog with no number', 'npc.ini', [...NPC, 'Function=21'], /:4 Template is empty/],
  ['a value with no function', 'npc.ini', [...NPC, 'Template=3'], /:4 .*put a Function= line/],
  [
    'a key that the legend lacks',
    'charactertemplatepublic.ini',
    ['[96]', '65=50'],
    /:2 the key "65" is not in the legend/,
  ],
  ['stock outside a shop', 'npctradelist.txt', ['Npc|1', '-End', 'Item|70|1'], /:3 .*no shop is open/],
  ['an unknown shop tag', 'npctradelist.txt', ['Npc|1', 'Itme|70|1'], /:2 tag is "Itme"/],
];

for (const [what, file, rows, expected] of MISTAKES) {
  test(`${what} is reported with its file, line and cure`, () => {
    const { errors } = load({ [file]: lines(...rows) });
    assertProblems(errors, expected);
    assert.ok(errors[0].file.endsWith(file));
  });
}

test('mistakes in several cells and files all come in one run', () => {
  const { errors } = load({ [ITEMS]: lines('TID|HP|MP', '1|a|b'), 'levelupexp.ini': lines('level|exp', '1|c') });
  assertProblems(errors, /HP is "a"/, /MP is "b"/, /exp is "c"/);
});

test('a flood of errors is cut short without hiding other files', () => {
  const flood = lines('TID', ...Array(1000).fill('x'));
  const { errors } = load({ [ITEMS]: flood, 'levelupexp.ini': lines('level|exp', '1|c') });
  assertProblems(errors.slice(500), /exp is "c"/, /:0 and 500 more$/);
});

test('a missing folder and a missing character table are each one error', () => {
  assertProblems(loadContent([join(writeFolder({}), 'gone')]).errors, /^gone:0 .*it does not exist/);
  assertProblems(load({ [CHARACTERS]: undefined }).errors, /^characterdatatable.txt:0 this table is missing/);
});

test('a character and its growth are enough, with a warning that nobody can gain a level', () => {
  const { errors, warnings } = load({ [ITEMS]: undefined, 'levelupexp.ini': undefined });
  assert.equal(errors, []);
  assertProblems(warnings, /^levelupexp.ini:0 nobody can gain a level/);
});

test('a table under the wrong extension, and a folder with no table, are pointed out', () => {
  assertProblems(load({ 'npc.xlsx': '' }, {}).warnings, /^npc.xlsx:0 this file is not read/, /holds no table/);
});

test('a huge file and a folder in place of a file are refused unread', () => {
  const folder = writeFolder(BASE);
  truncateSync(join(folder, ITEMS), 33 * 2 ** 20);
  mkdirSync(join(folder, 'npc.ini'));
  assertProblems(loadContent([folder]).errors, /over the limit/, /not a regular file/);
});

test('a world of too many creatures is refused', () => {
  const { errors } = load({
    'spawndatatable.txt': lines('Name|MobTID|TotalMobCount', 'a|500|10000'),
    'spawninstancetable.txt': lines('Name|Position', ...Array(60).fill('a|0,0,0')),
  });
  assertProblems(errors, /:52 .*past 500000 creatures/);
});

test('limits.table_mb moves the bound on a file', () => {
  const folder = writeFolder({
    ...BASE,
    [ITEMS]: lines('TID|Note', ...Array.from({ length: 30 }, (_, at) => `${at + 1}|${'x'.repeat(60_000)}`)),
  });
  const loadWithin = (mb) => loadContent([folder], { ...DEFAULT_TABLE_SETTINGS, 'limits.table_mb': mb });
  assertProblems(loadWithin(1).errors, /^itemdatatable.txt:0 .*over the limit of 1048576; raise limits.table_mb/);
  assert.is(loadWithin(2).content.items.size, 30);
});

test('an error in one table does not hide what another lacks', () => {
  const { errors, warnings } = load({ [ITEMS]: lines('TID', 'x'), 'levelupexp.ini': undefined });
  assertProblems([...errors, ...warnings], /TID is "x"/, /nobody can gain a level/);
});

test.run();

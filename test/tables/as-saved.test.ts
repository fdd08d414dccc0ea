import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decodeFile } from '../../src/base/decode-file.ts';
import { tableHashesOf } from '../../src/replay/table-marks.ts';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { DEFAULT_TABLE_SETTINGS } from '../../src/tables/settings.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { assertProblems, BASE, contentOf, lines, load, writeFolder } from './folders.ts';
import { type Habits, STARTER_TABLES, saveTables } from './saving.ts';

const ITEMS = 'itemdatatable.txt';
const GERMAN_EXCEL = { separator: ';', decimalCommas: true, padded: true, ending: '.csv' };
const WAYS: Record<string, Habits> = {
  "Excel's CSV UTF-8": { separator: ',', padded: true, bom: true, ending: '.csv' },
  "a German Excel's CSV": { ...GERMAN_EXCEL, encoding: 'windows-1252' },
  "Excel's Unicode text": { padded: true, encoding: 'utf16le', bom: true, decimalCommas: true },
  "Notepad's UTF-16 BE": { encoding: 'utf16be', bom: true },
  'an old Mac': { lineEnd: '\r', ending: '.TSV' },
  'a script that quotes everything': { separator: ',', quoteAll: true, sepLine: true, lineEnd: '\n' },
  'a tidy author': {
    title: 'Tables, by TID; version 2',
    blankRows: true,
    upperCaseHeader: true,
    reversedColumns: true,
  },
};

for (const [way, habits] of Object.entries(WAYS)) {
  test(`the starter world is the same when saved as by ${way}`, () => {
    const { content, errors, warnings } = loadContent([writeFolder(saveTables(STARTER_TABLES, habits))]);
    assert.equal([errors, warnings], [[], []]);
    assert.equal(content, { ...loadContent([STARTER_CONTENT]).content, map: undefined });
  });
}

needsReference(test, 'tables')("the game's own tables are the same with semicolons and decimal commas", () => {
  const textOf = (name) => decodeFile(readFileSync(referencePath(`tables/${name}`)), 'cp949');
  const names = new Set([...Object.keys(STARTER_TABLES), 'skillconst2.txt', 'aidatatable.txt', 'regionglossary.txt']);
  const tables = Object.fromEntries([...names].map((name) => [name, textOf(name)]));
  const { content, errors } = loadContent([writeFolder(saveTables(tables, GERMAN_EXCEL))]);
  assert.equal(errors, []);
  assert.equal(tableHashesOf(content), tableHashesOf(loadContent([referencePath('tables')]).content));
});

const itemsOf = (...rows: string[]) => [...contentOf({ [ITEMS]: lines(...rows) }).items.values()];
const namesAndHp = (...rows: string[]) => itemsOf(...rows).map(({ name, restoresHp }) => [name, restoresHp]);

test('a number that can be read only one way is read, whatever its marks', () => {
  const prices = ['0,5', '0,125', '1234,567', '2,5E+03', '1.234,5', '1,234.5', '1.234.567', '1\u00a0234,5', "1'234"];
  assert.equal(
    itemsOf('TID;NPC Price', ...prices.map((price, at) => `${at + 1};${price}`)).map(({ buyPrice }) => buyPrice),
    [0.5, 0.125, 1234.567, 2500, 1234.5, 1234.5, 1_234_567, 1234.5, 1234],
  );
});

test('with tabs, 1.500 keeps its decimal point and is pointed out; with commas the point is certain', () => {
  const { content, warnings } = load({ [ITEMS]: lines('TID|NPC Price|HP', '1|1.500|2.000') });
  assert.equal([content.items.get(1).buyPrice, content.items.get(1).restoresHp], [1.5, 2]);
  assertProblems(warnings, /:2 NPC Price is "1.500", read as 1.5 .*write 1500 or 1.5,/, /:2 HP is "2.000", read as 2 /);
  assert.equal(load({ [ITEMS]: lines('TID,NPC Price', '1,1.125') }).warnings, []);
});

test('a position takes decimal commas between semicolons', () => {
  const [{ position }] = contentOf({ 'npc.ini': lines('[1]', 'TID=500', 'Position=-1;2,5;3') }).npcs;
  assert.equal(position, { x: -1, y: 2.5, z: 3 });
});

test('a quoted cell can hold separators, quotes and line breaks, and later rows keep their line numbers', () => {
  for (const [separator, inner] of [',,', ';;', '| ']) {
    const rows = ['TID#ItemName#"H', 'P"', `1#"Pin${inner}""bent""`, '', 'old"#5', '2#Nail#6'].map((row) =>
      row.replaceAll('#', separator),
    );
    assert.equal(namesAndHp(...rows), [
      [`Pin${inner}"bent" old`, 5],
      ['Nail', 6],
    ]);
    assertProblems(load({ [ITEMS]: lines(...rows, 'x') }).errors, /:7 TID is "x"/);
  }
  assert.equal(namesAndHp('TID|ItemName|HP', '1|"a|b"|5'), [['a b', 5]]);
});

test('T-GEN-3: stray quotes on two rows of a tabbed table do not join them', () => {
  assert.equal(namesAndHp('TID|ItemName|HP', '1|"Big Pin|5', '2|Nail 6"|7'), [
    ['"Big Pin', 5],
    ['Nail 6"', 7],
  ]);
});

test('a title that names a column is not taken for the header', () => {
  assert.equal(namesAndHp('TID', '2031-05-06', '"Unclosed, title', 'TID,ItemName,HP', '1,Pin,5'), [['Pin', 5]]);
});

test('a growth block can have a caption, and its TID can move with the level column', () => {
  const table = lines('Growth', ';;96', 'The knight;;', 'HP;STR;LV', '90;7;1', ';;1', 'HP;STR;LV', '60;5;1');
  const { growth } = contentOf({ 'growupfactor.ini': table });
  assert.equal(
    [...growth].map(([tid, [{ maxHp, str }]]) => [tid, maxHp, str]),
    [
      [96, 90, 7],
      [1, 60, 5],
    ],
  );
});

test('a growth column that is neither named nor sure to be in its usual place is pointed out', () => {
  const table = lines('96', 'LV|HP|Agility|CON|WIS|INT|CHA|STR|MP|SP|AC', '1|90|1|1|1|1|0|1|1|1|1');
  assertProblems(load({ 'growupfactor.ini': table }).warnings, /:2 .*in another order.*no DEX/);
});

test("Excel's #NAME? in place of -End closes the shop", () => {
  const { errors, content } = load({ 'npctradelist.csv': lines('Npc;1;', 'Item;70;2', '#NAME?;;', 'Item;71;1') });
  assert.equal(content.shops.get(1).entries, [{ tid: 70, count: 2 }]);
  assertProblems(errors, /:4 .*no shop is open/);
});

test('a spawn name matches whether its accents are composed or not', () => {
  const { spawnPoints } = contentOf({
    'spawndatatable.txt': lines('Name|MobTID|TotalMobCount', 'for\u00eat|500|1'),
    'spawninstancetable.txt': lines('Name|Position', 'fore\u0302t|0,0,0'),
  });
  assert.is(spawnPoints[0].name, 'for\u00eat');
});

const AMBIGUITIES: [what: string, file: string, rows: string[], expected: RegExp][] = [
  ['1.234 between semicolons', ITEMS, ['TID;NPC Price', '1;1.234'], /:2 NPC Price is "1.234".*write 1234 or 1.2340/],
  ['1,234 between semicolons', ITEMS, ['TID;NPC Price', '1;1,234'], /:2 NPC Price is "1,234".*write 1234 or 1,2340/],
  ['1,000 between tabs', ITEMS, ['TID|HP', '1|1,000'], /:2 HP is "1,000".*write 1000 or 1,/],
  ['a comma in a list', ITEMS, ['TID|Race', '1|1,0'], /:2 Race is "1,0".*with ; between/],
  ['a decimal comma between commas', ITEMS, ['TID,NPC Price,HP', '1,0,5,'], /:2 column 4, .*quotes round the cell/],
  ['a list between semicolons', ITEMS, ['TID;Race;HP', '1;1;2;'], /:2 column 4, .*holds a semicolon/],
  ['a quote that never closes', ITEMS, ['TID,ItemName,HP', '1,"Pin,5'], /:2 column 2, .*does not close/],
  ['quotes that join two rows', ITEMS, ['TID,ItemName,HP', '1,"Pin,5', '2,Nail 6",7'], /:2 column 2, .*to line 3/],
  ['a row sorted above the header', ITEMS, ['1|Pin', 'TID|ItemName', '2|Nail'], /:1 .*above the header on line 2/],
  ['a point above the header', 'spawninstancetable.txt', ['a|-1,2.5,3', 'Name|Position'], /:1 .*above the header/],
  ['a position with too many commas', 'npc.ini', ['[1]', 'TID=500', 'Position=1,2,5,3'], /:3 Position .*x;y;z/],
  ['a table in place of sections', 'npc.ini', ['Name|TID', 'Ann|500'], /:1 cannot read/],
  ['a count with a comma', 'npctradelist.txt', ['Npc,1', 'Item,70,1,000'], /:2 count is "1".*without a comma/],
  ['a misspelt first tag', 'npctradelist.txt', ['Ncp|1', 'Npc|2'], /:1 tag is "Ncp"/],
  ['growth with a decimal comma', 'growupfactor.ini', ['96', '1,9,0,9,9,9,9,1,90,9,9,9'], /:2 column 12/],
  ['one header above all blocks', 'growupfactor.ini', ['LV|HP', '96', '1|1|1|1|1|1|0|9'], /:1 .*belongs to no block/],
];

for (const [what, file, rows, expected] of AMBIGUITIES) {
  test(`${what} is refused with its place and cause`, () => {
    assertProblems(load({ [file]: lines(...rows) }).errors, expected);
  });
}

test('a second file of a table is pointed out unless it is a copy, and refused if neither comes first', () => {
  const edited = lines('TID,ItemName', '70,Brew');
  for (const name of ['itemdatatable.csv', 'itemdatatable.txt.csv', 'ItemDataTable.ini']) {
    const { content, warnings } = load({ [name]: edited });
    assert.is(content.items.get(70).name, 'Tonic');
    assertProblems(warnings, new RegExp(`^${name}:0 .*not read, because itemdatatable.txt is the same table`));
  }
  assert.equal(load({ 'itemdatatable.ini': BASE[ITEMS], 'itemdatatable.txt.bak': edited }).warnings, []);
  const { errors } = load({ [ITEMS]: undefined, 'itemdatatable.csv': edited, 'itemdatatable.tsv': edited });
  assertProblems(errors, /^itemdatatable.tsv:0 itemdatatable.csv is the same table/);
});

test('an empty file, and a sheet exported under a longer name, are pointed out', () => {
  const { warnings } = load({ 'npctradelist - Sheet1.csv': 'Npc,1', 'npc.ini': '' });
  assertProblems(warnings, /Sheet1.csv:0 this file is not read/, /^npc.ini:0 this file is empty/);
});

function loadName(name: string, savedAs: string, readAs: string) {
  const table = iconv.encode(lines('TID;ItemName;HP', `1;${name};5`), savedAs);
  const settings = { ...DEFAULT_TABLE_SETTINGS, 'tables.encoding': readAs };
  const { content, warnings } = loadContent([writeFolder({ ...BASE, [ITEMS]: table })], settings);
  return { item: content.items.get(1), warnings };
}

const NAMES = [
  ...['Café', 'Épée', 'Ärger', 'Größe', 'Poção', 'Ogre’s Club'].map((name) => [name, 'windows-1252']),
  ['물약', 'cp949'],
  ['薬草', 'shift_jis'],
];

test('tables.encoding gives the right names, does not affect UTF-8, and moves no cell when it is wrong', () => {
  for (const [name, encoding] of NAMES) {
    for (const savedAs of [encoding, 'utf8']) {
      const { item, warnings } = loadName(name, savedAs, encoding);
      assert.equal([item.name, warnings], [name, []]);
    }
    assert.is(loadName(name, encoding, encoding === 'cp949' ? 'windows-1252' : 'cp949').item.restoresHp, 5);
  }
});

test('a name that is invalid in tables.encoding is pointed out', () => {
  assertProblems(
    loadName('Café', 'windows-1252', 'cp949').warnings,
    /^itemdatatable.txt:2 .*unreadable characters.*change tables.encoding from cp949.*ItemName/,
  );
});

test('UTF-16 without a byte-order mark is refused with advice', () => {
  const { errors } = load({ [ITEMS]: Buffer.from(lines('TID|ItemName', '1|Pin'), 'utf16le') });
  assertProblems(errors, /:1 this is not plain text .*UTF-16 with a byte-order mark/);
});

test.run();

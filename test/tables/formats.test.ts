import iconv from 'iconv-lite';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertProblems, contentOf, lines, load } from './folders.ts';

const itemsOf = (table: string | Uint8Array) => contentOf({ 'itemdatatable.txt': table }).items;
const namesOf = (table: string | Uint8Array) => [...itemsOf(table).values()].map((item) => item.name);

test('T-GEN-1: a table is found in any case and under either extension, and the .txt of twins wins', () => {
  const content = contentOf({
    'levelupexp.ini': undefined,
    'LevelUpExp.TXT': lines('level|exp', '1|77'),
    'droprankrate.ini': 'not even a table',
    'droprankrate.txt': lines('MonsterRank|DropRank1', '1|100'),
  });
  assert.is(content.expToLeave.get(1), 77);
  assert.is(content.rankShares.get(1)[0], 100);
});

test('T-GEN-2: a file is decoded whole, and a bad byte costs one character', () => {
  for (const start of [
    iconv.encode(lines('TID|ItemName|Stack', '2|물약'), 'cp949'),
    iconv.encode(lines('TID|ItemName|Stack', '2|물약'), 'utf8', { addBOM: true }),
  ]) {
    const table = Buffer.concat([start, Buffer.from(lines('3|Caf\xe9|7'), 'latin1')]);
    assert.equal(namesOf(table), ['물약', 'Caf\ufffd']);
    assert.is(itemsOf(table).get(3).stack, 7);
  }
});

test('a table reads the same in every Unicode form and with every line end', () => {
  for (const lineEnd of ['\n', '\r\n', '\r']) {
    for (const encoding of ['utf8', 'utf16le', 'utf16be']) {
      const text = ['TID\tItemName', '1\tÉpée', '2\t물약'].join(lineEnd);
      assert.equal(namesOf(iconv.encode(text, encoding, { addBOM: true })), ['Épée', '물약']);
    }
  }
});

test('T-GEN-3: cells and headers are trimmed, empty cells keep their place, and a quote is just a character', () => {
  const items = itemsOf(lines('HP|TID |ItemName|MP| Stack', '|1| 6" Nail ||5 ', '|2|"Big" Pin|3|'));
  assert.equal(
    [...items.values()].map((item) => [item.name, item.restoresHp, item.restoresMp, item.stack]),
    [
      ['6" Nail', 0, 0, 5],
      ['"Big" Pin', 0, 3, 1],
    ],
  );
});

test('T-GEN-4: blank lines, short rows and unknown columns do no harm, and headers come in any case or order', () => {
  const items = itemsOf(lines('', 'npc_price|Colour|tid|STACK', '', '|||', '9|red|1', '3||2|4||'));
  assert.equal(
    [...items.values()].map((item) => [item.tid, item.buyPrice, item.stack]),
    [
      [1, 9, 1],
      [2, 3, 4],
    ],
  );
});

test('T-GEN-5: numbers are read as decimals, and lists split on semicolons', () => {
  const item = itemsOf(lines('TID|Stack|NPC Price|PC Price|Race|Level', '1|17.00|1.600000024|2.5e+03|1; 2;3|4;9')).get(
    1,
  );
  assert.equal([item.stack, item.buyPrice, item.sellPrice], [17, 1.600000024, 2500]);
  assert.equal([item.races, item.minLevel, item.maxLevel], [[1, 2, 3], 4, 9]);
});

test('T-GEN-6: an INI value may hold an equals sign, and repeated keys keep their order', () => {
  const npc = lines(
    '; note',
    '[1]',
    'name = a=b',
    'TID=500',
    'Position=0,0,0',
    'Function=27',
    'QuestGroupID=3',
    'Function=21',
    'Template=4',
  );
  const [{ name, functions }] = contentOf({ 'npc.ini': npc }).npcs;
  assert.equal(
    [name, functions],
    [
      'a=b',
      [
        { function: 27, value: 3 },
        { function: 21, value: 4 },
      ],
    ],
  );
});

test("T-GEN-7: numbered keys mean what the file's own legend says", () => {
  const ini = lines('65=FaceNum', '3=HitRange', '[96]', '65=7', '3=44', 'HairNum=9');
  const knight = contentOf({ 'charactertemplatepublic.ini': ini }).characters.get(96);
  assert.equal([knight.faces, knight.hitRange, knight.hairs], [7, 44, 9]);
});

test('T-GEN-8: two items can share a name', () => {
  assert.equal([...itemsOf(lines('TID|ItemName', '1|Pin', '58000|Pin')).keys()], [1, 58000]);
});

test('the quotes that a spreadsheet adds are taken off', () => {
  assert.equal(namesOf(lines('"TID"|"ItemName"', '"1"|"Pin, ""bent"""')), ['Pin, "bent"']);
});

test('a misspelt column is pointed out', () => {
  const { warnings } = load({ 'itemdatatable.txt': lines('TID|NPC Prise', '1|5') });
  assertProblems(warnings, /^itemdatatable.txt:1 .*"NPC Prise".*is it NPC Price\?/);
});

test('a misspelt INI key is pointed out', () => {
  const { warnings } = load({ 'charactertemplatepublic.ini': lines('[96]', 'HitRnge=5') });
  assertProblems(warnings, /:2 .*is it HitRange\?/);
});

test('a comment after an INI value is not part of it', () => {
  const npc = (section: number, name: string) =>
    lines(`[${section}]`, `Name=${name}`, 'TID=500 ; newt', 'Position=0,0,0');
  const { npcs } = contentOf({ 'npc.ini': npc(1, 'Guard #2  # by the gate') + npc(2, '"This ; that"') });
  assert.equal(
    npcs.map(({ name }) => name),
    ['Guard #2', 'This ; that'],
  );
});

test('a growth block that lacks a column is pointed out', () => {
  const { warnings } = load({ 'growupfactor.ini': lines('96', 'LV|STR|CON|WIS|INT|HP|MP|SP|AC', '1|1|1|1|1|9|1|1|1') });
  assertProblems(warnings, /^growupfactor.ini:2 .*no DEX/);
});

test('repeated headers and TIDs, a missing AI row and a table that no rule needs stop nothing (T-AI-1 to T-AI-3)', () => {
  const { content, errors, warnings } = load({
    'aidatatable.txt': lines('TID|Skill1|SkillCount|Skill2|SkillCount', '7||1||2', '7||3||4'),
    'chartype.ini': Buffer.from([0, 1, 2]),
    'spawndatatable.txt': lines('Name|MobTID|TotalMobCount|MobAITID', 'pond|500|2|404'),
    'spawninstancetable.txt': lines('Name|Position', 'pond|0,0,0'),
  });
  assert.equal([errors, warnings, content.spawnPoints[0].count], [[], [], 2]);
});

test.run();

// Quick by default, and long with AUSHARD_FUZZ_RUNS=N. A failure prints its seed, for AUSHARD_FUZZ_SEED.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UserError } from '../../src/base/errors.ts';
import { checkContent } from '../../src/cli/inputs.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { isOnMap } from '../../src/tables/content.ts';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { characterRules } from '../../systems/session/character-rules.ts';
import { check } from '../support/seeded.ts';
import { BASE, type Files, writeFolder } from './folders.ts';
import { STARTER_TABLES, saveRows, saveTable } from './saving.ts';

const runs = (quick: number) => Number(process.env.AUSHARD_FUZZ_RUNS ?? quick);
const settings = resolveSettings();
const starter = loadContent([STARTER_CONTENT]).content;

function inFolder<Result>(files: Files, use: (folder: string) => Result): Result {
  const folder = writeFolder(files);
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const loadItems = (table: Buffer) =>
  inFolder({ ...BASE, 'itemdatatable.txt': table }, (folder) => loadContent([folder]));
const checkStarterWith = (replaced: string, [name, bytes]: [string, Buffer]) =>
  inFolder({ ...STARTER_TABLES, [replaced]: undefined, [name]: bytes }, (folder) => checkContent([folder], settings));

const tableName = fc.constantFrom(...Object.keys(STARTER_TABLES));
const habits = fc.record({
  separator: fc.constantFrom('\t', ',', ';'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom('utf8', 'utf16le', 'utf16be'),
  ending: fc.constantFrom('.txt', '.csv', '.TSV'),
  title: fc.constantFrom('', 'My world', 'Tables, by TID; "draft" 2', '# Exported 2031-05-06'),
  ...Object.fromEntries(
    ['bom', 'quoteAll', 'padded', 'decimalCommas', 'upperCaseHeader', 'reversedColumns', 'blankRows', 'sepLine'].map(
      (habit) => [habit, fc.boolean()],
    ),
  ),
});

const PIECES =
  '\t \n \r " "" , ; . = [ ] - 0 1 96 268 1e99 1,000 TID Name Position Function Npc Item LV sep=; \0 \xe9 \xff\xfe';
const edits = fc.array(
  fc.record({ at: fc.nat(), removed: fc.nat(12), added: fc.constantFrom('', ' ', ...PIECES.split(' ')) }),
  { minLength: 1, maxLength: 6 },
);

function damage(bytes: Buffer, changes): Buffer {
  let text = bytes.toString('latin1');
  for (const { at, removed, added } of changes) {
    const start = at % (text.length + 1);
    text = text.slice(0, start) + added + text.slice(start + removed);
  }
  return Buffer.from(text, 'latin1');
}

test('any table of the starter world, saved in any way, gives the same world', () => {
  check(
    fc.property(tableName, habits, (name, way) => {
      const { content, errors, warnings } = checkStarterWith(name, saveTable(name, STARTER_TABLES[name], way));
      assert.equal([errors, warnings], [[], []]);
      assert.equal(content, { ...starter, map: undefined });
    }),
    runs(60),
  );
});

test('names full of separators, quotes and line breaks move no value', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab1é물 ,;"\t\n'.split('')), maxLength: 8 });
  const rows = fc.array(fc.tuple(name, fc.nat(999), fc.subarray([1, 2, 3])), { minLength: 1, maxLength: 5 });
  check(
    fc.property(rows, habits, (written, way) => {
      const cells = written.map(([text, hp, races], at) => [`${at + 1}`, text, `${hp}`, races.join(';')]);
      const { content, errors } = loadItems(saveRows([['TID', 'ItemName', 'HP', 'Race'], ...cells], way));
      // A cell that holds both a line break and the separator can look like several rows.
      const mayBeRefused = written.some(([text]) => text.includes('\n') && text.includes(way.separator));
      if (mayBeRefused && errors.length > 0) return;
      assert.equal(errors, []);
      assert.equal(
        [...content.items.values()].map((item) => [item.name, item.restoresHp, item.races]),
        written.map(([text, ...rest], at) => [text.trim().replace(/[\t\n]+/g, ' ') || `#${at + 1}`, ...rest]),
      );
    }),
    runs(200),
  );
});

test("a number in any country's format is read as it was meant, or is pointed out", () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'es-ES', 'en-IN', 'pt-BR', 'ko-KR');
  const value = fc
    .tuple(fc.nat(999_999), fc.integer({ min: -3, max: 4 }))
    .map(([digits, shift]) => Number(`${digits}e${-shift}`));
  check(
    fc.property(value, locale, fc.boolean(), fc.boolean(), (price, country, useGrouping, withTabs) => {
      const format = new Intl.NumberFormat(country, { useGrouping, maximumFractionDigits: 4 });
      const separator = withTabs ? '\t' : format.format(0.5).includes(',') ? ';' : ',';
      const table = saveRows(
        [
          ['TID', 'NPC Price'],
          ['1', format.format(price)],
        ],
        { separator },
      );
      const { content, errors, warnings } = loadItems(table);
      if (content.items.get(1).buyPrice !== price)
        assert.match([...errors, ...warnings][0]?.message ?? '', /^NPC Price is/);
    }),
    runs(200),
  );
});

test('a damaged table gives problems with a place and a cause, or else a world that is fit to play', () => {
  check(
    fc.property(tableName, habits, edits, (name, way, changes) => {
      const [savedName, bytes] = saveTable(name, STARTER_TABLES[name], way);
      const { content, errors, warnings } = checkStarterWith(name, [savedName, damage(bytes, changes)]);
      for (const { file, line, message } of [...errors, ...warnings]) {
        assert.ok(file !== '' && Number.isInteger(line) && line >= 0);
        assert.not.match(message, /[\r\n]/);
        assert.not.match(message.replace(/".*"/s, ''), /undefined|NaN/);
      }
      if (errors.length > 0) return;
      JSON.stringify(content, (key, value) => {
        if (typeof value === 'number') assert.ok(Number.isFinite(value), key);
        return value instanceof Map ? [...value] : value;
      });
      assert.ok([...content.spawnPoints, ...content.npcs].every(({ position }) => isOnMap(position)));
      assert.ok(content.spawnPoints.every(({ tid }) => content.characters.has(tid)));
      assert.ok(characterRules(content, settings).models.every(({ hp }) => hp > 0));
    }),
    runs(150),
  );
});

test('a damaged settings file is read, or is refused in one line that names it', () => {
  const sound =
    '[net]\nhost = "::1"\n[rates]\nexp = 2.5 # more\n[world]\ncontent = ["a"]\n[villages]\norc = [1, 2, 3]\n';
  check(
    fc.property(fc.constantFrom('utf8', 'utf16le'), edits, (encoding: BufferEncoding, changes) => {
      inFolder({ 'aushard.toml': damage(Buffer.from(`\ufeff${sound}`, encoding), changes) }, (folder) => {
        try {
          loadSettings({ file: join(folder, 'aushard.toml') });
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          assert.match(error.message, /^.*aushard\.toml.*$/);
        }
      });
    }),
    runs(200),
  );
});

test.run();

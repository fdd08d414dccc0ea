import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import type { Content } from '../../src/tables/content.ts';
import { type LoadResult, loadContent, type Problem } from '../../src/tables/load.ts';

/** File contents by name. `undefined` leaves out a file of the base world. */
export type Files = Record<string, string | Uint8Array | undefined>;

const root = mkdtempSync(join(tmpdir(), 'aushard-tables-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Lines of a file, with `|` standing for a tab. */
export const lines = (...rows: string[]) => `${rows.join('\r\n').replaceAll('|', '\t')}\r\n`;

/** The least that loads with no warning, and a monster and some items to refer to. */
export const BASE: Files = {
  'characterdatatable.txt': lines('TID|Name|Type|Race|Movement Run', '96|Knight|196609|1|6000', '500|Newt|196612'),
  'growupfactor.ini': lines('96', '1|11|12|13|14|15|0|100|40|30|2'),
  'levelupexp.ini': lines('level|exp', '1|10'),
  'itemdatatable.txt': lines('TID|ItemName|Stack|NPC Price', '70|Tonic|10|4', '71|Pin|100|0.1000000015', '72|Token'),
};

export function writeFolder(files: Files): string {
  const folder = mkdtempSync(join(root, 'world-'));
  for (const [name, data] of Object.entries(files)) {
    if (data === undefined) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), data);
  }
  return folder;
}

/** Loads the base world with `files` in place of its own, and then any further folders. */
export function load(files: Files, ...layers: Files[]): LoadResult {
  return loadContent([{ ...BASE, ...files }, ...layers].map(writeFolder));
}

export function contentOf(files: Files, ...layers: Files[]): Content {
  const { content, errors } = load(files, ...layers);
  assert.equal(errors, []);
  return content;
}

/** Asserts that the problems, written as `file:line message`, match the patterns one for one. */
export function assertProblems(problems: Problem[], ...patterns: RegExp[]): void {
  const shown = problems.map(({ file, line, message }) => `${basename(file)}:${line} ${message}`);
  assert.is(shown.length, patterns.length, `expected ${patterns.length} problems, got:\n${shown.join('\n')}`);
  for (const [index, pattern] of patterns.entries()) assert.match(shown[index], pattern, `got: ${shown[index]}`);
}

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { tempFolder } from './folders.ts';

/** A copy of the starter world, to edit as an operator would. */
export function editableContent() {
  const folder = tempFolder();
  cpSync(STARTER_CONTENT, folder, { recursive: true });
  function edit(file: string, change: (text: string) => string) {
    const before = readFileSync(join(folder, file), 'utf8');
    assert.is.not(change(before), before, `the edit changes ${file}`);
    writeFileSync(join(folder, file), change(before));
  }
  return {
    folder,
    edit,
    /** In the first row whose first cell is `key`. */
    setCell: (file: string, key: string | number, column: string, value: string | number) =>
      edit(file, (text) => {
        const rows = text.split('\n').map((line) => line.split('\t'));
        rows.find(([first]) => first === `${key}`)[rows[0].indexOf(column)] = `${value}`;
        return rows.map((cells) => cells.join('\t')).join('\n');
      }),
  };
}

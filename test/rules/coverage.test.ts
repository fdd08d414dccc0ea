import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsReference, referencePath } from '../support/reference.ts';

const root = join(import.meta.dirname, '../..');
const idsIn = (text: string) => new Set(text.match(/R-[A-Z]+-\d+/g));
const idsInFile = (path: string) => idsIn(readFileSync(path, 'utf8'));
const documented = idsIn(['rules.md', 'gm.md'].map((page) => readFileSync(join(root, 'docs', page), 'utf8')).join());

test('every documented rule is named by a test', () => {
  const files = readdirSync(join(root, 'test'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.test.ts'),
  );
  const titles = files.flatMap(
    (file) => readFileSync(join(root, 'test', file), 'utf8').match(/['"`]R-[A-Z]+-\d+[^:\n]*:/g) ?? [],
  );
  const named = idsIn(titles.join());
  assert.ok(documented.size > 100);
  assert.equal(
    [...documented].filter((id) => !named.has(id)),
    [],
  );
});

needsReference(test, 'rules.md')('every rule of the reference is documented', () => {
  assert.equal(
    [...idsInFile(referencePath('rules.md'))].filter((id) => !documented.has(id)),
    [],
  );
});

test.run();

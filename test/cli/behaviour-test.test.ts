import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, eventually } from '../support/command-line.ts';
import { killRuns, run } from '../support/debugger.ts';
import { tempFolder } from '../support/folders.ts';

test.after.each(killRuns);

const testsOf = (code: string) => `import { test } from 'node:test';\n${code}`;

test('--file and --name take plain text in any case, and a filter that matches nothing fails', async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'wolf.test.ts'), testsOf("test('Howls (twice)', () => {}); test('bites', () => null.x);"));
  writeFileSync(join(cwd, 'boar.test.ts'), testsOf("test('charges', () => {});"));
  const ran = async (...args: string[]) => {
    const { status, stdout, stderr } = await aushard(['behaviour', 'test', '.', ...args], { cwd });
    return [status, ['Howls', 'bites', 'charges'].filter((name) => stdout.includes(name)), stderr.split(';')[0]];
  };
  assert.equal(await ran('--file', 'BOAR'), [0, ['charges'], '']);
  assert.equal(await ran('--name', 'howls (tw', '--name', 'charges'), [0, ['Howls', 'charges'], '']);
  assert.equal(await ran('--name', 'bites'), [1, ['bites'], '']);
  assert.equal(await ran('--file', 'boar', '--name', 'howls'), [1, [], "error: no test's name matches --name"]);
  assert.equal(await ran('--file', 'bear'), [1, [], 'error: no test file has bear in its path']);
});

test('--watch runs again when an import is saved, and outlives a syntax error and a test that hangs', async () => {
  const cwd = tempFolder();
  const imported = join(tempFolder(), 'title.ts');
  writeFileSync(imported, "export default 'first';");
  writeFileSync(
    join(cwd, 'a.test.ts'),
    testsOf(`import title from ${JSON.stringify(imported)}; test(title, () => {});`),
  );
  const { output, stop } = run(['behaviour', 'test', '.', '--watch'], cwd);
  const printed = (pattern: RegExp) => eventually(() => pattern.test(output.stdout + output.stderr), pattern);
  await printed(/✔ first[^]*watching for changes/);

  writeFileSync(imported, 'export default = ;');
  await printed(/error: .*title\.ts:1:/);
  writeFileSync(
    imported,
    "console.log('hanging in', process.pid); await new Promise(() => setInterval(() => {}, 99)); export default '';",
  );
  await printed(/hanging in \d+/);
  writeFileSync(imported, "export default 'mended';");
  await printed(/✔ mended[^]*watching for changes/);
  assert.is(await stop(), 0);
});

test.run();

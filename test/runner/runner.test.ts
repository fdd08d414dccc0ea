import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runJobs } from '../../.scripts/run-jobs.mjs';
import { inRoot } from '../../.scripts/stamps.mjs';
import { findJobs } from '../../.scripts/test-jobs.mjs';
import { eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const UVU = pathToFileURL(inRoot('node_modules/uvu/dist/index.mjs')).href;
const PASSES = "test('passes', () => {});";

function folderOf(bodies: Record<string, string>) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const [file, body] of Object.entries(bodies)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `import { test } from '${UVU}';\n${body}\ntest.run();`);
  }
  return folder;
}

async function run(folder: string, options = {}) {
  const lines: string[] = [];
  const print = (text: string) => lines.push(text);
  const passed = await runJobs(findJobs(folder), { folder, limitSeconds: 120, print, ...options });
  return { passed, printed: lines.join('\n') };
}

test('every test file is found, a folder is one job, and names narrow them', () => {
  const files = ['engine/a.test.ts', 'e2e/a.test.ts', 'e2e/deep/b.test.ts', 'browser/a.test.ts', 'top.test.ts'];
  const folder = folderOf(Object.fromEntries([...files, 'support/tool.ts'].map((file) => [file, ''])));
  const found = (...wanted) => findJobs(folder, wanted).map(({ name, files }) => `${name} ${files.length}`);
  assert.equal(found(), ['browser 1', 'e2e 2', 'engine 1', 'top.test.ts 1']);
  assert.equal(found('engine', 'test/engine/', 'e2e/a.test.ts'), ['e2e 1', 'engine 1']);
  for (const name of ['support', 'eng']) assert.throws(() => found(name), new RegExp(`no tests in ${name};`));
});

test('the quick suite and the slow one have every file between them, once', () => {
  const files = ['rules/a.test.ts', 'new/a.test.ts', 'e2e/journey.test.ts', 'e2e/a.test.ts', 'browser/a.test.ts'];
  const folder = folderOf(Object.fromEntries(files.map((file) => [file, ''])));
  const found = (suite, ...wanted) =>
    findJobs(folder, wanted, suite).flatMap((job) => job.files.map((file) => file.replaceAll(sep, '/')));
  assert.equal(found('quick').sort(), files.slice(0, 3).sort());
  assert.equal(found('slow').sort(), files.slice(3).sort());
  assert.equal(found('quick', 'browser'), ['browser/a.test.ts']);
});

test('folders pass with one total, and say what they skipped', async () => {
  const skips = "console.log('skipped, for a reason'); test.skip('waits', () => {});";
  const { passed, printed } = await run(
    folderOf({ 'a/1.test.ts': PASSES, 'a/2.test.ts': PASSES, 'b/1.test.ts': skips }),
  );
  assert.ok(passed, printed);
  assert.match(printed, '=== b ===\nskipped, for a reason');
  assert.equal(printed.match(/(Total|Passed|Skipped): +\d+/g), ['Total:     2', 'Passed:    2', 'Skipped:   1']);
});

for (const [what, body, fault] of [
  ['fails', "test('fails', () => { throw new Error('no'); });", '1 of 1 did not pass'],
  ['has a hook that throws', `test.before(() => { throw new Error('no'); }); ${PASSES}`, '1 of 1 did not pass'],
  ['exits in a test', "test('exits', () => process.exit(0));", 'it ended early'],
  ['crashes afterwards', `${PASSES} process.on('exit', () => { process.exitCode = 3; });`, 'it ended with 3'],
  ['has no tests', '', 'it ran no tests'],
]) {
  test(`a folder that ${what} fails the run`, async () => {
    const { passed, printed } = await run(folderOf({ 'a/1.test.ts': body }));
    assert.not.ok(passed);
    assert.match(printed, `FAILED: ${fault}`);
  });
}

test('a folder that hangs is stopped', async () => {
  const { passed, printed } = await run(folderOf({ 'a/1.test.ts': 'for (;;);' }), { limitSeconds: 0.2 });
  assert.not.ok(passed);
  assert.match(printed, 'FAILED: it had not ended after 0.2 s');
});

test('a folder that leaves something running is stopped soon after its tests', async () => {
  const folder = folderOf({ 'a/1.test.ts': `${PASSES} setInterval(() => {}, 1000);` });
  assert.match((await run(folder, { lingerSeconds: 0.1 })).printed, 'FAILED: something was still running');
});

(process.platform === 'win32' ? test.skip : test)('an interruption also ends what the tests started', async () => {
  const portFile = join(tempFolder(), 'port');
  const server = `const server = net.createServer().listen(0, '127.0.0.1', () =>
    fs.writeFileSync(process.argv[1], String(server.address().port)));
    setTimeout(process.exit, 60_000);`;
  const args = JSON.stringify(['-e', server, portFile]);
  const body = `import { spawnSync } from 'node:child_process'; spawnSync(process.execPath, ${args});`;
  const controller = new AbortController();
  const outcome = run(folderOf({ 'a/1.test.ts': body }), { signal: controller.signal });
  const port = await eventually(() => existsSync(portFile) && Number(readFileSync(portFile, 'utf8')));
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  await eventually(() => !socket.connecting);
  assert.not.ok(socket.resume().destroyed);
  controller.abort();
  assert.match((await outcome).printed, 'FAILED: it was interrupted');
  await eventually(() => socket.destroyed);
});

test.run();

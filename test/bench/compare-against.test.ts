import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareAgainst } from '../../bench/compare/against.ts';
import { tickReport } from '../support/bench-reports.ts';
import { tempFolder } from '../support/folders.ts';

const withGit = spawnSync('git', ['--version']).status === 0 ? test : test.skip;
const BUILD = "require('node:fs').cpSync('main.js', 'dist/src/cli/main.js');";

/** A stand-in for aushard, whose commit is quick and whose working tree has a slower `combat`. */
function makeCheckout(build = BUILD) {
  const [checkout, log] = [tempFolder(), join(tempFolder(), 'runs.log')];
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: checkout, encoding: 'utf8' });
  const write = (file, text) => writeFileSync(join(checkout, file), text);
  const main = (side, report) => `
    require('node:fs').appendFileSync(${JSON.stringify(log)}, '${side} ' + process.argv.slice(2).join(' ') + '\\n');
    console.log('a script says hello');
    console.log('${JSON.stringify(report)}');`;
  write('package.json', JSON.stringify({ scripts: { build: 'node build.js' } }));
  write('package-lock.json', '{}');
  write('build.js', build);
  write('main.js', main('A', tickReport()));
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'First');
  for (const folder of ['node_modules/kept', 'dist/src/cli']) mkdirSync(join(checkout, folder), { recursive: true });
  for (const file of ['main.js', 'dist/src/cli/main.js']) write(file, main('B', tickReport(1, { combat: 1.3 })));
  git('add', 'main.js');
  return { checkout, git, log };
}

const optionsFor = (checkout, ref = 'HEAD') => ({ checkout, ref, runs: 3, workloadArgs: ['--players=5'] });
const failureOf = (checkout, ref?) =>
  compareAgainst(optionsFor(checkout, ref), () => {}).then(
    () => 'no failure',
    ({ message }) => message,
  );

/** In a process of its own, with an empty temporary folder. */
function compareApart(checkout, env = {}) {
  const temporary = tempFolder();
  const script = `
    const { compareAgainst } = await import('${new URL('../../dist/bench/compare/against.js', import.meta.url).href}');
    await compareAgainst(${JSON.stringify(optionsFor(checkout))}, () => {}).catch(({ message }) => console.log(message));`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    env: { ...process.env, TMPDIR: temporary, TEMP: temporary, ...env },
  });
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  const leftovers = () => readdirSync(temporary).filter((name) => name.startsWith('aushard'));
  return { child, ended: once(child, 'close').then(([, signal]) => ({ output, signal, leftovers: leftovers() })) };
}

withGit('it builds the commit, alternates runs, and leaves the checkout as it was', async () => {
  const { checkout, git, log } = makeCheckout();
  const state = () => [git('status', '--short'), git('worktree', 'list'), git('reflog'), git('diff', '--cached')];
  const stateBefore = state();
  const { regressions, runs } = await compareAgainst(optionsFor(checkout), () => {});
  assert.equal([regressions, runs], [['combat'], 3]);
  assert.equal(
    readFileSync(log, 'utf8').trim().split('\n'),
    ['A', 'B', 'B', 'A', 'A', 'B'].map((side) => `${side} bench tick --players=5 --json`),
  );
  assert.equal(state(), stateBefore);
  assert.ok(existsSync(join(checkout, 'node_modules/kept')));
});

withGit('a commit that has no --warm-up is not given it, and neither is this build', async () => {
  const { checkout, log } = makeCheckout();
  await compareAgainst({ ...optionsFor(checkout), runs: 1, workloadArgs: ['--warm-up=1'] }, () => {});
  assert.is(readFileSync(log, 'utf8'), 'A bench tick --help\nA bench tick --json\nB bench tick --json\n');
});

withGit('an unknown ref, a folder that is no checkout and a missing git are explained', async () => {
  const { checkout } = makeCheckout();
  assert.match(await failureOf(checkout, 'HEAD; echo'), 'there is no commit HEAD; echo');
  assert.match(await failureOf(checkout, '--all'), 'is not a git ref');
  assert.match(await failureOf(join(checkout, 'node_modules/kept')), 'is not a git checkout');
  assert.match((await compareApart(checkout, { PATH: tempFolder() }).ended).output, 'needs git');
});

withGit('a failed build is explained, and cleared away', async () => {
  const { checkout } = makeCheckout("throw new Error('a semicolon is missing');");
  const { output, leftovers } = await compareApart(checkout).ended;
  assert.match(output, /^HEAD \(\w+\) does not build \(Error: a semicolon is missing\); .*\n$/);
  assert.equal(leftovers, []);
});

if (process.platform !== 'win32') {
  withGit('Ctrl+C ends the build and clears it away', async () => {
    // The build lasts as long as its connection, which so shows when it begins and ends.
    const server = createServer().listen(0, '127.0.0.1').unref();
    await once(server, 'listening');
    const { checkout } = makeCheckout(`require('node:net').connect(${(server.address() as any).port}, '127.0.0.1');`);
    const { child, ended } = compareApart(checkout);
    const [build] = await once(server, 'connection');
    child.kill('SIGINT');
    const [{ signal, leftovers }] = await Promise.all([ended, once(build.resume(), 'close')]);
    server.close();
    assert.equal([signal, leftovers], ['SIGINT', []]);
  });
}

test.run();

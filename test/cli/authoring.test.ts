import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const root = join(import.meta.dirname, '../..');

test.after.each(killShards);

/** The code blocks of a page that begin with the name of their file. */
function filesIn(page: string) {
  const blocks = readFileSync(join(root, 'docs', page), 'utf8').matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g);
  return [...blocks].map(([, path, code]) => ({ path, code }));
}

async function newProject() {
  const cwd = join(tempFolder(), 'my shard');
  assert.is((await aushard(['init', cwd])).status, 0);
  return cwd;
}

const typeCheck = (cwd: string) =>
  spawnSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '--pretty', 'false'], {
    cwd,
    encoding: 'utf8',
  });

test('the code of the tutorial, the reference and the cookbook type-checks, fights, passes its tests and loads in a shard', async () => {
  const cwd = await newProject();
  const kindsByStep = [];
  for (const { path, code } of [...filesIn('tutorial.md'), ...filesIn('behaviours.md')]) {
    writeFileSync(join(cwd, path), code);
    if (path.endsWith('.test.ts') || code.includes('defineQuest')) continue;
    const { status, stdout, stderr } = await aushard(['behaviour', 'try', path, '--json'], { cwd });
    assert.equal([status, stderr], [0, '']);
    const { outcome, timeline } = JSON.parse(stdout);
    kindsByStep.push([
      outcome,
      ...['dropped', 'telegraphed', 'enteredPhase'].map((kind) => timeline.some((entry) => entry.kind === kind)),
    ]);
  }
  assert.equal(kindsByStep, [
    ['players won', true, false, false],
    ['players won', true, true, true],
    ['time ran out', false, false, false],
  ]);

  for (const { path, code } of filesIn('cookbook.md')) writeFileSync(join(cwd, path), code);
  const tests = await aushard(['behaviour', 'test'], { cwd });
  assert.match(tests.stdout, /pass 8\n.*fail 0/);
  assert.equal([tests.status, typeCheck(cwd).stdout], [0, '']);

  const shard = await startShardProcess(tempFolder(), ['--config', join(cwd, 'aushard.toml')]);
  assert.equal(
    shard.logs.filter(({ script }) => script === 'old-tusk').map(({ monsters }) => monsters),
    [1],
  );
  assert.equal(
    shard.logs.filter(({ level }) => level >= 40),
    [],
  );
  await shard.stop();
});

test("in a project, the editor's types catch a wrong timer, field, parameter or argument", async () => {
  const cwd = await newProject();
  const misuses = [
    'timers.tock.fired',
    'state.of(me).cuont',
    "state.of(me).count = 'one'",
    'params.of(me).szie',
    'act.say(450, "hi")',
  ];
  writeFileSync(
    join(cwd, 'content/behaviours/wrong.ts'),
    `import { defineBehaviour } from 'aushard';
    export default defineBehaviour({ name: 'wrong', timers: ['tick'], state: { count: 0, isOn: false }, params: { size: 1 },
      run({ monsters: [me], timers, state, params, act }) { state.of(me).count = 5; state.of(me).isOn = true;
        ${misuses.join(';\n')};
      } });`,
  );
  assert.equal(
    typeCheck(cwd)
      .stdout.match(/(?<=wrong\.ts\()\d+/g)
      .map(Number),
    [4, 5, 6, 7, 8],
  );
});

test('from an empty folder, behaviour new writes a script that fights and a test that passes, and fails when it should', async () => {
  const cwd = tempFolder();
  const { files } = JSON.parse((await aushard(['behaviour', 'new', 'grumpy', '--json'], { cwd })).stdout);
  assert.equal(files, [join('behaviours', 'grumpy.ts'), join('behaviours', 'grumpy.test.ts')]);
  assert.match(
    (await aushard(['behaviour', 'try', files[0], '--players', '1'], { cwd })).stdout,
    /Furrow Grub says "Grr"[^]*players won after/,
  );
  assert.is((await aushard(['behaviour', 'test'], { cwd })).status, 0);

  const script = join(cwd, files[0]);
  writeFileSync(script, readFileSync(script, 'utf8').replace('2_000', '3_000'));
  const failed = await aushard(['behaviour', 'test', files[1]], { cwd });
  assert.equal([failed.status, /grumpy\.test\.ts:11:/.test(failed.stdout)], [1, true]);
});

test("the README's script stomps", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'stomper.ts'), /```ts\n([^]*?)```/.exec(readFileSync(join(root, 'README.md'), 'utf8'))[1]);
  assert.match(
    (await aushard(['behaviour', 'try', 'stomper.ts', '--players', '1'], { cwd })).stdout,
    /winds up on a radius of 400/,
  );
});

test('nothing is overwritten, and each mistake gets one line and its exit status', async () => {
  const cwd = await newProject();
  const write = (name, code) => {
    writeFileSync(join(cwd, name), `import { defineBehaviour } from 'aushard';\n${code}`);
    return name;
  };
  const running = (body) => `export default defineBehaviour({ name: 'a', monsters: [450], run() { ${body} } });`;
  const cases: [string[], number, RegExp][] = [
    [['init', '.'], 1, /content already exists, and nothing was written/],
    [['behaviour', 'new', 'wander'], 1, /wander\.ts already exists/],
    [['behaviour', 'new', '../up'], 2, /cannot name a behaviour/],
    [['behaviour', 'try', 'nothing.ts'], 1, /there is no file/],
    [['behaviour', 'try', write('syntax.ts', 'const = 1;')], 1, /syntax\.ts:2:7: /],
    [['behaviour', 'try', write('empty.ts', '')], 1, /exports no behaviour/],
    [['behaviour', 'try', write('throws.ts', running('null.x;'))], 1, /throws\.ts:2:\d+: TypeError/],
    [['behaviour', 'try', write('loops.ts', running('for (;;);'))], 1, /a is switched off: .*did not return/],
    [['behaviour', 'try', 'loops.ts', '--monster', '5'], 1, /the monster 5/],
    [['behaviour', 'test'], 1, /there is no \*\.test\.ts/],
    [['start', '--behaviours', 'nowhere'], 1, /there is no folder nowhere/],
    [['bench', 'tick', '--players', '2', '--behaviours', '.'], 1, /syntax\.ts:2:7: /],
  ];
  for (const [args, status, expected] of cases) {
    const result = await aushard(args, { cwd });
    assert.is(result.status, status, args.join(' '));
    assert.match(result.stderr.trimEnd().split('\n').pop(), expected);
  }
  assert.not(existsSync(join(cwd, 'content/behaviours/wander.test.ts')));
});

test('bench tick gives each behaviour a row of its own', async () => {
  const args = [
    'bench',
    'tick',
    '--players',
    '20',
    '--ticks',
    '20',
    '--json',
    '--behaviours',
    join(root, 'bench/behaviours'),
  ];
  const [first, second] = await Promise.all([1, 2].map(async () => JSON.parse((await aushard(args)).stdout)));
  assert.ok(first.systems['attack-on-sight'].p50 > 0 && first.awake['attack-on-sight'] > 50);
  assert.is(first.stateHash, second.stateHash);
});

test('the package exports exactly its public names', () => {
  const namesOf = (specifier) =>
    spawnSync(
      process.execPath,
      ['-e', `import('${specifier}').then((all) => console.log(Object.keys(all).join(' ')))`],
      { cwd: root, encoding: 'utf8' },
    ).stdout;
  assert.is(
    namesOf('aushard'),
    'GroundDrop Instance Monster NOBODY Npc Player Position Stats Vitals arg attach defineBehaviour defineCommand defineComponent defineDoor defineInstance defineMonster defineNpc defineQuest defineResource defineStatus defineSystem defineTitle not onlyIf\n',
  );
  assert.is(namesOf('aushard/testing'), 'createArena\n');
});

test.run();

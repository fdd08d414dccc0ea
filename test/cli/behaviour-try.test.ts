import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const IMPORTS = "import { attach, defineBehaviour, defineMonster, defineSystem } from 'aushard';\n";

function folderWith(files: Record<string, string>) {
  const cwd = tempFolder();
  for (const [path, code] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), IMPORTS + code);
  }
  return cwd;
}

async function trial(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = await aushard(['behaviour', 'try', ...args, '--json'], { cwd });
  const { outcome, timeline } = JSON.parse(stdout);
  const all = (kind: string, field: string) =>
    timeline.filter((entry) => entry.kind === kind).map((entry) => entry[field]);
  return {
    status,
    stderr,
    outcome,
    spawned: all('spawned', 'who'),
    died: all('died', 'who'),
    said: all('said', 'text'),
  };
}

const monster = (name: string, rest = '') => `defineMonster({ name: '${name}', like: 450, ${rest} })`;
const spawnAt = (x: number) => `spawns: [{ at: { x: ${x}, z: 0 } }]`;
const sayer = (name: string, rest = '') => `export default defineBehaviour({ name: '${name}', ${rest}
  run({ events, act }) { for (const one of events.engaged) act.say(one, '${name}'); } });`;

test('both twins are placed, and fight as a pair', async () => {
  const { spawned, said } = await trial(STARTER_CONTENT, 'behaviours/gloam-twins.ts', '--seconds', '20');
  assert.equal([spawned, said], [['Dawn Twin', 'Dusk Twin'], ['Which of us is which?']]);
});

test('the encounter is the monsters that spawn near the toughest enemy, and allies need not die', async () => {
  const cwd = folderWith({
    'camp.ts': `export default [
      ${monster('Guard', spawnAt(100_500))}, ${monster('Chief', `stats: { maxHp: 300 }, ${spawnAt(100_000)}`)},
      ${monster('Stranger', spawnAt(300_000))}, ${monster('Summon')},
      ${monster('Captive', `faction: 'players', stats: { maxHp: 999 }, ${spawnAt(99_000)}`)}];`,
  });
  const { outcome, spawned, died } = await trial(cwd, 'camp.ts');
  assert.equal([outcome, spawned, died], ['players won', ['Chief', 'Guard', 'Captive'], ['Guard', 'Chief']]);
});

test("the whole behaviours folder loads, and other files' faults and far monsters do not decide the fight", async () => {
  const cwd = folderWith({
    'behaviours/traits/roar.ts': sayer('roar'),
    'behaviours/ogre.ts': `export default ${monster('Ogre')};`,
    'behaviours/wiring.ts': "export default attach('roar', { monsters: ['Ogre'] });",
    'behaviours/broken.ts': 'const = 1;',
    'behaviours/far.ts': `export default defineSystem({ name: 'far', state: { ticks: 0 }, run({ state, act }) {
      if (++state.ticks === 9) act.spawn(11, { x: 400_000, z: 0 });
      if (state.ticks === 10) null.x; } });`,
  });
  for (const file of ['behaviours/traits/roar.ts', 'behaviours/ogre.ts']) {
    const { status, stderr, outcome, spawned, said } = await trial(cwd, file);
    assert.equal([status, outcome, spawned, said], [0, 'players won', ['Ogre'], ['roar']]);
    assert.match(stderr, /^warning: .*broken\.ts:2:7: .*\nwarning: .*far\.ts:4:.*\n$/);
  }
  const { stderr, said } = await trial(cwd, 'behaviours/ogre.ts', '--alone');
  assert.equal([stderr, said], ['', []]);
});

test('outside a behaviours folder, only the scripts beside the file are run', async () => {
  const cwd = folderWith({
    'one.ts': sayer('one', 'monsters: [450],'),
    'two.ts': sayer('two', 'monsters: [450],'),
    'below/three.ts': sayer('three', 'monsters: [450],'),
  });
  writeFileSync(join(cwd, 'deploy.js'), "require('node:fs').writeFileSync('deployed', '');");
  assert.equal([(await trial(cwd, 'one.ts')).said.sort(), existsSync(join(cwd, 'deployed'))], [['one', 'two'], false]);
});

test('a file with only a system says why no monster came, and --html never overwrites the script', async () => {
  const cwd = folderWith({ 'idle.ts': "export default defineSystem({ name: 'idle', run() {} });" });
  const tried = (...args: string[]) => aushard(['behaviour', 'try', 'idle.ts', '--seconds', '1', ...args], { cwd });
  assert.match((await tried()).stdout, /^idle\.ts has no monster or behaviour/);
  assert.match((await tried('--html', 'idle.ts')).stderr, /--html would overwrite idle\.ts/);
});

test('a file with nothing to fight names what it has', async () => {
  const { status, stderr } = await aushard(['behaviour', 'try', 'behaviours/roll.ts'], { cwd: STARTER_CONTENT });
  assert.match(stderr, /has nothing to fight, only the command roll; .*behaviour test\n$/);
  assert.is(status, 1);
});

test.run();

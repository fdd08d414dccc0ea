// The files that `init` and `behaviour new` write.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { TYPE_OPTIONS } from './project-types.ts';

/** File contents by file name. */
type Files = Readonly<Record<string, string>>;

/** Treated as secret, because operators put tokens and passwords in it. */
export const SETTINGS_FILE = 'aushard.toml';
/** Files that may hold password hashes, tokens, keys, players' chat or the GM setup link. */
const SECRET_PATTERNS = [
  'data/',
  SETTINGS_FILE,
  '.env',
  '*.backup',
  '*.backup.*',
  '*.rec',
  '*.rec.*',
  '*.log',
  'nohup.out',
  '*.creds',
  '*.key',
  '*.pem',
];

export function refuseIfAnyExists(paths: readonly string[]): void {
  const taken = paths.find((path) => existsSync(path));
  if (taken) throw new UserError(`${taken} already exists, and nothing was written; move it, or pick another name`);
}

/** Writes the files, unless any exists already. Returns their paths. */
export function writeNewFiles(folder: string, files: Files): string[] {
  const paths = Object.keys(files).map((name) => join(folder, name));
  refuseIfAnyExists(paths);
  writeIn(folder, () => {
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(folder, name), text, { flag: 'wx', mode: name === SETTINGS_FILE ? 0o600 : 0o666 });
  });
  return paths;
}

/** Adds the patterns that the folder's `.gitignore` lacks. Returns its path if it was changed. */
export function ignoreSecrets(folder: string): string[] {
  const path = join(folder, '.gitignore');
  return writeIn(folder, () => {
    const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
    const lines = text.split(/\r?\n/);
    const missing = SECRET_PATTERNS.filter((pattern) => !lines.includes(pattern));
    if (missing.length === 0) return [];
    const added = [...(lines.at(-1) ? [''] : []), "# aushard: secrets and players' data", ...missing, ''];
    appendFileSync(path, added.join(text.includes('\r\n') ? '\r\n' : '\n'));
    return [path];
  });
}

export function writeIn<Result>(folder: string, write: () => Result): Result {
  try {
    mkdirSync(folder, { recursive: true });
    return write();
  } catch (error) {
    throw new UserError(
      `cannot write in ${folder} (${(error as NodeJS.ErrnoException).code}); pick a folder that you can write to`,
    );
  }
}

export function behaviourFiles(name: string): Files {
  return {
    [`${name}.ts`]: `import { defineBehaviour } from 'aushard';

/** Grumbles while it fights, and speeds up when it is hurt. */
export default defineBehaviour({
  name: '${name}',
  monsters: [450], // The grubs around Anchorville.
  state: { grumbles: 0 },
  timers: ['grumble'],
  phases: [
    { fromHealth: 1, attackSpeed: 1 },
    { fromHealth: 0.5, attackSpeed: 2 },
  ],
  run({ fighting, events, timers, state, act }) {
    for (const monster of fighting) timers.grumble.every(monster, 2_000);
    for (const monster of timers.grumble.fired) {
      state.of(monster).grumbles++;
      act.say(monster, 'Grr'.padEnd(2 + state.of(monster).grumbles, 'r'));
    }
    for (const [monster, { attackSpeed }] of events.enteredPhase) act.boost(monster, { attackSpeed });
  },
});
`,
    [`${name}.test.ts`]: `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createArena } from 'aushard/testing';
import behaviour from './${name}.ts';

test('it grumbles louder every two seconds of a fight', () => {
  const arena = createArena({ scripts: [behaviour] });
  const monster = arena.addMonster(450);
  arena.addPlayer({ maxHp: 1_000 }).hit(monster, 1);
  arena.step(7_000);
  assert.deepEqual(
    arena.events('said', monster).map(({ text }) => text),
    ['Grr', 'Grrr', 'Grrrr'],
  );
});
`,
  };
}

export function tsconfigFile(): Files {
  const compilerOptions = {
    target: 'es2023',
    module: 'preserve',
    moduleResolution: 'bundler',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    ...TYPE_OPTIONS,
  };
  return { 'tsconfig.json': `${JSON.stringify({ compilerOptions, exclude: ['data', 'node_modules'] }, null, 2)}\n` };
}

export function projectFiles(): Files {
  return {
    [SETTINGS_FILE]: `# aushard reads this when it is run in this folder. Its docs/settings.md lists every setting.

[world]
# Folders of tables, each with its behaviours/. A later one overrides an earlier one.
content = ["content"]

[net]
host = "127.0.0.1"

[rates]
exp = 1
gold = 1
drop = 1
`,
    ...tsconfigFile(),
  };
}

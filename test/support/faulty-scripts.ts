const script = (body: string) => `import { defineBehaviour, defineSystem } from 'aushard';\n${body}`;
const importer = (name: string) =>
  script(`import { run } from './shared.ts';\nexport default defineSystem({ name: '${name}', run });`);

/** By file name. */
export const FAULTY_SCRIPTS = {
  'no-tid.ts': script(`export default defineBehaviour({ name: 'no-tid', monsters: [4500], run() {} });`),
  'no-spawn.ts': script(`export default defineBehaviour({ name: 'no-spawn', spawns: ['nowhere_*'], run() {} });`),
  'no-export.ts': script(`defineBehaviour({ name: 'forgotten', monsters: [450], run() {} });`),
  'twin-1.ts': script(`export default defineSystem({ name: 'twin', run() {} });`),
  'twin-2.ts': script(`export default defineSystem({ name: 'twin', run() {} });`),
  'promise.ts': script(`let isSent = false;
export default defineSystem({ name: 'promiser', run() {
  if (!isSent) Promise.resolve().then(() => { throw new Error('too late'); });
  isSent = true;
} });`),
  'timer.ts': `globalThis.setTimeout(() => { throw new Error('rang'); }, 100);`,
  'shared.ts': 'export const run = {',
  'importer-1.ts': importer('first'),
  'importer-2.ts': importer('second'),
};

/** What the console says of them, each once. */
export const SCRIPT_PROBLEMS = [
  /shared\.ts:1:\d+: .*\nImported by importer-1\.ts, importer-2\.ts/,
  /no-tid\.ts: .*the monster 4500, which does not exist/,
  /no-spawn\.ts: .*the spawn nowhere_\*, which does not exist/,
  /no-export\.ts:2:\d+: it defines forgotten, but exports nothing/,
  /twin-2\.ts: the name twin is taken/,
  /promise\.ts:4:\d+: a promise or callback failed .*too late/,
  /timer\.ts:1:\d+: a promise or callback failed .*rang/,
];

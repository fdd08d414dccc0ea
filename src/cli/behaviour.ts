import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { UsageError, UserError } from '../base/errors.ts';
import { describeScriptProblem } from '../contracts/scripts.ts';
import type { TrialOptions } from '../scripting/testing/trial.ts';
import { DEFAULT_TABLE_SETTINGS } from '../tables/settings.ts';
import { type ContentOptions, contentFoldersOf, readContent, readSettings } from './inputs.ts';
import { configOption, contentOption, jsonOption, seedOption, wholeNumber } from './options.ts';
import { printable, printLines } from './output.ts';
import { behaviourFiles, writeNewFiles } from './scaffolds.ts';
import { formatTimeline, plainTimeline } from './timeline.ts';

function tidOrName(text: string): number | string {
  if (text === '') throw new InvalidArgumentError('It must be a TID or a name.');
  return /^\d+$/.test(text) ? Number(text) : text;
}

export function addBehaviourCommands(program: Command): void {
  const behaviour = program.command('behaviour').description('write, try and test scripts');
  behaviour
    .command('new')
    .description('write a working behaviour and its test')
    .argument('<name>', 'its name, which is also that of its file')
    .option('--behaviours <dir>', "where to put them (default: the project's behaviours folder, or ./behaviours)")
    .addOption(configOption())
    .addOption(jsonOption())
    .action(create);
  behaviour
    .command('try')
    .description("fight a file's monster with simulated players, and print the timeline")
    .argument('<file>', 'a script')
    .option(
      '--monster <tid or name>',
      "the monster, which gets all of the file's behaviours (default: the file's own)",
      tidOrName,
    )
    .option('--count <n>', 'how many of it, as one group', wholeNumber(1, 100))
    .option('--players <n>', 'how many Knights', wholeNumber(0, 100), 3)
    .option('--level <n>', "their level (default: the monster's)", wholeNumber(1, 120))
    .option('--seconds <n>', 'the most game time', wholeNumber(1, 14_400), 600)
    .option('--hour <n>', 'where the clock starts', wholeNumber(0, 24), 12)
    .option('--full', 'list every hit and move')
    .addOption(seedOption())
    .addOption(contentOption())
    .addOption(configOption())
    .addOption(jsonOption())
    .action(tryFile);
  behaviour
    .command('test')
    .description("run *.test.ts and *.test.js files with Node's test runner")
    .argument('[paths...]', "files or folders (default: the project's behaviours folder, or ./behaviours)")
    .addOption(contentOption())
    .addOption(configOption())
    .action(runTests);
}

/** The project's behaviours folder. Never the starter world's, which belongs to the package. */
function ownFolder(options: ContentOptions): string {
  return join(readSettings(options)['world.content'].at(-1) ?? '.', 'behaviours');
}

function create(name: string, options: ContentOptions & { behaviours?: string }): void {
  if (!/^[a-z][\w-]{0,47}$/i.test(name)) {
    throw new UsageError(
      `${JSON.stringify(name)} cannot name a behaviour; use up to 48 letters, digits, - and _, starting with a letter`,
    );
  }
  const [script, test] = writeNewFiles(options.behaviours ?? ownFolder(options), behaviourFiles(name));
  const lines = [
    `wrote ${script} and ${test}`,
    `next: aushard behaviour try ${script}`,
    `      aushard behaviour test ${test}`,
  ];
  printLines(options, { files: [script, test] }, lines);
}

async function tryFile(file: string, options: ContentOptions & TrialOptions & { full?: boolean }): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`there is no file ${file}; aushard behaviour new writes one`);
  const { compile } = await import('../scripting/loader/compile.ts');
  const { evaluate } = await import('../scripting/runtime/evaluate.ts');
  const { runTrial } = await import('../scripting/testing/trial.ts');
  const settings = readSettings(options);
  const { content } = readContent(contentFoldersOf(options, settings), settings);

  const timeoutMs = settings['behaviours.timeout_ms'];
  const { change } = await compile(resolve(file), 0);
  const source = change.kind === 'broken' ? change.problem : evaluate(change, timeoutMs);
  if (!('definitions' in source)) throw new UserError(describeScriptProblem(source));
  if (source.definitions.length === 0)
    throw new UserError(`${file} exports no behaviour, system or monster; write export default before it`);

  const { outcome, ms, level, timeline } = runTrial(source, content, options, timeoutMs);
  const entries = plainTimeline(timeline);
  const summary = `${outcome} after ${(ms / 1_000).toFixed(1)} s (${options.players} Knights of level ${level})`;
  printLines(options, { outcome, ms, level, timeline: entries }, [...formatTimeline(entries, !!options.full), summary]);
  const fault = entries.find(({ kind }) => kind === 'fault');
  if (!fault) return;
  console.error(`error: ${printable(fault.text ?? '')}`);
  process.exitCode = 1;
}

async function runTests(paths: string[], options: ContentOptions): Promise<void> {
  const { isTestFile, listCode } = await import('../scripting/loader/files.ts');
  const { bundleTest } = await import('../scripting/loader/test-bundles.ts');
  const places = paths.length > 0 ? paths : [ownFolder(options)];
  const files: string[] = [];
  for (const place of places) {
    if (!existsSync(place)) throw new UserError(`there is no ${place}; name a test file or a folder of them`);
    files.push(...(statSync(place).isFile() ? [place] : (await listCode(place)).filter(isTestFile)));
  }
  if (files.length === 0)
    throw new UserError(`there is no *.test.ts in ${places.join(', ')}; aushard behaviour new writes one`);

  const folder = mkdtempSync(join(tmpdir(), 'aushard-tests-'));
  try {
    const bundles = files.map((file, index) => join(folder, `${index}-${basename(file)}.mjs`));
    await Promise.all(files.map((file, index) => bundleTest(resolve(file), bundles[index])));
    const settings = readSettings(options);
    const tables = contentFoldersOf(options, settings).map((path) => resolve(path));
    const env = {
      ...process.env,
      ARENA_CONTENT: JSON.stringify(tables),
      ARENA_TABLE_SETTINGS: JSON.stringify(settings, Object.keys(DEFAULT_TABLE_SETTINGS)),
    };
    const args = ['--enable-source-maps', '--test', '--test-reporter=spec', ...bundles];
    process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit', env }).status === 0 ? 0 : 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

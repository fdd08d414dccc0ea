import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../base/errors.ts';
import type { TestOptions } from './behaviour-test/index.ts';
import type { TryOptions } from './behaviour-try/index.ts';
import { inspectOption, waitingInspectBrkOption } from './debugger.ts';
import { type ContentOptions, readSettings } from './inputs.ts';
import { configOption, contentOption, jsonOption, repeated, seedOption, wholeNumber } from './options.ts';
import { printLines } from './output.ts';
import { behaviourFiles, writeNewFiles } from './scaffolds.ts';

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
    .description("fight a file's monsters with simulated players, and print the timeline")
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
    .option('--html <file>', 'also draw the fight, as one web page')
    .option('--alone', 'load no other script of its folder')
    .addOption(inspectOption('wait for'))
    .addOption(waitingInspectBrkOption())
    .addOption(seedOption())
    .addOption(contentOption())
    .addOption(configOption())
    .addOption(jsonOption())
    .action(async (file: string, options: TryOptions) =>
      (await import('./behaviour-try/index.ts')).tryFile(file, options),
    );
  behaviour
    .command('test')
    .description("run *.test.ts and *.test.js files with Node's test runner")
    .argument('[paths...]', "files or folders (default: the project's behaviours folder, or ./behaviours)")
    .option('--file <text>', 'only files with this in their path; repeatable', repeated)
    .option('--name <text>', 'only tests with this in their name; repeatable', repeated)
    .option('--watch', 'run again whenever a script, test or table is saved')
    .addOption(inspectOption('wait for'))
    .addOption(waitingInspectBrkOption())
    .addOption(contentOption())
    .addOption(configOption())
    .action(async (paths: string[], options: TestOptions) =>
      (await import('./behaviour-test/index.ts')).runTests(paths.length > 0 ? paths : [ownFolder(options)], options),
    );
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

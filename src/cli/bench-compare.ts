import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { Comparison } from '../../bench/compare/comparison.ts';
import { UsageError } from '../base/errors.ts';
import { parseOverrides } from '../settings/load.ts';
import { behaviourFoldersOf } from './inputs.ts';
import { jsonOption, wholeNumber } from './options.ts';
import { printable, printResult } from './output.ts';
import {
  budgetOption,
  checkOutputs,
  enforceBudget,
  htmlOption,
  type OutputFlags,
  progress,
  writeHtml,
} from './run-output.ts';
import { type WorkloadFlags, withTickWorkload, workloadOf } from './workload-options.ts';

interface CompareFlags extends WorkloadFlags, OutputFlags {
  readonly against?: string;
  readonly runs: number;
  readonly ticks: number;
}

export function addCompareCommand(bench: Command): void {
  const command = bench
    .command('compare')
    .description('say which systems changed by more than the noise, and exit 1 if any got slower')
    .usage('[options] (<before> <after> | --against <git-ref>)')
    .argument('[before]', 'what bench tick, bench swarm or replay printed with --json')
    .argument('[after]', 'the same, after the change')
    .option('--against <git-ref>', 'build that commit, and run bench tick on it and on this build in turns')
    .addOption(budgetOption())
    .addOption(htmlOption())
    .addOption(jsonOption())
    .optionsGroup('With --against:')
    .option('--runs <n>', 'how many runs of each', wholeNumber(1, 100), 5);
  withTickWorkload(command).action(run);
}

async function run(
  before: string | undefined,
  after: string | undefined,
  flags: CompareFlags,
  command: Command,
): Promise<void> {
  const files = [before, after].filter((file) => file !== undefined);
  checkUsage(files, flags, command);
  checkOutputs(flags, files);
  const comparison = await (flags.against === undefined
    ? compareFiles(files, flags)
    : compareBuilds(flags.against, flags, command));
  const { comparisonLines } = await import('../../bench/compare/text.ts');
  printResult(flags, comparison, comparisonLines(comparison).map(printable).join('\n'));
  if (flags.json) for (const warning of comparison.warnings) progress(`warning: ${warning}`);
  await writeHtml(flags, ({ comparisonPage }) => comparisonPage(comparison));
  enforceBudget(comparison.budget);
  if (comparison.regressions.length > 0) process.exitCode = 1;
}

function checkUsage(files: readonly string[], { against, players }: CompareFlags, command: Command): void {
  if (files.length !== (against === undefined ? 2 : 0))
    throw new UsageError('give either two reports, as in bench compare before.json after.json, or --against GIT_REF');
  const stray = command.options.find(
    (option) => option.helpGroupHeading && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray && against === undefined)
    throw new UsageError(`${stray.long} is for --against, and saved reports are not run again; leave it out`);
  if (players.length > 1) throw new UsageError('a comparison is of one population; give --players one number');
}

async function compareFiles([before, after]: readonly string[], { budget }: CompareFlags): Promise<Comparison> {
  const { compare } = await import('../../bench/compare/comparison.ts');
  const { readReport } = await import('../../bench/compare/saved-report.ts');
  return compare([[readReport(before), readReport(after)]], [before, after], budget);
}

async function compareBuilds(ref: string, flags: CompareFlags, command: Command): Promise<Comparison> {
  const { compareAgainst } = await import('../../bench/compare/against.ts');
  // Reject a mistyped override now, not after the build.
  parseOverrides(flags.set);
  const { monsters, ...workload } = workloadOf(flags, flags.players[0]);
  const workloadArgs = [
    // Pass defaults explicitly, because the other commit's defaults may differ.
    ...Object.entries({ ...workload, ticks: flags.ticks }).map(([name, value]) => `--${name}=${value}`),
    ...(flags.content?.map((folder) => `--content=${folder}`) ?? [`--monsters=${monsters}`]),
    // Older builds lack this flag.
    ...(command.getOptionValueSource('warmUp') === 'cli' ? [`--warm-up=${flags.warmUp}`] : []),
    ...behaviourFoldersOf(flags, []).map((folder) => `--behaviours=${folder}`),
    ...(flags.set ?? []).map((override) => `--set=${override}`),
  ];
  const checkout = dirname(createRequire(import.meta.url).resolve('aushard/package.json'));
  return compareAgainst({ checkout, ref, runs: flags.runs, workloadArgs, budgetMs: flags.budget }, progress);
}

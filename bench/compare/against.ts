import { join } from 'node:path';
import { UserError } from '../../src/base/errors.ts';
import { countdown, type Progress } from '../progress.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { type Build, installAndBuild } from './build.ts';
import { exportCommit, resolveCommit } from './checkout.ts';
import { type Comparison, compare } from './comparison.ts';
import type { Pair } from './drift.ts';
import { runProgram } from './program.ts';
import { parseReport, type SavedReport } from './saved-report.ts';

const MAIN = 'dist/src/cli/main.js';

export interface AgainstOptions {
  /** The folder of the running build. */
  readonly checkout: string;
  readonly ref: string;
  /** The number of runs of each side. */
  readonly runs: number;
  /** The arguments for `bench tick`. */
  readonly workloadArgs: readonly string[];
  readonly budgetMs?: number;
}

/** Builds a commit in a temporary folder, and alternates its runs with those of the checkout's own build. */
export async function compareAgainst(options: AgainstOptions, progress: Progress): Promise<Comparison> {
  const { checkout, ref, runs, budgetMs } = options;
  const commit = await resolveCommit(checkout, ref);
  return withScratchFolder(async (scratch) => {
    const label = commit.startsWith(ref) ? ref : `${ref} (${commit.slice(0, 7)})`;
    const theirs: Build = { label, folder: join(scratch, 'commit') };
    const ours: Build = { label: 'this build', folder: checkout };
    await exportCommit(checkout, commit, theirs.folder);
    await installAndBuild(theirs, checkout, progress);

    const workloadArgs = await argumentsFor(theirs, options.workloadArgs, progress);

    const pairs: Pair[] = [];
    const show = countdown(progress, 'comparing', runs);
    for (let run = 1; run <= runs; run++) {
      const measure = (build: Build): Promise<SavedReport> => {
        progress(`run ${run} of ${runs}: ${build.label}`);
        return runBench(build, workloadArgs, scratch);
      };
      // ABBA order, so that a machine that is steadily slowing favours neither side.
      const oursFirst = run % 2 === 0 ? await measure(ours) : undefined;
      pairs.push([await measure(theirs), oursFirst ?? (await measure(ours))]);
      show(run);
    }
    return compare(pairs, [theirs.label, ours.label], budgetMs);
  });
}

/** An older build may lack a flag. Both sides can do without `--warm-up`, but `--content` is the workload itself. */
async function argumentsFor(
  { label, folder }: Build,
  args: readonly string[],
  progress: Progress,
): Promise<readonly string[]> {
  const flagOf = (arg: string): string => arg.split('=')[0];
  const newer: string[] = args.map(flagOf).filter((flag) => flag === '--warm-up' || flag === '--content');
  if (newer.length === 0) return args;
  const { stdout } = await runProgram([process.execPath, join(folder, MAIN), 'bench', 'tick', '--help'], {});
  const lacking = newer.filter((flag) => !stdout.includes(flag));
  if (lacking.includes('--content'))
    throw new UserError(`bench tick has no --content in ${label}; leave it out, or give --against a later commit`);
  if (lacking.length > 0) progress(`bench tick has no --warm-up in ${label}, so both sides warm up in full`);
  return args.filter((arg) => !lacking.includes(flagOf(arg)));
}

async function runBench({ label, folder }: Build, args: readonly string[], scratch: string): Promise<SavedReport> {
  const command = [process.execPath, join(folder, MAIN), 'bench', 'tick', ...args, '--json'];
  // If a run is interrupted, its data folder is then removed with our temporary folder.
  const { succeeded, stdout, cause } = await runProgram(command, { env: { TMPDIR: scratch, TEMP: scratch } });
  if (!succeeded)
    throw new UserError(`bench tick failed in ${label} (${cause}); choose a workload and a commit that run`);
  // The report is the last line: a script may have printed before it.
  return parseReport(stdout.trimEnd().split('\n').at(-1) ?? '', `the output of ${label}`);
}

import { join } from 'node:path';
import { UserError } from '../../src/base/errors.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import type { Progress } from '../tick.ts';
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
}

/** Builds a commit in a temporary folder, and alternates its runs with those of the checkout's own build. */
export async function compareAgainst(options: AgainstOptions, progress: Progress): Promise<Comparison> {
  const { checkout, ref, runs, workloadArgs } = options;
  const commit = await resolveCommit(checkout, ref);
  return withScratchFolder(async (scratch) => {
    const label = commit.startsWith(ref) ? ref : `${ref} (${commit.slice(0, 7)})`;
    const theirs: Build = { label, folder: join(scratch, 'commit') };
    const ours: Build = { label: 'this build', folder: checkout };
    await exportCommit(checkout, commit, theirs.folder);
    await installAndBuild(theirs, checkout, progress);

    const pairs: Pair[] = [];
    for (let run = 1; run <= runs; run++) {
      const measure = (build: Build): Promise<SavedReport> => {
        progress(`run ${run} of ${runs}: ${build.label}`);
        return runBench(build, workloadArgs, scratch);
      };
      // ABBA order, so that a machine that is steadily slowing favours neither side.
      const oursFirst = run % 2 === 0 ? await measure(ours) : undefined;
      pairs.push([await measure(theirs), oursFirst ?? (await measure(ours))]);
    }
    return compare(pairs, [theirs.label, ours.label]);
  });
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

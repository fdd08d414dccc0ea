import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { ReplayReport } from '../../bench/replay/replay.ts';
import { figure, tickFigures } from '../../bench/report-text.ts';
import { UserError } from '../base/errors.ts';
import { parseOverrides } from '../settings/load.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { STARTER_CONTENT } from '../tables/load.ts';
import { behaviourFoldersOf, readContent } from './inputs.ts';
import { behavioursOption, contentOption, setOption } from './options.ts';
import { printable } from './output.ts';
import { checkOutputs, type OutputFlags, present, progress, withOutputs } from './run-output.ts';

interface ReplayFlags extends OutputFlags {
  readonly content?: readonly string[];
  readonly behaviours?: readonly string[];
  readonly set?: readonly string[];
  readonly verify: boolean;
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('run a recording again as fast as it goes, check its state, and time each system')
    .argument('<file>', 'what start --record wrote; the scripts in it are run')
    .addOption(contentOption('the recorded folders'))
    .addOption(behavioursOption('the recorded scripts'))
    .addOption(setOption())
    .option('--no-verify', 'go on where the world differs, to time changed code on old traffic');
  withOutputs(command).action(run);
}

async function run(file: string, flags: ReplayFlags): Promise<void> {
  const { replay } = await import('../../bench/replay/replay.ts');
  const { profile, verify } = flags;
  checkOutputs(flags, [file]);
  const loadContent = (recorded: readonly string[], settings: Settings): Content =>
    readContent(flags.content ?? stillThere(recorded), settings).content;
  const behaviourFolders = flags.behaviours && behaviourFoldersOf(flags, []);
  const options = { loadContent, behaviourFolders, overrides: parseOverrides(flags.set), verify, profile };
  const measured = await replay(file, options, progress);
  const { report } = measured;
  await present(flags, measured, [...tickFigures(report), figure('recording', verdictOf(report))]);
  if (report.matches !== false || !verify) return;
  const cause =
    report.timedOut.length > 0
      ? `${report.timedOut.join(', ')} was stopped for taking too long, and what it wrote while it looped cannot be repeated`
      : 'the code or a setting has changed, or a script uses Math.random or Date';
  console.error(
    `error: ${printable(`the world differs after tick ${report.differsAfterTick}: ${cause}; --no-verify goes on`)}`,
  );
  process.exitCode = 1;
}

function stillThere(recorded: readonly string[]): readonly string[] {
  const missing = recorded.find((folder) => !existsSync(folder));
  if (missing !== undefined)
    throw new UserError(`it was recorded with the tables in ${missing}, which is not there; give --content a copy`);
  return recorded.length > 0 ? recorded : [STARTER_CONTENT];
}

function verdictOf({ differsAfterTick, isWhole, matches }: ReplayReport): string {
  if (matches === null) return 'unverified, as it has another simulation version';
  if (!matches) return `differs after tick ${differsAfterTick}`;
  return isWhole ? 'matches to its end' : 'matches up to where it was cut off';
}

// What every command that measures a run prints and writes.
import { accessSync, closeSync, constants, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Budget, judgeBudget } from '../../bench/budget.ts';
import { currentEnvironment } from '../../bench/environment.ts';
import type { Profile } from '../../bench/html/flame.ts';
import type * as Pages from '../../bench/html/pages.ts';
import type { CapacitySearch } from '../../bench/html/swarm-sections.ts';
import type { Measured, Report } from '../../bench/report.ts';
import { alignRows, environmentFigures, figure, formatReport } from '../../bench/report-text.ts';
import { sweepRows, sweepWarnings } from '../../bench/sweep.ts';
import { traceChunks } from '../../bench/trace.ts';
import { UsageError, UserError } from '../base/errors.ts';
import { jsonOption } from './options.ts';
import { printable, printResult } from './output.ts';

export interface OutputFlags {
  readonly json?: boolean;
  readonly html?: string;
  readonly profile?: string;
  readonly trace?: string;
  readonly budget?: number;
}

export const progress = (step: string): void => console.error(printable(step));

export const profileOption = (span: string): Option =>
  new Option('--profile [file]', `write a CPU profile of the tick's thread, ${span}`).preset('aushard.cpuprofile');

export const htmlOption = (): Option =>
  new Option('--html [file]', 'write a report with plots, as one file').preset('aushard-report.html');

export const budgetOption = (): Option =>
  new Option('--budget <ms>', "exit 1 if the tick's p99 is over this").argParser((text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
    throw new InvalidArgumentError('It must be a number of milliseconds above 0.');
  });

export function withOutputs(command: Command): Command {
  return command
    .addOption(profileOption('while it is measured'))
    .option('--trace <file>', "write every tick's systems in the Chrome trace format, for Perfetto")
    .addOption(htmlOption())
    .addOption(jsonOption());
}

/** Checks before the run that its output files can be written. `inputs` are the files that the command reads. */
export function checkOutputs(flags: OutputFlags, inputs: readonly string[] = []): void {
  const taken = inputs.map((file) => resolve(file));
  for (const flag of ['profile', 'trace', 'html'] as const) {
    const file = flags[flag];
    if (file === undefined) continue;
    if (file === '') throw new UsageError(`--${flag} was given an empty name; give it a file`);
    if (taken.includes(resolve(file)))
      throw new UsageError(`--${flag} would overwrite ${file}, which this command also uses; give it another file`);
    taken.push(resolve(file));
    explainingFailure(flag, file, () => tryWriting(file));
  }
}

/** Tests for write access without changing the file, so that a failed run keeps the earlier report. */
function tryWriting(file: string): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isDirectory()) return accessSync(file, constants.W_OK);
  writeFileSync(file, '', { flag: 'a' });
  rmSync(file);
}

export function explainingFailure(flag: string, file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? 'its folder does not exist' : code === 'EISDIR' ? 'it is a folder' : code;
    throw new UserError(`cannot write ${file} (${cause}); give --${flag} another file`);
  }
}

/** Does nothing, and loads nothing, without `--html`. */
export async function writeHtml(
  { html }: OutputFlags,
  render: (pages: typeof Pages) => Promise<string>,
): Promise<void> {
  if (html === undefined) return;
  const page = await render(await import('../../bench/html/pages.ts'));
  explainingFailure('html', html, () => writeFileSync(html, page));
  progress(`wrote ${html}`);
}

function writeTrace(file: string, measured: Measured<Report>): void {
  explainingFailure('trace', file, () => {
    const descriptor = openSync(file, 'w');
    for (const chunk of traceChunks(measured)) writeFileSync(descriptor, chunk);
    closeSync(descriptor);
  });
  const { report, times } = measured;
  progress(`wrote ${file}${times.length < report.ticks ? `, with ${times.length} evenly spaced ticks` : ''}`);
}

/** A profile that went to a pipe or a device cannot be read back. */
const readProfile = (file?: string): Profile | undefined =>
  file !== undefined && statSync(file).isFile() ? (JSON.parse(readFileSync(file, 'utf8')) as Profile) : undefined;

export function enforceBudget(budget: Budget | undefined, prefix = ''): void {
  if (!budget?.cause) return;
  progress(`error: ${prefix}${budget.cause}`);
  process.exitCode = 1;
}

function completed(report: Report, { budget }: OutputFlags): Report {
  return {
    ...report,
    environment: currentEnvironment(),
    budget: budget === undefined ? undefined : judgeBudget(report, budget),
  };
}

/** Prints and writes a report. `figures` are the extra lines for this kind of run. */
export async function present(
  flags: OutputFlags,
  run: Measured<Report>,
  figures: readonly string[],
  search?: CapacitySearch,
): Promise<void> {
  const report = completed(run.report, flags);
  const measured = { ...run, report };
  printResult(flags, report, formatReport(report, figures));
  if (flags.trace !== undefined) writeTrace(flags.trace, measured);
  await writeHtml(flags, ({ runPage }) => runPage(measured, figures, search, readProfile(flags.profile)));
  enforceBudget(report.budget);
}

export async function presentSweep(flags: OutputFlags, runs: readonly Report[]): Promise<void> {
  const reports = runs.map((report) => completed(report, flags));
  const [{ scenario, seed, environment }] = reports;
  const lines = [
    `${scenario}: seed ${seed}`,
    '',
    ...alignRows(sweepRows(reports)),
    '',
    ...sweepWarnings(reports).map((warning) => figure('warning', warning)),
    ...environmentFigures(environment).map((entry) => figure(...entry)),
  ];
  printResult(flags, { runs: reports }, lines.join('\n'));
  await writeHtml(flags, ({ sweepPage }) => sweepPage(reports));
  for (const { budget, players } of reports) enforceBudget(budget, `with ${players} players, `);
}

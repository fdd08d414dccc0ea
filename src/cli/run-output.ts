// What every command that measures a run prints and writes.
import { accessSync, constants, rmSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type * as Pages from '../../bench/html/pages.ts';
import type { Measured, Report } from '../../bench/report.ts';
import { formatReport } from '../../bench/report-text.ts';
import { UsageError, UserError } from '../base/errors.ts';
import { jsonOption } from './options.ts';
import { printable, printResult } from './output.ts';

export interface OutputFlags {
  readonly json?: boolean;
  readonly html?: string;
  readonly profile?: string;
}

export const progress = (step: string): void => console.error(printable(step));

export const profileOption = (span: string): Option =>
  new Option('--profile [file]', `write a CPU profile of the tick's thread, ${span}`).preset('aushard.cpuprofile');

export const htmlOption = (): Option =>
  new Option('--html [file]', 'write a report with plots, as one file').preset('aushard-report.html');

export function withOutputs(command: Command): Command {
  return command.addOption(profileOption('while it is measured')).addOption(htmlOption()).addOption(jsonOption());
}

/** Checks before the run that its output files can be written. `inputs` are the files that the command reads. */
export function checkOutputs(flags: OutputFlags, inputs: readonly string[] = []): void {
  const taken = inputs.map((file) => resolve(file));
  for (const flag of ['profile', 'html'] as const) {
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

function explainingFailure(flag: string, file: string, write: () => void): void {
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

/** Prints and writes a report. `figures` are the extra lines for this kind of run. */
export async function present(
  flags: OutputFlags,
  measured: Measured<Report>,
  figures: readonly string[],
): Promise<void> {
  printResult(flags, measured.report, formatReport(measured.report, figures));
  await writeHtml(flags, ({ runPage }) => runPage(measured, figures));
}

// What every command that measures a run prints and writes.
import { type Command, Option } from 'commander';
import type { Measured, Report } from '../../bench/report.ts';
import { formatReport } from '../../bench/report-text.ts';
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

export function withOutputs(command: Command): Command {
  return command.addOption(profileOption('while it is measured')).addOption(jsonOption());
}

/** Before the run, and not after it. */
export function checkOutputs(_flags: OutputFlags): void {}

/** `figures` are the lines that this kind of run adds to every report's. */
export async function present(
  flags: OutputFlags,
  measured: Measured<Report>,
  figures: readonly string[],
): Promise<void> {
  printResult(flags, measured.report, formatReport(measured.report, figures));
}

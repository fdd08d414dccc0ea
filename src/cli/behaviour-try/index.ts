// `aushard behaviour try`.
import { statSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { describeScriptProblem } from '../../contracts/scripts.ts';
import type { Source } from '../../scripting/runtime/source.ts';
import { Tracker } from '../../scripting/testing/tracker.ts';
import { runTrial, type TrialOptions } from '../../scripting/testing/trial.ts';
import { debuggerPortOf, type InspectOptions, listenForDebugger, pauseForBreakpoints } from '../debugger.ts';
import { type ContentOptions, contentFoldersOf, readContent, readSettings } from '../inputs.ts';
import { printable, printLines } from '../output.ts';
import { checkOutputs, explainingFailure } from '../run-output.ts';
import { formatTimeline, plainTimeline } from '../timeline.ts';
import { fightPage } from './page.ts';
import { loadSources } from './sources.ts';

export interface TryOptions extends ContentOptions, TrialOptions, InspectOptions {
  readonly full?: boolean;
  readonly html?: string;
  readonly alone?: boolean;
}

/** The kinds of definition that do something without a player asking. */
const TRIABLE = new Set<string>(['behaviour', 'attachment', 'monster', 'system']);

export async function tryFile(file: string, options: TryOptions): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`there is no file ${file}; aushard behaviour new writes one`);
  const { html } = options;
  checkOutputs({ html }, [file]);
  const settings = readSettings(options);
  const { content } = readContent(contentFoldersOf(options, settings), settings);
  const timeoutMs = settings['behaviours.timeout_ms'];

  await listenForDebugger(debuggerPortOf(options), { wait: true });
  const { source, others, unrelated, problems } = await loadSources(resolve(file), timeoutMs, !!options.alone);
  checkTriable(file, source, options);
  pauseForBreakpoints();
  const tracker = html === undefined ? undefined : new Tracker();
  const trial = runTrial({ source, others, content, timeoutMs, tracker }, options);

  const { outcome, ms, level } = trial;
  const timeline = plainTimeline(trial.timeline);
  const summary = `${outcome} after ${(ms / 1_000).toFixed(1)} s (${options.players} Knights of level ${level})`;
  const lines = [
    ...(trial.hasMonsters ? [] : [`${file} has no monster or behaviour, so none was placed; --monster adds one`]),
    ...formatTimeline(timeline, !!options.full),
    summary,
  ];
  if (html !== undefined && tracker) {
    const page = fightPage({ title: basename(file), summary }, trial, tracker);
    explainingFailure('html', html, () => writeFileSync(html, page));
    lines.push(`wrote ${html}`);
  }
  printLines(options, { outcome, ms, level, timeline }, lines);

  const faults = timeline.filter(({ kind }) => kind === 'fault').map(({ text = '' }) => text);
  const isElsewhere = (fault: string): boolean => unrelated.some((path) => fault.includes(`${path}:`));
  for (const warning of new Set([...problems.map(describeScriptProblem), ...faults.filter(isElsewhere)]))
    console.error(`warning: ${printable(warning)}`);
  const ownFault = faults.find((fault) => !isElsewhere(fault));
  if (ownFault === undefined) return;
  console.error(`error: ${printable(ownFault)}`);
  process.exitCode = 1;
}

function checkTriable(file: string, { definitions }: Source, { monster }: TryOptions): void {
  if (definitions.length === 0)
    throw new UserError(`${file} exports no behaviour, system or monster; write export default before it`);
  if (monster !== undefined || definitions.some(({ definition }) => TRIABLE.has(definition))) return;
  const exported = definitions.map(({ definition, name }) => `the ${definition} ${name}`).join(', ');
  throw new UserError(`${file} has nothing to fight, only ${exported}; play it in a test, with aushard behaviour test`);
}

import type { VNode } from 'preact';
import './behaviours.css';
import type { ScriptRow } from '../../../contracts/inspector.ts';
import { describeScriptProblem, type ScriptFault } from '../../../contracts/scripts.ts';
import type { Status } from '../../contracts.ts';
import { Fields, fieldsOfState } from './fields.tsx';
import { formatMs, formatNumber } from './format.ts';

const MAX_LISTED = 500;

/** One error in a file that several scripts import is one problem. */
export function countScriptProblems({ brokenFiles, faults, scripts }: Status): number {
  const problems = [...brokenFiles, ...faults, ...scripts.flatMap(({ lastProblem }) => lastProblem ?? [])];
  return new Set(problems.map(describeScriptProblem)).size;
}

const fileNameOf = (path: string): string | undefined => path.split(/[\\/]/).at(-1);

/** Most urgent first. */
const STATES = {
  'Switched off': 'badge bad',
  'Has a problem': 'badge bad',
  'Older version runs': 'badge bad',
  'No monsters': 'badge',
  Running: 'badge good',
};

interface Card extends ScriptRow {
  readonly state: keyof typeof STATES;
  readonly faults: readonly ScriptFault[];
}

function cardOf(script: ScriptRow, { brokenFiles, faults: all }: Status): Card {
  const faults = all.filter((fault) => fault.script === script.name);
  const inState = (state: Card['state']): Card => ({ ...script, faults, state });
  if (script.isOff) return inState('Switched off');
  if (script.lastProblem || faults.length > 0) return inState('Has a problem');
  if (brokenFiles.some(({ paths }) => paths.includes(script.file))) return inState('Older version runs');
  return inState(script.kind === 'behaviour' && script.monsters === 0 ? 'No monsters' : 'Running');
}

const urgencyOf = ({ state }: Card): number => Object.keys(STATES).indexOf(state);

export function BehavioursView({ status }: { status: Status }): VNode {
  const { brokenFiles, faults, samples } = status;
  const scripts = status.scripts
    .map((script) => cardOf(script, status))
    .sort((a, b) => urgencyOf(a) - urgencyOf(b) || a.name.localeCompare(b.name));
  const otherFaults = faults.filter(({ script }) => scripts.every(({ name }) => name !== script));
  return (
    <div class="page">
      {brokenFiles.length > 0 && (
        <section aria-label="Files that did not load">
          <h2>Files that did not load</h2>
          <p class="faint">The last good version of each, if there was one, goes on running.</p>
          {brokenFiles.slice(0, MAX_LISTED).map(({ paths, ...problem }) => {
            const importers = paths.filter((path) => path !== problem.file).map(fileNameOf);
            return (
              <pre key={paths[0]} class="problem">
                {describeScriptProblem(problem)}
                {importers.length > 0 && `\nImported by ${importers.join(', ')}.`}
              </pre>
            );
          })}
        </section>
      )}
      {otherFaults.length > 0 && (
        <section aria-label="Problems">
          <h2>Problems</h2>
          <Faults faults={otherFaults} />
        </section>
      )}
      <h2>Scripts</h2>
      {scripts.length === 0 && <p class="empty panel">No scripts are loaded, so monsters follow the built-in rules.</p>}
      <ul class="cards scripts" aria-label="Scripts">
        {scripts.slice(0, MAX_LISTED).map((script) => (
          <Script key={script.section} script={script} tickMs={samples.at(-1)?.sectionsMs[script.section] ?? 0} />
        ))}
      </ul>
      {scripts.length > MAX_LISTED && <p class="faint">And {scripts.length - MAX_LISTED} more.</p>}
    </div>
  );
}

function Faults({ faults }: { faults: readonly ScriptFault[] }): VNode {
  const texts = [...new Set(faults.map(describeScriptProblem))];
  return (
    <>
      {texts.slice(0, MAX_LISTED).map((text) => (
        <pre key={text} class="problem">
          {text}
        </pre>
      ))}
    </>
  );
}

function Script({ script, tickMs }: { script: Card; tickMs: number }): VNode {
  const { name, kind, file, isOff, monsters, awake, lastProblem, faults, state, states } = script;
  return (
    <li class={lastProblem || faults.length > 0 ? 'panel faulty' : 'panel'} aria-label={name}>
      <header>
        <h3>{name}</h3>
        <span class={STATES[state]}>{state}</span>
      </header>
      <p class="faint" title={file}>
        {file ? `${kind} in ${fileNameOf(file)}` : kind}
      </p>
      <p class="figures">
        {kind === 'behaviour' && (
          <>
            <span>
              <b>{formatNumber(monsters)}</b> {monsters === 1 ? 'monster' : 'monsters'}
            </span>
            <span>
              <b>{formatNumber(awake)}</b> awake
            </span>
          </>
        )}
        <span>
          <b>{formatMs(tickMs)}</b> a tick
        </span>
      </p>
      {states.map((one) => (
        <Fields key={one.zone} title={one.zone ? `State in ${one.zone}` : 'State'} fields={fieldsOfState(one)} />
      ))}
      <Faults faults={faults} />
      {lastProblem && <pre class="problem">Last error: {describeScriptProblem(lastProblem)}</pre>}
      {isOff && <p class="faint">It is tried again after a pause, or when its file is saved.</p>}
    </li>
  );
}

import type { VNode } from 'preact';
import './behaviours.css';
import { describeScriptProblem } from '../../../messages/scripts.ts';
import type { ScriptRow } from '../../../messages/surveys.ts';
import type { Status } from '../../contracts.ts';
import { formatMs, formatNumber } from './format.ts';

const MOST_LISTED = 500;

const urgencyOf = ({ isOff, lastProblem }: ScriptRow): number => (isOff ? 2 : lastProblem ? 1 : 0);

export function BehavioursView({ status }: { status: Status }): VNode {
  const { brokenFiles, samples } = status;
  const scripts = status.scripts.toSorted((a, b) => urgencyOf(b) - urgencyOf(a) || a.name.localeCompare(b.name));
  return (
    <div class="page">
      {brokenFiles.length > 0 && (
        <section aria-label="Files that did not load">
          <h2>Files that did not load</h2>
          <p class="faint">The last good version of each, if there was one, goes on running.</p>
          {brokenFiles.slice(0, MOST_LISTED).map((problem) => (
            <pre key={problem.file} class="problem">
              {describeScriptProblem(problem)}
            </pre>
          ))}
        </section>
      )}
      <h2>Behaviours and scripted systems</h2>
      {scripts.length === 0 && <p class="empty panel">No scripts are loaded, so monsters follow the built-in rules.</p>}
      <ul class="scripts" aria-label="Scripts">
        {scripts.slice(0, MOST_LISTED).map((script) => (
          <Script key={script.name} script={script} tickMs={samples.at(-1)?.sectionsMs[script.section] ?? 0} />
        ))}
      </ul>
      {scripts.length > MOST_LISTED && <p class="faint">And {scripts.length - MOST_LISTED} more.</p>}
    </div>
  );
}

function Script({ script, tickMs }: { script: ScriptRow; tickMs: number }): VNode {
  const { name, kind, file, isOff, monsters, awake, lastProblem } = script;
  return (
    <li class={lastProblem ? 'panel faulty' : 'panel'} aria-label={name}>
      <header>
        <h3>{name}</h3>
        <span class={isOff ? 'badge bad' : 'badge good'}>{isOff ? 'Switched off' : 'Running'}</span>
      </header>
      <p class="faint" title={file}>
        {kind} in {file.split(/[\\/]/).at(-1)}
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
      {lastProblem && <pre class="problem">Last error: {describeScriptProblem(lastProblem)}</pre>}
      {isOff && <p class="faint">It is tried again after a pause, or when its file is saved.</p>}
    </li>
  );
}

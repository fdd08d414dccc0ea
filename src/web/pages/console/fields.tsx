import type { VNode } from 'preact';
import './fields.css';
import type { ScriptState } from '../../../contracts/inspector.ts';
import { formatDuration, formatValue } from './format.ts';

const MAX_FIELDS = 200;

export type Field = readonly [name: string, value: unknown];

const formatWait = (ms: number): string => (ms < 120_000 ? `${(ms / 1_000).toFixed(1)} s` : formatDuration(ms));

export function fieldsOfState({ state, timersMs }: ScriptState): Field[] {
  return [
    ...Object.entries(state).map(([name, value]): Field => [`state.${name}`, value]),
    ...Object.entries(timersMs).map(([name, ms]): Field => [`timers.${name}`, `in ${formatWait(ms)}`]),
  ];
}

export function Fields({ title, fields }: { title: string; fields: readonly Field[] }): VNode {
  return (
    <details open class="fields">
      <summary>{title}</summary>
      <dl>
        {fields.length === 0 && <dt>Nothing is kept.</dt>}
        {fields.slice(0, MAX_FIELDS).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{formatValue(value)}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

import { isDeepStrictEqual } from 'node:util';
import { nameOfTable } from '../../replay/table-marks.ts';
import type { SettingKey, Settings } from '../../settings/schema.ts';
import type { PartPatch } from '../../tables/patch.ts';
import type { Reload } from './live-tables.ts';

const [MAX_ROWS, MAX_FIELDS, MAX_VALUE_LENGTH] = [5, 3, 60];

function shown(value: unknown): string {
  const json = JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : part));
  return json === undefined ? 'none' : json.length > MAX_VALUE_LENGTH ? `${json.slice(0, MAX_VALUE_LENGTH)}...` : json;
}

/** The values that differ, each with its path. It stops at `MAX_FIELDS`, and one more to show that there are more. */
function differences(before: unknown, after: unknown, path: string, found: string[] = []): string[] {
  if (found.length > MAX_FIELDS || isDeepStrictEqual(before, after)) return found;
  const isPlain = (value: unknown): value is Record<string, unknown> =>
    Array.isArray(value) || (value as object | null | undefined)?.constructor === Object;
  if (!isPlain(before) || !isPlain(after)) found.push(`${path} ${shown(before)} -> ${shown(after)}`.trim());
  else
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
      differences(
        before[key],
        after[key],
        Array.isArray(before) ? `${path}[${key}]` : path ? `${path}.${key}` : key,
        found,
      );
  return found;
}

function describeRow([key, before, after]: PartPatch['rows'][number]): string {
  const { name } = (after ?? before) as { name?: string };
  const id = `${key}`.replace(/ 0$/, '');
  const label = name && !id.startsWith(name) ? `${name} (${id})` : id;
  if (before === undefined || after === undefined) return `- ${label}: ${after === undefined ? 'removed' : 'added'}`;
  const found = differences(before, after, '');
  return `- ${label}: ${found.slice(0, MAX_FIELDS).join(', ')}${found.length > MAX_FIELDS ? ', ...' : ''}`;
}

function describePart({ part, rows }: PartPatch): string[] {
  const [added, removed] = [1, 2].map((side) => rows.filter((row) => row[side] === undefined).length);
  const counts = Object.entries({ changed: rows.length - added - removed, added, removed });
  const summary = counts.flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : [])).join(', ');
  return [`${nameOfTable(part)}: ${summary || 'in another order'}`, ...rows.slice(0, MAX_ROWS).map(describeRow)];
}

/** Call it before the reload is committed, while `running` has the old values. */
export function describeReload({ patch, settings, needRestart, summary }: Reload, running: Settings): string[] {
  return [
    ...patch.flatMap(describePart),
    ...Object.entries(settings).map(
      ([key, value]) => `${key}: ${shown(running[key as SettingKey])} -> ${shown(value)}`,
    ),
    ...(needRestart.length > 0 ? [`These need a restart: ${needRestart.join(', ')}.`] : []),
    ...summary.warnings,
  ];
}

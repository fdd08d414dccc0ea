// The scripts, as the console lists them.
import type { ScriptRow, ScriptState } from '../../contracts/inspector.ts';
import type { ActiveScripts } from './active-scripts.ts';
import { describeFields } from './records.ts';
import { WORLD } from './saved-changes.ts';
import type { Script, Shared } from './script.ts';

export function rowsOf({ behaviours, systems, commands, npcs }: ActiveScripts, shared: Shared): ScriptRow[] {
  const idle = { isOff: false, monsters: 0, awake: 0, states: [] };
  const here = (state: ScriptState): ScriptRow['states'] => [{ zone: shared.world.area?.name, ...state }];
  const rowOf = (kind: ScriptRow['kind'], { name, source, isOff, lastProblem }: Script): ScriptRow => ({
    ...idle,
    kind,
    name,
    file: source.path,
    section: shared.sectionOf(name),
    isOff,
    lastProblem,
  });
  return [
    ...[...behaviours.values()].map((one) => ({
      ...rowOf('behaviour', one),
      monsters: one.carrierCount,
      awake: one.awake.size,
    })),
    ...[...systems.values()].map((one) => ({
      ...rowOf('system', one),
      states: one.isAtHome ? here(one.memory.describe(WORLD)) : [],
    })),
    ...[...commands.values()].map((one) => rowOf('command', one)),
    ...[...npcs.values()].map((one) => rowOf('NPC', one)),
    ...[...shared.components.resources.byName].map(
      ([name, { records }]): ScriptRow => ({
        ...idle,
        kind: 'resource',
        name,
        file: '',
        section: `${name} (resource)`,
        states: here({ state: describeFields(records.valuesOf(WORLD)), timersMs: {} }),
      }),
    ),
  ];
}

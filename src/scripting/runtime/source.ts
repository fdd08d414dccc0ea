import type { ScriptProblem } from '../../contracts/scripts.ts';
import { attach, defineBehaviour } from '../api/behaviour.ts';
import { defineCommand } from '../api/command.ts';
import { onlyIf } from '../api/condition.ts';
import { defineDoor, defineInstance } from '../api/map.ts';
import { defineMonster } from '../api/monster.ts';
import { defineNpc } from '../api/npc.ts';
import { defineQuest, defineTitle } from '../api/quest.ts';
import { defineSystem } from '../api/system.ts';
import { BadArgument } from './checks.ts';

/** By the kind of definition that each makes. These count only if they are exported. */
export const DEFINERS = {
  behaviour: defineBehaviour,
  system: defineSystem,
  monster: defineMonster,
  command: defineCommand,
  npc: defineNpc,
  quest: defineQuest,
  title: defineTitle,
  door: defineDoor,
  instance: defineInstance,
  attachment: attach,
  condition: onlyIf,
};

export type Definition = ReturnType<(typeof DEFINERS)[keyof typeof DEFINERS]>;

/** Its name in logs, timings and the ledger. */
export function scriptNameOf({ definition: kind, name }: Definition): string {
  return kind === 'command' ? `/${name}` : kind === 'npc' ? `${name} (NPC)` : name;
}

/** One loaded version of a file. */
export interface Source {
  readonly path: string;
  readonly layer: number;
  readonly definitions: readonly Definition[];
  /** Names the definitions that the file made and did not export. */
  readonly missingExport?: ScriptProblem;
  /** The names that its code passes to `act.spawn`. Undefined for one that it computes. */
  readonly spawnNames?: readonly (string | undefined)[];
  /** The author's own line in a stack trace, if there is one. */
  locate(stack: string): Omit<ScriptProblem, 'message'> | undefined;
}

export interface Sourced<Kind extends Definition> {
  readonly definition: Kind;
  readonly source: Source;
}

export function problemIn({ path }: Pick<Source, 'path'>, message: string): ScriptProblem {
  return { file: path, line: 0, column: 0, message };
}

/** Scripts can throw anything, even what cannot be made a string. */
export function problemOf(source: Pick<Source, 'path' | 'locate'>, error: unknown): ScriptProblem {
  try {
    if (error instanceof BadArgument) return problemIn(source, error.message);
    const stack = error instanceof Error ? `${error.stack}` : '';
    return { ...problemIn(source, String(error).slice(0, 1_000)), ...source.locate(stack) };
  } catch {
    return problemIn(source, 'it threw something that cannot be shown');
  }
}

/** A file's exports count if they are definitions, or lists of them. It throws on a malformed one. */
export function definitionsAmong(exported: readonly unknown[]): Definition[] {
  const isDefinition = (value: unknown): value is Definition =>
    Object.hasOwn(DEFINERS, (value as Definition | undefined)?.definition ?? '');
  const definitions = [...new Set(exported.flat(2).filter(isDefinition))];
  for (const definition of definitions) checkAgain(definition);
  return definitions;
}

/** One may have been copied with `...` and changed since it was defined. */
function checkAgain(definition: Definition): void {
  if (definition.definition === 'condition') return void onlyIf({ hasSpawn: definition.name });
  if (definition.definition !== 'attachment')
    return void Reflect.apply(DEFINERS[definition.definition], undefined, [definition]);
  const { definition: _kind, name, behaviour, ...options } = definition;
  attach(behaviour ?? name, options);
  if (behaviour) defineBehaviour(behaviour);
}

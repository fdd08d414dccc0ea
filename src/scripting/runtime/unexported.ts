// Finds the definitions that a file makes as it loads and then forgets to export.
import type { ScriptProblem } from '../../contracts/scripts.ts';
import * as api from '../index.ts';
import { DEFINERS, type Definition, problemOf, type Source } from './source.ts';

/** The same for a definition and a copy of it made with `...`. */
function identityOf(definition: Definition): unknown {
  return 'run' in definition ? Reflect.get(definition, 'run') : definition.name;
}

export class DefinitionTracker {
  /** The module `aushard`, for the file to import. */
  readonly api: object;
  /** Each with an error whose stack says where it was made. Undefined once the file has loaded. */
  private made: Map<Definition, Error> | undefined = new Map();

  constructor() {
    const tracked = Object.values(DEFINERS).map((define) => [
      define.name,
      (...args: unknown[]) => this.note(Reflect.apply(define, undefined, args) as Definition),
    ]);
    this.api = { ...api, ...Object.fromEntries(tracked) };
  }

  /** What an imported file defines is its own to export, unless this one exports nothing at all. */
  finish(source: Source, hasExports: boolean): ScriptProblem | undefined {
    const made = [...(this.made ?? [])];
    this.made = undefined;
    const attached = source.definitions.flatMap((one) => (one.definition === 'attachment' && one.behaviour) || []);
    const used = new Set([...source.definitions, ...attached].map(identityOf));
    const forgotten = made.flatMap(([definition, error]) => {
      const problem = used.has(identityOf(definition)) ? undefined : problemOf(source, error);
      return problem && (problem.file === source.path || !hasExports) ? [{ definition, problem }] : [];
    });
    const own = forgotten.filter(({ problem }) => problem.file === source.path);
    const place = own[0]?.problem ?? { file: source.path, line: 0, column: 0 };
    const names = [...new Set((own.length > 0 ? own : forgotten).map(({ definition }) => definition.name))].join(', ');
    const message =
      source.definitions.length === 0
        ? `it defines ${names}, but exports nothing that runs; write export default before it`
        : `it defines ${names}, but does not export it; write export before it`;
    return forgotten.length > 0 ? { ...place, message: message.slice(0, 1_000) } : undefined;
  }

  private note(definition: Definition): Definition {
    this.made?.set(definition, new Error());
    return definition;
  }
}

// Script files and their problems, as the loader passes them to a zone.
import type { ScriptProblem } from './schemas/zone.ts';

export type { CompiledScript, ScriptChange, ScriptProblem } from './schemas/zone.ts';

/** A problem that does not stop a file from loading: a mistake in a definition, or a failure outside the tick. */
export interface ScriptFault extends ScriptProblem {
  /** The name of the definition at fault. Empty if there is none, or it is unknown. */
  readonly script: string;
}

export interface LoadFailure extends ScriptProblem {
  /** The script files whose newest version cannot run because of this. One broken import can stop several. */
  readonly paths: readonly string[];
}

export function describeScriptProblem({ file, line, column, message }: ScriptProblem): string {
  return file ? `${file}${line > 0 ? `:${line}:${column}` : ''}: ${message}` : message;
}

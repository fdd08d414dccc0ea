// Script files and their problems, as the loader passes them to a zone.

/** Lines and columns count from 1, and are 0 when unknown. */
export interface ScriptProblem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** A problem that does not stop a file from loading: a mistake in a definition, or a failure outside the tick. */
export interface ScriptFault extends ScriptProblem {
  /** The name of the definition at fault. Empty if there is none, or it is unknown. */
  readonly script: string;
}

export interface LoadFailure extends ScriptProblem {
  /** The script files whose newest version cannot run because of this. One broken import can stop several. */
  readonly paths: readonly string[];
}

export interface CompiledScript {
  readonly kind: 'compiled';
  readonly path: string;
  /** The index of the script's behaviour folder. Definitions in a later folder override those in an earlier one. */
  readonly layer: number;
  /** CommonJS, with all that the file imports but `aushard` and Node's modules. */
  readonly code: string;
  /** The source map, as JSON. Its sources are absolute paths. */
  readonly map: string;
}

export type ScriptChange =
  | CompiledScript
  | { readonly kind: 'broken'; readonly path: string; readonly problem: ScriptProblem }
  | { readonly kind: 'removed'; readonly path: string };

export function describeScriptProblem({ file, line, column, message }: ScriptProblem): string {
  return file ? `${file}${line > 0 ? `:${line}:${column}` : ''}: ${message}` : message;
}

// Authors' scripts, on their way from the disk to a zone.

/** Lines and columns count from 1, and are 0 when unknown. */
export interface ScriptProblem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** A problem that does not stop a file from loading: a mistake in a definition, or a failure outside the tick. */
export interface ScriptFault extends ScriptProblem {
  /** The name of the definition that it is about. Empty if there is none, or it is not known. */
  readonly script: string;
}

export interface LoadFailure extends ScriptProblem {
  /** The script files whose newest version it keeps from running. One broken import can stop several. */
  readonly paths: readonly string[];
}

export interface CompiledScript {
  readonly kind: 'compiled';
  readonly path: string;
  /** The place of its folder among the behaviour folders. A later one's definitions override an earlier one's. */
  readonly layer: number;
  /** CommonJS, with all that the file imports but `aushard` and Node's modules. */
  readonly code: string;
  /** JSON. Its sources are absolute paths. */
  readonly map: string;
}

export type ScriptChange =
  | CompiledScript
  | { readonly kind: 'broken'; readonly path: string; readonly problem: ScriptProblem }
  | { readonly kind: 'removed'; readonly path: string };

export function describeScriptProblem({ file, line, column, message }: ScriptProblem): string {
  return file ? `${file}${line > 0 ? `:${line}:${column}` : ''}: ${message}` : message;
}

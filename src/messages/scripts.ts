// Authors' scripts, on their way from the disk to a zone.

/** Lines and columns count from 1, and are 0 when unknown. */
export interface ScriptProblem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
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
  return `${file}${line > 0 ? `:${line}:${column}` : ''}: ${message}`;
}

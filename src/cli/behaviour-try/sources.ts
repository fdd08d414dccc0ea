// Loads the file that is tried, and the rest of its folder.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeFile } from '../../base/decode-file.ts';
import { UserError } from '../../base/errors.ts';
import { describeScriptProblem, type ScriptProblem } from '../../contracts/scripts.ts';
import { compile } from '../../scripting/loader/compile.ts';
import { isCode, isScriptFile, listCode } from '../../scripting/loader/files.ts';
import { MAX_FILES } from '../../scripting/loader/folders.ts';
import { evaluate } from '../../scripting/runtime/evaluate.ts';
import type { Source } from '../../scripting/runtime/source.ts';

export interface Sources {
  readonly source: Source;
  readonly others: readonly Source[];
  /** The paths of the other files that the tried one does not import. Their faults are not its own. */
  readonly unrelated: readonly string[];
  /** Why other files did not load. */
  readonly problems: readonly ScriptProblem[];
}

/** `path` is absolute. Its file has the higher layer, and so keeps a name that another also uses. */
export async function loadSources(path: string, timeoutMs: number, isAlone: boolean): Promise<Sources> {
  const load = ({ change }: Awaited<ReturnType<typeof compile>>): Source | ScriptProblem =>
    change.kind === 'broken' ? change.problem : evaluate(change, timeoutMs);
  const own = await compile(path, 1);
  const source = load(own);
  if (!isSource(source)) throw new UserError(describeScriptProblem(source));

  const paths = isAlone ? [] : (await listFolder(path)).filter((other) => other !== path && isScriptFile(other));
  if (paths.length > MAX_FILES) throw new UserError(`its folder has more than ${MAX_FILES} scripts; add --alone`);
  const outcomes = (await Promise.all(paths.map((other) => compile(other, 0)))).map(load);
  return {
    source,
    others: outcomes.filter(isSource),
    unrelated: paths.filter((other) => !own.inputs.includes(other)),
    problems: outcomes.filter((outcome): outcome is ScriptProblem => !isSource(outcome)),
  };
}

const isSource = (outcome: Source | ScriptProblem): outcome is Source => 'definitions' in outcome;

/**
 * Inside a `behaviours` folder, all that a shard would load. Loading a file runs it, and any other folder may hold
 * programs that are not scripts, so there only the files beside this one count, and only if they import `aushard`.
 */
async function listFolder(path: string): Promise<string[]> {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (basename(folder).toLowerCase() === 'behaviours') return listCode(folder);
  return readdirSync(dirname(path))
    .filter((name) => !name.startsWith('.') && isCode(name))
    .sort()
    .map((name) => join(dirname(path), name))
    .filter(importsAushard);
}

function importsAushard(path: string): boolean {
  try {
    return /(from|require\()\s*['"]aushard['"]/.test(decodeFile(readFileSync(path)));
  } catch {
    // A folder, or a file that is not ours to read.
    return false;
  }
}

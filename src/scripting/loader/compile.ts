import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure } from 'esbuild';
import type { ScriptChange, ScriptProblem } from '../../contracts/scripts.ts';
import { bundle, isServiceFailure } from './bundler.ts';
import { isInPackage } from './files.ts';
import { authorsFiles } from './sources.ts';

export interface Compilation {
  readonly change: Exclude<ScriptChange, { kind: 'removed' }>;
  /** The files that it was made from, as far as that is known. */
  readonly inputs: readonly string[];
  /** The compiler failed, and not the file. */
  readonly mustRetry?: boolean;
}

/** Bundles a script with what it imports. Types are stripped, not checked. It never rejects. */
export async function compile(path: string, layer: number): Promise<Compilation> {
  const folder = dirname(path);
  try {
    const { outputFiles, metafile } = await bundle({
      entryPoints: [path],
      absWorkingDir: folder,
      // Never written. The map's sources are relative to it.
      outfile: resolve(folder, 'bundle'),
      write: false,
      bundle: true,
      platform: 'node',
      target: 'node20',
      format: 'cjs',
      external: ['aushard'],
      plugins: [authorsFiles],
      // In sloppy mode a write to a misspelt field would be lost in silence.
      banner: { js: '"use strict";' },
      define: { 'import.meta.url': JSON.stringify(pathToFileURL(path).href) },
      // A tsconfig that points `aushard` at its types, or that is broken, is the editor's business.
      tsconfigRaw: {},
      sourcemap: 'external',
      metafile: true,
      logLevel: 'silent',
    });
    const [map, code] = [true, false].map(
      (isMap) => outputFiles.find((file) => file.path.endsWith('.map') === isMap)?.text ?? '',
    );
    const payload = JSON.parse(map) as { sources: string[]; sourcesContent: (string | null)[] };
    payload.sources = payload.sources.map((source) => resolve(folder, decodeURIComponent(source)));
    // A debugger shows the text that was compiled. Packages' is left out, to keep recordings small.
    payload.sourcesContent = payload.sourcesContent.map((text, index) =>
      isInPackage(payload.sources[index]) ? null : text,
    );
    const inputs = Object.keys(metafile.inputs).map((input) => resolve(folder, input));
    return { change: { kind: 'compiled', path, layer, code, map: JSON.stringify(payload) }, inputs };
  } catch (error) {
    const problem = problemOfBuild(error, path);
    return {
      change: { kind: 'broken', path, problem },
      inputs: [path, problem.file],
      mustRetry: isServiceFailure(error),
    };
  }
}

export function problemOfBuild(error: unknown, path: string): ScriptProblem {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const message = (first?.text ?? (error as Error).message).replace(
    /^Top-level await is .*/,
    'top-level await is not allowed: a script must load at once, between two ticks',
  );
  if (!first?.location) return { file: path, line: 0, column: 0, message };
  const { file, line, column, lineText } = first.location;
  // esbuild counts bytes, and editors count characters.
  const characters = Buffer.from(lineText).subarray(0, column).toString().length;
  return { file: resolve(dirname(path), file), line, column: characters + 1, message };
}

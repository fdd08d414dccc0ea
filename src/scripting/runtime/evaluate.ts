import { createRequire, SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import type { CompiledScript, ScriptProblem } from '../../contracts/scripts.ts';
import { inlineMapComment } from '../loader/inline-map.ts';
import { definitionsAmong, problemIn, problemOf, type Source } from './source.ts';
import { spawnNamesIn } from './spawn-names.ts';
import { DefinitionTracker } from './unexported.ts';
import { runWatched } from './watchdog.ts';

/** Scripts own no timers, or each reload would add to them. Inside a script these names are ours. */
const NODE_TIMERS = ['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask'];

const refuseTimer = (name: string) => (): never => {
  throw new Error(`${name} would run outside the tick, and outlive a reload; declare a timer with timers: ['name']`);
};

/** Marks a bundle's frames in a stack trace. */
const BUNDLE_MARK = 'aushard-script-';
/**
 * Bundles differ only in the query, because DevTools carries a breakpoint from one to another only if they have the same
 * path. It is in the working folder, as editors ignore source maps from outside the project.
 */
const BUNDLE_URL = pathToFileURL('aushard-bundles').href;
let bundlesMade = 0;

/** Runs a file's top level, under the watchdog, and collects what it exports. */
export function evaluate(script: CompiledScript, timeoutMs: number, ownConsole = console): Source | ScriptProblem {
  const { path, layer, code, map } = script;
  const mark = `${BUNDLE_MARK}${++bundlesMade}`;
  const locate = locator(mark, map);
  const tracker = new DefinitionTracker();
  const require = (name: string): unknown => (name === 'aushard' ? tracker.api : createRequire(path)(name));
  const module = { exports: {} as object };
  const globals = { module, exports: module.exports, require, console: ownConsole };
  let outcome: Source | ScriptProblem | undefined;
  const job = {
    run(): void {
      try {
        const run = toFunction(script, [...Object.keys(globals), ...NODE_TIMERS], mark);
        run(...Object.values(globals), ...NODE_TIMERS.map(refuseTimer));
        const exported = Object.values(module.exports ?? {});
        const source = { path, layer, locate, definitions: definitionsAmong([module.exports, ...exported]) };
        const missingExport = tracker.finish(source, exported.length > 0);
        outcome = { ...source, missingExport, spawnNames: spawnNamesIn(code) };
      } catch (error) {
        outcome = problemOf({ path, locate }, error);
      }
    },
    timedOut: () => (outcome = undefined),
  };
  runWatched([job], timeoutMs);
  return outcome ?? problemIn({ path }, 'it never finished loading, and was stopped; look for an endless loop');
}

/** Not by `vm.compileFunction`, before which a debugger cannot pause to bind its breakpoints. */
function toFunction(
  { path, code, map }: CompiledScript,
  parameters: string[],
  mark: string,
): (...args: unknown[]) => void {
  // The wrapper shares the first line, which the map does not cover.
  const wrapped = `(function (${parameters.join(', ')}) {${code.replace(/^#!/, '//')}\n})\n${inlineMapComment(map)}`;
  // Each version has a URL of its own, so that no breakpoint stays on a line of the last one.
  const filename = `${BUNDLE_URL}?${encodeURIComponent(basename(path))}.${mark}`;
  return runInThisContext(wrapped, { filename }) as (...args: unknown[]) => void;
}

export function locator(filename: string, json: string): Source['locate'] {
  const frame = new RegExp(`${filename}:(\\d+):(\\d+)`, 'g');
  let map: SourceMap | undefined;
  return (stack) => {
    for (const [, line, column] of stack.matchAll(frame)) {
      map ??= new SourceMap(JSON.parse(json) as SourceMapPayload);
      const {
        originalSource,
        originalLine = 0,
        originalColumn = 0,
      } = map.findEntry(Number(line) - 1, Number(column) - 1) as Partial<SourceMapping>;
      if (originalSource && !originalSource.includes('node_modules'))
        return { file: originalSource, line: originalLine + 1, column: originalColumn + 1 };
    }
    return undefined;
  };
}

import { createRequire, SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { compileFunction } from 'node:vm';
import type { CompiledScript, ScriptProblem } from '../../contracts/scripts.ts';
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
let bundlesMade = 0;

/** Runs a file's top level, under the watchdog, and collects what it exports. */
export function evaluate(
  { path, layer, code, map }: CompiledScript,
  timeoutMs: number,
  ownConsole = console,
): Source | ScriptProblem {
  const filename = `${BUNDLE_MARK}${++bundlesMade}`;
  const locate = locator(filename, map);
  const tracker = new DefinitionTracker();
  const require = (name: string): unknown => (name === 'aushard' ? tracker.api : createRequire(path)(name));
  const module = { exports: {} as object };
  const globals = { module, exports: module.exports, require, console: ownConsole };
  let outcome: Source | ScriptProblem | undefined;
  const job = {
    run(): void {
      try {
        const run = compileFunction(code, [...Object.keys(globals), ...NODE_TIMERS], { filename });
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

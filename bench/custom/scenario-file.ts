import { Console } from 'node:console';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { UserError } from '../../src/base/errors.ts';
import { type CompiledScript, describeScriptProblem } from '../../src/contracts/scripts.ts';
import * as scripting from '../../src/scripting/index.ts';
import { compile } from '../../src/scripting/loader/compile.ts';
import { locator } from '../../src/scripting/runtime/evaluate.ts';
import { problemOf } from '../../src/scripting/runtime/source.ts';
import { isOnMap, MAP_EDGE, type Point } from '../../src/tables/content.ts';
import * as bench from './index.ts';

const OWN_MODULES = new Map<string, unknown>([
  ['aushard', scripting],
  ['aushard/bench', bench],
]);
/** Marks the bundle's frames in a stack trace. */
const BUNDLE_MARK = 'aushard-scenario';

/** A user's scenario. Whatever its code throws becomes one line that names the place. */
export class ScenarioFile {
  readonly definition: bench.ScenarioDefinition;
  private readonly script: CompiledScript;
  private failure: UserError | undefined;

  private constructor(script: CompiledScript) {
    this.script = script;
    const module = { exports: {} as { default?: bench.ScenarioDefinition } };
    const require = (name: string): unknown => OWN_MODULES.get(name) ?? createRequire(script.path)(name);
    // Its console is stderr, because stdout may be JSON.
    const globals = { module, exports: module.exports, require, console: new Console(process.stderr) };
    this.definition = this.explaining(() => {
      compileFunction(script.code, Object.keys(globals), { filename: BUNDLE_MARK })(...Object.values(globals));
      const exported = module.exports.default ?? module.exports;
      if (!('bot' in Object(exported))) throw new Error('it exports no scenario; export default defineScenario({ … })');
      return bench.defineScenario(exported as bench.ScenarioDefinition);
    });
  }

  static async load(file: string): Promise<ScenarioFile> {
    if (!existsSync(file)) throw new UserError(`there is no file ${file}; give --scenario another`);
    const { change } = await compile(resolve(file), 0);
    if (change.kind === 'broken') throw new UserError(describeScriptProblem(change.problem));
    return new ScenarioFile(change);
  }

  startOf(context: bench.StartContext): Point {
    const { start = () => context.centre } = this.definition;
    return this.explaining(() => {
      const { x, y, z } = start(context) ?? {};
      if (![x, y, z].every(Number.isFinite)) throw new Error('start must return { x, y, z }, all of them numbers');
      if (!isOnMap({ x, y, z })) throw new Error(`start must return a place within ±${MAP_EDGE}`);
      return { x, y, z };
    });
  }

  /** Keeps the first failure for `check`. */
  readonly fail = (error: unknown): void => {
    this.failure ??= this.explain(error);
  };

  check(): void {
    if (this.failure) throw this.failure;
  }

  private explaining<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private explain(error: unknown): UserError {
    const problem = problemOf({ path: this.script.path, locate: locator(BUNDLE_MARK, this.script.map) }, error);
    return new UserError(describeScriptProblem(problem));
  }
}

// Hands bundled test files to Node's test runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

export interface TestRun {
  /** Holds the bundles. */
  readonly folder: string;
  readonly bundles: readonly string[];
  /** Variables that tell `createArena` about the project. */
  readonly environment: Readonly<Record<string, string>>;
  /** A test runs if its name contains one of these, in any case. With none, all run. */
  readonly names: readonly string[];
  readonly inspect: number | undefined;
}

const urlOf = (module: string): string => new URL(module + extname(import.meta.url), import.meta.url).href;

/** Resolves to whether all passed. */
export async function runInChild(run: TestRun, signal: AbortSignal): Promise<boolean> {
  const { bundles, environment, inspect, names } = run;
  if (signal.aborted) return false;
  const args = [
    '--enable-source-maps',
    `--test-reporter=${names.length > 0 ? urlOf('./reporter') : 'spec'}`,
    ...names.map((name) => `--test-name-pattern=/${name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}/i`),
    // `--test` starts a process for each file, and a debugger attaches to only one.
    ...(inspect === undefined ? ['--test', ...bundles] : [writeDebugEntry(run)]),
  ];
  const child = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...environment } });
  const stop = (): void => void child.kill();
  signal.addEventListener('abort', stop);
  const [status] = await once(child, 'close');
  signal.removeEventListener('abort', stop);
  return status === 0;
}

/** For a debugger that is attached to this very process. The test runner sets the exit status. */
export async function runHere(run: TestRun): Promise<void> {
  Object.assign(process.env, run.environment);
  process.setSourceMapsEnabled(true);
  await import(pathToFileURL(writeDebugEntry(run)).href);
}

/** Writes a module that imports every bundle. Node parses them all before the pause, and runs them after it. */
function writeDebugEntry({ folder, bundles, inspect }: TestRun): string {
  const [pause, entry] = [join(folder, 'pause.mjs'), join(folder, 'entry.mjs')];
  const steps = [
    `import { openInspector, pauseForBreakpoints } from ${JSON.stringify(urlOf('../debugger'))};`,
    inspect === undefined ? '' : `openInspector(${inspect}, { wait: true });`,
    'pauseForBreakpoints();',
  ];
  writeFileSync(pause, steps.join('\n'));
  const imports = [pause, ...bundles].map((file) => `import ${JSON.stringify(pathToFileURL(file).href)};\n`);
  writeFileSync(entry, imports.join(''));
  return entry;
}

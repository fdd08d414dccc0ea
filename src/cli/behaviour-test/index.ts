// `aushard behaviour test`.
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { UsageError, UserError } from '../../base/errors.ts';
import { isInPackage, isTestFile, listCode } from '../../scripting/loader/files.ts';
import { bundleTest, type InputListener } from '../../scripting/loader/test-bundles.ts';
import { DEFAULT_TABLE_SETTINGS } from '../../tables/settings.ts';
import { checkDebuggerPort, debuggerPortOf, type InspectOptions } from '../debugger.ts';
import { type ContentOptions, contentFoldersOf, readSettings } from '../inputs.ts';
import { wasNodeInspected } from '../inspect-flags.ts';
import { printable } from '../output.ts';
import { SETTINGS_FILE } from '../scaffolds.ts';
import { untilSignal } from '../stop-causes.ts';
import { FileChanges } from './changes.ts';
import { runHere, runInChild, type TestRun } from './runner.ts';

export interface TestOptions extends ContentOptions, InspectOptions {
  readonly name?: readonly string[];
  readonly file?: readonly string[];
  readonly watch?: boolean;
}

/** Tables have these endings, or none. Logs and reports that are written beside them must not start a run. */
const TABLE = /^[^.]+(\.(txt|ini))?$/i;

/** `places` are test files, and folders of them. */
export async function runTests(places: readonly string[], options: TestOptions): Promise<void> {
  const missing = places.find((place) => !existsSync(place));
  if (missing !== undefined) throw new UserError(`there is no ${missing}; name a test file or a folder of them`);
  const port = debuggerPortOf(options);
  if (wasNodeInspected && (options.watch || options.name || port !== undefined))
    throw new UsageError(
      '--watch, --name and --inspect need a process of their own; give --inspect to aushard, not to node',
    );
  if (port !== undefined) await checkDebuggerPort(port);

  // The real path, because the bundles' source maps are relative to it.
  const folder = mkdtempSync(join(realpathSync(tmpdir()), 'aushard-tests-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const prepare = (onInput: InputListener = async () => {}): Promise<TestRun> =>
    prepareRun(folder, places, options, onInput);
  if (wasNodeInspected) return runHere(await prepare());

  const stopping = new AbortController();
  void untilSignal().then(() => stopping.abort());
  if (options.watch) return watch(new FileChanges(() => listWatched(places, options)), prepare, stopping.signal);
  process.exitCode = (await runInChild(await prepare(), stopping.signal)) ? 0 : 1;
}

/** A change ends a run that is under way, so that mending a test that hangs is enough. */
async function watch(
  changes: FileChanges,
  prepare: (onInput: InputListener) => Promise<TestRun>,
  stopping: AbortSignal,
): Promise<void> {
  async function runOnce(outdated: AbortSignal): Promise<void> {
    try {
      await runInChild(await prepare(async (path) => (isInPackage(path) ? undefined : changes.add(path))), outdated);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      console.error(`error: ${printable(error.message)}`);
    }
    if (!outdated.aborted) console.log('watching for changes; Ctrl+C stops');
  }

  await changes.start();
  while (!stopping.aborted) {
    const outdated = new AbortController();
    const [changed] = await Promise.all([
      changes.next(stopping).finally(() => outdated.abort()),
      runOnce(outdated.signal),
    ]);
    const others = changed.length > 1 ? ` and ${changed.length - 1} more` : '';
    if (changed.length > 0) console.log(`\n${printable(relative('.', changed[0]))}${others} changed`);
  }
}

async function listWatched(places: readonly string[], options: TestOptions): Promise<string[]> {
  const code = await Promise.all(places.map((place) => listCode(place).catch(() => [])));
  const tables = await Promise.all(tableFoldersOf(options).map(listTables));
  return [...code.flat(), ...tables.flat(), options.config ?? SETTINGS_FILE].map((path) => resolve(path));
}

/** None while the settings are broken, which the run reports. */
function tableFoldersOf(options: TestOptions): readonly string[] {
  try {
    return contentFoldersOf(options, readSettings(options));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

async function listTables(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => !entry.isDirectory() && TABLE.test(entry.name))
    .map(({ name }) => join(folder, name));
}

async function prepareRun(
  folder: string,
  places: readonly string[],
  options: TestOptions,
  onInput: InputListener,
): Promise<TestRun> {
  const files = await findTests(places, options.file);
  const bundles = files.map((file, index) => join(folder, `${index}-${basename(file)}.mjs`));
  // In turn, so that none is still being written when a failure has led to the next run.
  for (const [index, file] of files.entries()) await bundleTest(resolve(file), bundles[index], onInput);
  const settings = readSettings(options);
  const environment = {
    ARENA_CONTENT: JSON.stringify(contentFoldersOf(options, settings).map((path) => resolve(path))),
    ARENA_TABLE_SETTINGS: JSON.stringify(settings, Object.keys(DEFAULT_TABLE_SETTINGS)),
  };
  return { folder, bundles, environment, names: options.name ?? [], inspect: debuggerPortOf(options) };
}

async function findTests(places: readonly string[], parts: readonly string[] | undefined): Promise<string[]> {
  const files: string[] = [];
  for (const place of places) {
    const isFile = statSync(place, { throwIfNoEntry: false })?.isFile();
    files.push(...(isFile ? [place] : (await listCode(place)).filter(isTestFile)));
  }
  if (files.length === 0)
    throw new UserError(`there is no *.test.ts in ${places.join(', ')}; aushard behaviour new writes one`);
  const plain = (path: string): string => path.replaceAll('\\', '/').toLowerCase();
  const wanted = files.filter(
    (file) => parts?.some((part) => plain(relative('.', file)).includes(plain(part))) ?? true,
  );
  if (wanted.length === 0)
    throw new UserError(
      `no test file has ${parts?.join(' or ')} in its path; give --file a part of one, such as ${basename(files[0])}`,
    );
  return wanted;
}

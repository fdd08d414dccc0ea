import { dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { UserError } from '../../base/errors.ts';
import { describeScriptProblem } from '../../contracts/scripts.ts';
import { bundle } from './bundler.ts';
import { problemOfBuild } from './compile.ts';
import { authorsFiles } from './sources.ts';

const ENTRIES = { aushard: '../index', 'aushard/testing': '../testing/index' };

/** So that a test needs nothing installed beside it. */
const thisPackage: Plugin = {
  name: 'aushard',
  setup(bundler) {
    bundler.onResolve({ filter: /^aushard(\/testing)?$/ }, ({ path }) => ({
      path: new URL(ENTRIES[path as keyof typeof ENTRIES] + extname(import.meta.url), import.meta.url).href,
      external: true,
    }));
  },
};

/** Called before a file is read, even in a build that then fails. */
export type InputListener = (path: string) => Promise<void>;

const reportingInputs = (onInput: InputListener): Plugin => ({
  name: 'inputs',
  setup: (bundler) =>
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => onInput(path).then(() => undefined)),
});

/** Writes a test file, with the scripts that it imports, as one module that Node can run. */
export async function bundleTest(path: string, outfile: string, onInput: InputListener): Promise<void> {
  const url = JSON.stringify(pathToFileURL(path).href);
  await bundle({
    entryPoints: [path],
    absWorkingDir: dirname(path),
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    plugins: [thisPackage, reportingInputs(onInput), authorsFiles],
    // For scripts and packages that are CommonJS.
    banner: { js: `const require = (await import('node:module')).createRequire(${url});` },
    define: { 'import.meta.url': url },
    tsconfigRaw: {},
    sourcemap: 'inline',
    logLevel: 'silent',
  }).catch((error: unknown) => {
    throw new UserError(describeScriptProblem(problemOfBuild(error, path)));
  });
}

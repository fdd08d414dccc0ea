import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../src/base/errors.ts';
import type { Progress } from '../progress.ts';
import { runProgram } from './program.ts';

export interface Build {
  readonly label: string;
  readonly folder: string;
}

/** Installs and builds an exported commit, reusing the packages of `checkout` if the dependencies are the same. */
export async function installAndBuild({ label, folder }: Build, checkout: string, progress: Progress): Promise<void> {
  async function npm(verb: string, ...args: string[]): Promise<void> {
    progress(`${verb}ing ${label}`);
    const { succeeded, isMissing, cause } = await runProgram([...npmCommand(), ...args], { cwd: folder });
    if (isMissing) throw new UserError('--against needs npm on the PATH; install it, or compare two saved reports');
    if (!succeeded) throw new UserError(`${label} does not ${verb} (${cause}); give --against a commit that does`);
  }

  const [lock, packages] = [lockIn(folder), join(checkout, 'node_modules')];
  if (lock === undefined) throw new UserError(`${label} has no package-lock.json; give --against a later commit`);
  // A junction needs no privilege on Windows, and is a symbolic link elsewhere.
  if (lock === lockIn(checkout) && existsSync(packages))
    symlinkSync(packages, join(folder, 'node_modules'), 'junction');
  // Install scripts would also build the commit, and a compile error would be reported as a failed install.
  else await npm('install', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
  await npm('build', 'run', 'build');
}

function lockIn(folder: string): string | undefined {
  const file = join(folder, 'package-lock.json');
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined;
}

/** On Windows `npm` is a batch file, which only a shell can run, so this finds npm's JavaScript entry point. */
function npmCommand(): string[] {
  const script = [process.env.npm_execpath, join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')].find(
    (path) => path?.endsWith('npm-cli.js') && existsSync(path),
  );
  return script ? [process.execPath, script] : ['npm'];
}

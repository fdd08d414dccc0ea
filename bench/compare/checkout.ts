// Reads commits of a git checkout, and changes nothing in it.
import { mkdirSync } from 'node:fs';
import { UsageError, UserError } from '../../src/base/errors.ts';
import { type Outcome, runProgram } from './program.ts';

/** Git sets these variables when it runs a hook, and they may point at another repository. */
const INHERITED = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

async function git(checkout: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Outcome> {
  const outcome = await runProgram(['git', ...args], { cwd: checkout, env: { ...INHERITED, ...env } });
  if (outcome.isMissing)
    throw new UserError('--against needs git on the PATH; install it, or compare two saved reports');
  return outcome;
}

/** Returns the commit's full hash. */
export async function resolveCommit(checkout: string, ref: string): Promise<string> {
  if (ref === '' || ref.startsWith('-'))
    throw new UsageError(`${JSON.stringify(ref)} is not a git ref; give --against a branch, a tag or a commit`);
  const place = await git(checkout, ['rev-parse', '--show-prefix']);
  // A prefix means that the folder is inside another project's checkout, as an installed package is.
  if (!place.succeeded || place.stdout.trim() !== '') {
    const cause = place.succeeded ? '' : ` (${place.cause})`;
    throw new UserError(
      `${checkout} is not a git checkout${cause}; run aushard from a clone, or compare two saved reports`,
    );
  }
  const { succeeded, stdout } = await git(checkout, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  if (succeeded && /^[\da-f]+$/.test(stdout.trim())) return stdout.trim();
  throw new UserError(`there is no commit ${ref} in ${checkout}; fetch it, or give --against another`);
}

/** Exports through a temporary index: `git worktree` would change the repository, and `git archive` needs tar. */
export async function exportCommit(checkout: string, commit: string, folder: string): Promise<void> {
  mkdirSync(folder);
  const plain = ['sparseCheckout', 'splitIndex', 'fsmonitor'].flatMap((key) => ['-c', `core.${key}=false`]);
  for (const step of [
    ['read-tree', commit],
    ['checkout-index', '--all'],
  ]) {
    const args = [...plain, `--work-tree=${folder}`, ...step];
    const { succeeded, cause } = await git(checkout, args, { GIT_INDEX_FILE: `${folder}.index` });
    if (!succeeded) throw new UserError(`git cannot export ${commit} (${cause}); check the clone and the free space`);
  }
}

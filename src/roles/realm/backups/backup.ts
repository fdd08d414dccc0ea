import { UserError } from '../../../base/errors.ts';
import { takeCensus } from '../store/census.ts';
import { copyEnvironment, storeFileOf } from '../store/environment.ts';
import { DamageError } from '../store/faults.ts';
import { runIsolated } from '../store/isolate.ts';
import { openExisting, scanHere } from '../store/scan.ts';
import { writeBackup } from './files.ts';

export interface BackUpOptions {
  /** Where to keep a copy that is readable but fails the check, since `restore --force` may need it. */
  readonly suspectFile?: string;
  readonly despiteProblems?: boolean;
  readonly signal?: AbortSignal;
}

/** Copies a store and checks the copy, each in a child process. Only one that passes becomes `file`. Returns its size. */
export function backUp(dataFolder: string, file: string, options: BackUpOptions = {}): Promise<number> {
  const { despiteProblems, signal, suspectFile } = options;
  const source = storeFileOf(dataFolder);
  return writeBackup(file, {
    signal,
    copy: (scratch) => runIsolated(import.meta.url, copyHere, [dataFolder, scratch], { file: source, signal }),
    async check(scratch, keepAs) {
      const { newProblems } = await takeCensus(scratch, file, signal).catch((error: unknown) => {
        if (!(error instanceof DamageError)) throw error;
        throw new DamageError(`the copy for ${file}`, error.detail, 'check that disk, and run aushard db check');
      });
      if (newProblems.length === 0 || despiteProblems) return;
      if (suspectFile) await keepAs(suspectFile);
      const cure = suspectFile ? `its copy is kept apart as ${suspectFile}` : 'add --force to copy it as it is';
      throw new UserError(
        `the store fails its check (${newProblems[0]}), so no backup was made; aushard db check lists the problems, and ${cure}`,
      );
    },
  });
}

export async function copyHere(dataFolder: string, scratch: string): Promise<void> {
  await scanHere(dataFolder, { isWhole: true, onFault: 'count' });
  await copyEnvironment(openExisting(dataFolder), scratch);
}

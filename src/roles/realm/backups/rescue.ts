import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { scanStore } from '../store/scan.ts';
import type { Store } from '../store/store.ts';
import { stampOf, writeBackup } from './files.ts';

/** Backs up a store whose file was removed or replaced. Only this process still has it open, so only it can copy it. */
export class Rescue {
  private readonly store: Store;
  private readonly folders: readonly string[];
  private readonly log: Logger;
  private name: string | undefined;
  private file: string | undefined;

  constructor(store: Store, backupFolder: string, log: Logger) {
    this.store = store;
    this.folders = [backupFolder, tmpdir()];
    this.log = log;
  }

  /** Each copy replaces the last, and rotation never removes it. Returns the outcome and the fix, for an error message. */
  async copy(): Promise<string> {
    const { log, store } = this;
    const failed = 'bring back a backup with aushard restore';
    if (store.wasOverwritten) return `nothing could be rescued, so ${failed}`;
    this.name ??= `aushard-${stampOf(store.now())}-${store.id}-rescued.backup`;
    for (const file of this.folders.map((folder) => join(folder, this.name as string))) {
      try {
        await writeBackup(file, {
          copy: (scratch) => store.copyTo(scratch),
          check: (scratch) => scanStore(scratch, { isWhole: true, onFault: 'count' }),
        });
        if (file !== this.file) log.warn({ file }, 'the store is rescued; stop the shard, and restore that file');
        this.file = file;
        return `all that it held is rescued in ${file}, so bring that back with aushard restore`;
      } catch (error) {
        log.error({ cause: (error as Error).message }, 'a rescue failed');
      }
    }
    return `its last state could not be rescued, so ${failed}${this.file ? `, such as ${this.file}` : ''}`;
  }
}

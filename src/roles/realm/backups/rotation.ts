import { mkdir, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { explain } from '../store/faults.ts';
import type { BackupRecord } from '../store/formats.ts';
import type { Store } from '../store/store.ts';
import { SCHEDULED_NAME, stampOf, UNFINISHED } from './files.ts';

/**
 * Removes a store's old backups, and no other files. They are tracked by a list in the store, not by name: a restored
 * store shares its id with newer backups, and the times in names follow the wall clock. The list is tied to the data
 * folder's path, so a copied data folder removes nothing.
 */
export class Rotation {
  private readonly store: Store;
  private readonly dataFolder: string;
  private readonly folder: string;
  private home = '';
  /** Oldest first. The newest may be unfinished. */
  private made: readonly BackupRecord[] | undefined;

  constructor(store: Store, dataFolder: string, folder: string) {
    this.store = store;
    this.dataFolder = dataFolder;
    this.folder = folder;
  }

  /** Checks that the folder is writable. Returns this store's newest backup, and the number of other stores' backups. */
  async open(): Promise<{ newest?: BackupRecord; others: number }> {
    const { folder } = this;
    try {
      await mkdir(folder, { recursive: true });
      await rm(await mkdtemp(join(folder, 'probe-')), { recursive: true });
      this.home = relative(await realpath(folder), await realpath(this.dataFolder));
      const stored = this.store.getMeta('backups');
      this.made ??= stored?.home === this.home ? stored.made : [];
      const names = await readdir(folder);
      const own = this.among(names);
      return { newest: own.at(-1), others: names.filter((name) => SCHEDULED_NAME.test(name)).length - own.length };
    } catch (error) {
      throw explain(`backup.folder ${folder} cannot be used`, error);
    }
  }

  /** Records the next backup before it is written, so that whatever a crash leaves of it can be cleaned up. */
  async begin(): Promise<BackupRecord> {
    await this.open();
    const { folder, store } = this;
    const names = await readdir(folder);
    for (const name of names.filter((found) => found.includes(UNFINISHED))) {
      if (this.made?.some((own) => name.startsWith(own.name + UNFINISHED)))
        await rm(join(folder, name), { recursive: true, force: true });
    }
    const unixMs = store.now();
    const next = { name: `aushard-${stampOf(unixMs)}-${store.id}.backup`, unixMs, runningMs: store.clock.runningMs() };
    this.made = [...this.among(names), next];
    // Ignore a failure, since a store on a full disk needs its backups most. The next backup saves the list again.
    await store.putMeta('backups', { home: this.home, made: this.made }).catch(() => {});
    return next;
  }

  /** Call it only after a new backup has passed its check, so that failures never displace good backups. */
  async removeAllBut(count: number): Promise<void> {
    for (const { name } of this.among(await readdir(this.folder)).slice(0, -count))
      await rm(join(this.folder, name), { force: true });
  }

  private among(names: readonly string[]): BackupRecord[] {
    const present = new Set(names);
    return (this.made ?? []).filter(({ name }) => present.has(name));
  }
}

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import type { AuditEntry } from '../../../contracts/audit.ts';
import { appendAudit } from '../audit/append.ts';
import { carryOverAudit } from '../audit/copies.ts';
import { takeCensus } from '../store/census.ts';
import type { Census } from '../store/check.ts';
import { claimDataFolder } from '../store/claim.ts';
import { storeFolderOf } from '../store/environment.ts';
import { DamageError, explain } from '../store/faults.ts';
import { scanStore } from '../store/scan.ts';
import { Store } from '../store/store.ts';
import { carryOver, type Kept, readReplaced } from './carry-over.ts';
import { stampOf, unpackBackup } from './files.ts';

export interface Restored extends Census {
  /** The data folder to which the replaced store was moved, if there was one. */
  readonly replaced: string | null;
  readonly kept: Kept;
}

/** Nothing is touched until the backup has been unpacked and checked. `entry` records it in the audit log. */
export async function restoreBackup(
  file: string,
  dataFolder: string,
  despiteProblems = false,
  entry?: Omit<AuditEntry, 'at'>,
): Promise<Restored> {
  const release = await claimDataFolder(dataFolder);
  let scratch: string | undefined;
  try {
    scratch = await mkdtemp(join(dataFolder, 'restoring-'));
    await unpackBackup(file, scratch);
    const { census, faults } = await takeCensus(scratch, file);
    if (census.problems.length > 0 && !despiteProblems)
      throw new UserError(`${file} fails its check (${census.problems[0]}); restore another backup, or add --force`);
    if (faults > 0) await scanStore(scratch, { isWhole: true, onFault: 'remove' });
    const accepted = (faults > 0 ? (await takeCensus(scratch, file)).census : census).problems;

    const replaced = existsSync(storeFolderOf(dataFolder)) ? join(dataFolder, `replaced-${stampOf(Date.now())}`) : null;
    const earlier = replaced ? await readReplaced(dataFolder) : undefined;
    if (earlier && !(await carryOverAudit(dataFolder, scratch))) earlier.unread.push('audit');
    const store = await Store.open(scratch);
    const [kept] = await Promise.all([
      carryOver(store, earlier),
      store.disownZones(),
      store.putMeta('isIntended', true),
      store.putMeta('acceptedProblems', accepted),
      entry && appendAudit(store, entry),
    ]).finally(() => store.close());

    if (replaced) {
      await mkdir(replaced);
      await rename(storeFolderOf(dataFolder), storeFolderOf(replaced));
    }
    await rename(storeFolderOf(scratch), storeFolderOf(dataFolder));
    return { ...census, replaced, kept };
  } catch (error) {
    if (error instanceof DamageError) throw new DamageError(file, error.detail, 'restore another backup');
    throw explain(`cannot restore ${file} to ${dataFolder}`, error);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
    await release();
  }
}

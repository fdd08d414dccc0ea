import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { UserError } from '../../../base/errors.ts';
import type { Settings } from '../../../settings/schema.ts';
import { DamageError } from '../store/faults.ts';
import { MAX_QUICK_LEDGER_BYTES, scanStore } from '../store/scan.ts';
import type { Store } from '../store/store.ts';
import { backUp } from './backup.ts';
import { backupFolderOf } from './files.ts';
import { Rescue } from './rescue.ts';
import { Rotation } from './rotation.ts';

const CHECK_EVERY_MS = 1_000;
/** The longest wait before the very first backup, and before a retry. */
const MAX_WAIT_MS = 600_000;
const RESCUE_EVERY_MS = 60_000;

export interface ScheduleOptions {
  readonly settings: Settings;
  readonly dataFolder: string;
  readonly log: Logger;
}

/** Backs a running shard up every `backup.every_minutes`, counted from its newest backup so that restarts skip none. */
export class ScheduledBackups {
  /** When the latest backup was made, in Unix milliseconds; 0 if there is none. */
  lastAt = 0;
  private readonly store: Store;
  private readonly options: ScheduleOptions;
  private readonly folder: string;
  private readonly everyMs: number;
  private readonly rotation: Rotation;
  private readonly rescue: Rescue;
  private readonly stopping = new AbortController();
  /** Both are in the store's running time (`StoreClock.runningMs`). */
  private dueAtMs = Number.POSITIVE_INFINITY;
  private rescueAtMs = 0;
  private running: Promise<unknown> | undefined;

  constructor(store: Store, options: ScheduleOptions) {
    this.store = store;
    this.options = options;
    this.folder = backupFolderOf(options.dataFolder, options.settings);
    this.everyMs = options.settings['backup.every_minutes'] * 60_000;
    this.rotation = new Rotation(store, options.dataFolder, this.folder);
    this.rescue = new Rescue(store, this.folder, options.log);
  }

  /** Resolves once `backup.folder` has been tried. It never rejects. */
  start(): Promise<void> {
    const planned = this.plan();
    const isScanned = this.store.ledger.bytes() <= MAX_QUICK_LEDGER_BYTES;
    this.running = Promise.all([planned.then(() => this.keepRunning()), isScanned || this.scanWholeStore()]);
    return planned;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  /** Call it after the last save. It throws if the next start would not find that save. */
  async closeStore(): Promise<void> {
    await this.stop();
    const loss = this.store.findLoss();
    const outcome = loss && (await this.rescue.copy());
    await this.store.close();
    if (loss) throw new UserError(`${loss} under the running shard; ${outcome}`);
  }

  /** Finds when the first backup is due. It never rejects. */
  async plan(): Promise<void> {
    if (this.everyMs === 0) return;
    const { everyMs, folder, store } = this;
    const { log } = this.options;
    const nowMs = store.clock.runningMs();
    this.dueAtMs = nowMs + Math.min(everyMs, MAX_WAIT_MS);
    try {
      const { newest, others } = await this.rotation.open();
      if (others > 0)
        log.info({ folder, others }, 'backups that this store did not make are kept until you remove them');
      if (!newest) return;
      // The wall clock also counts the time that the shard was stopped. If it has gone back, running time wins.
      const ageMs = Math.max(0, nowMs - newest.runningMs, store.now() - newest.unixMs);
      this.lastAt = store.now() - ageMs;
      this.dueAtMs = nowMs + everyMs - ageMs;
    } catch (error) {
      log.error({ cause: (error as Error).message }, 'no backup can be made until backup.folder is usable');
    }
  }

  /** It never rejects. */
  async backUpIfDue(): Promise<void> {
    const { clock } = this.store;
    if (this.store.findLoss() === undefined) return clock.runningMs() >= this.dueAtMs ? this.backUp() : undefined;
    if (clock.runningMs() < this.rescueAtMs) return;
    await this.rescue.copy();
    this.rescueAtMs = clock.runningMs() + RESCUE_EVERY_MS;
  }

  private async backUp(): Promise<void> {
    const { everyMs, folder, rotation, store } = this;
    const { dataFolder, log, settings } = this.options;
    const { signal } = this.stopping;
    try {
      const { name, runningMs, unixMs } = await rotation.begin();
      const [file, suspectFile] = [join(folder, name), join(folder, `aushard-${store.id}.suspect`)];
      const bytes = await backUp(dataFolder, file, { signal, suspectFile });
      // The backup read the store by path, so it is invalid if that file has been replaced.
      const loss = store.findLoss();
      if (loss) throw new UserError(loss);
      this.lastAt = unixMs;
      this.dueAtMs = runningMs + everyMs;
      await rotation.removeAllBut(settings['backup.keep']);
      log.info({ file, bytes }, 'backed up');
    } catch (error) {
      this.dueAtMs = store.clock.runningMs() + Math.min(everyMs, MAX_WAIT_MS);
      await this.report(error, 'a backup failed');
    }
  }

  private async keepRunning(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      await this.backUpIfDue();
      await delay(CHECK_EVERY_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Scans all of a large ledger in the background, since startup checked only its ends. */
  private async scanWholeStore(): Promise<void> {
    await scanStore(this.options.dataFolder, { isWhole: true }, this.stopping.signal).catch((error: unknown) =>
      this.report(error, 'the store failed its check'),
    );
  }

  private async report(error: unknown, message: string): Promise<void> {
    if (this.stopping.signal.aborted) return;
    this.options.log.error({ cause: (error as Error).message }, message);
    if (error instanceof DamageError) await this.store.putMeta('isSuspect', true).catch(() => {});
  }
}

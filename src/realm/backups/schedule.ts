import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Settings } from '../../settings/schema.ts';
import type { Store } from '../store/store.ts';
import { stampOf, UNFINISHED, writeBackup } from './files.ts';

/** Only files with such names are ever removed. */
const NAME = /^aushard-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)\.backup/;
const LOOK_EVERY_MS = 5_000;
/** For the first one ever, and after a failure. */
const LONGEST_WAIT_MS = 600_000;

export interface ScheduleOptions {
  readonly settings: Settings;
  readonly dataFolder: string;
  readonly log: Logger;
}

/** Backs a running shard up every `backup.every_minutes`, counted from the newest file so that restarts skip none. */
export class ScheduledBackups {
  /** Unix milliseconds, or 0. */
  lastAt = 0;
  private readonly store: Store;
  private readonly options: ScheduleOptions;
  private readonly folder: string;
  private readonly everyMs: number;
  private readonly stopping = new AbortController();
  private dueAt: number | undefined;
  private running: Promise<void> | undefined;

  constructor(store: Store, options: ScheduleOptions) {
    this.store = store;
    this.options = options;
    this.folder = resolve(options.dataFolder, options.settings['backup.folder']);
    this.everyMs = options.settings['backup.every_minutes'] * 60_000;
  }

  start(): void {
    if (this.everyMs > 0) this.running = this.keepRunning();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  /** `now` is Unix milliseconds. It never rejects. */
  async backUpIfDue(now: number): Promise<void> {
    const soon = now + Math.min(this.everyMs, LONGEST_WAIT_MS);
    this.dueAt ??= await this.firstDueAt(now, soon);
    if (now < this.dueAt) return;
    const file = join(this.folder, `aushard-${stampOf(new Date(now))}.backup`);
    try {
      const bytes = await writeBackup(this.store, file, this.stopping.signal);
      this.lastAt = now;
      this.dueAt = now + this.everyMs;
      await this.removeOld(file);
      this.options.log.info({ file, bytes }, 'backed up');
    } catch (error) {
      this.dueAt = soon;
      if (!this.stopping.signal.aborted) this.options.log.error({ cause: (error as Error).message }, 'a backup failed');
    }
  }

  private async keepRunning(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      await this.backUpIfDue(Date.now());
      await delay(LOOK_EVERY_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async firstDueAt(now: number, soon: number): Promise<number> {
    const newest = (await this.list()).finished.at(-1);
    // One from the future, as after a wrong clock, must not put off all others.
    this.lastAt = newest ? Math.min(now, Date.parse(newest.replace(NAME, '$1:$2:$3')) || 0) : 0;
    return newest ? this.lastAt + this.everyMs : soon;
  }

  /** Oldest first. */
  private async list(): Promise<{ finished: string[]; unfinished: string[] }> {
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => NAME.test(name)).sort();
    const endOf = (name: string): string => name.replace(NAME, '');
    return {
      finished: names.filter((name) => endOf(name) === ''),
      unfinished: names.filter((name) => endOf(name).startsWith(UNFINISHED)),
    };
  }

  /** Only after a new one is whole, so that failures never use up the good ones. */
  private async removeOld(newest: string): Promise<void> {
    const { finished, unfinished } = await this.list();
    const others = finished.map((name) => join(this.folder, name)).filter((file) => file !== newest);
    const surplus = others.slice(0, Math.max(0, others.length + 1 - this.options.settings['backup.keep']));
    for (const path of [...surplus, ...unfinished.map((name) => join(this.folder, name))])
      await rm(path, { recursive: true, force: true });
  }
}

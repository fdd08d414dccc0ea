import type { Logger } from 'pino';
import type { MemberRecord } from '../../links/nats/member-records.ts';
import type { LiveTables, Reload } from '../reload/live-tables.ts';

interface FollowerOptions {
  readonly tables?: LiveTables;
  readonly log: Logger;
  /** Throws if this process cannot take the reload on. */
  readonly check?: (reload: Reload) => void;
}

/** The realm has serving zones reload with it. Gateways and spares learn of that from its lease, and follow. */
export class ReloadFollower {
  /** Whether this process had the realm's tables when it last looked. */
  isInStep = true;
  private readonly options: FollowerOptions;
  private joinedRealm: string | undefined;
  private seen: number | undefined;
  /** A reading that is under way may have missed the latest files, so the next one waits for it. */
  private reading = Promise.resolve();

  constructor(options: FollowerOptions) {
    this.options = options;
  }

  /** Returns false if the difference is not that of a reload, and so cannot be mended. */
  follow({ id, reloadedAt }: MemberRecord, difference: string | undefined): boolean {
    this.isInStep = difference === undefined;
    if (this.joinedRealm !== id) {
      if (this.isInStep) [this.joinedRealm, this.seen] = [id, reloadedAt];
      return this.isInStep;
    }
    if ((reloadedAt ?? 0) > (this.seen ?? 0)) {
      this.seen = reloadedAt;
      this.reading = this.reading.then(() => this.reload());
    }
    return true;
  }

  /** For a zone, which the realm has had reload already. */
  noteReload(reloadedAt: number): void {
    this.seen = reloadedAt;
  }

  private async reload(): Promise<void> {
    const { check, log, tables } = this.options;
    try {
      const reload = await tables?.prepare();
      if (reload) check?.(reload);
      if (reload) tables?.commit(reload);
    } catch (error) {
      log.error(
        { cause: (error as Error).message },
        'the realm has reloaded, and this process cannot; mend its files, and /reload again',
      );
    }
  }
}

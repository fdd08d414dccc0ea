// `--reload`: switches a shard between two sets of tables with the real `/reload`, for as long as it is measured.
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../src/base/errors.ts';
// oxlint-disable-next-line no-restricted-imports -- It must read the tables exactly as `aushard start` does.
import { loadApart } from '../../src/cli/table-source.ts';
import { LiveTables } from '../../src/deploy/reload/live-tables.ts';
import type { Realm } from '../../src/roles/realm/realm.ts';
import type { Settings } from '../../src/settings/schema.ts';
import type { Content } from '../../src/tables/content.ts';
import { rounded } from '../report.ts';

const PAUSE_MS = 2_000;

export class Reloads {
  readonly tables: LiveTables;
  /** How long each took to answer. */
  readonly seconds: number[] = [];
  private isOver = false;
  private running = Promise.resolve();

  /** The shard runs on all of `folders` but the last, which holds the edits. */
  constructor(content: Content, settings: Settings, folders: readonly string[]) {
    this.tables = new LiveTables(content, settings, {
      readSettings: () => settings,
      load: (_, mapHash) =>
        loadApart({ folders: this.seconds.length % 2 ? folders.slice(0, -1) : folders, settings, mapHash }),
    });
  }

  begin(realm: Realm): void {
    this.running = this.repeat(realm);
    // `finish` reports the failure.
    this.running.catch(() => {});
  }

  finish(): Promise<void> {
    this.isOver = true;
    return this.running;
  }

  private async repeat({ commands }: Realm): Promise<void> {
    while (!this.isOver) {
      const begunAt = performance.now();
      const { lines } = await commands.execute({ source: 'shell', name: 'bench', level: 3 }, '/reload');
      if (lines[0] !== 'Reloaded.') throw new UserError(`--reload: ${lines[0]}`);
      this.seconds.push(rounded((performance.now() - begunAt) / 1_000));
      await delay(PAUSE_MS);
    }
  }
}

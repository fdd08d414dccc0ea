import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../base/errors.ts';
import type { TableChange } from '../../roles/zone/journal.ts';
import { compareSettings } from '../../settings/live.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Content } from '../../tables/content.ts';
import { mapHashOf } from '../../tables/maps/hash.ts';
import { applyPatch, keyRows, type Part, type PartPatch, type RowKey } from '../../tables/patch.ts';
import type { Asset } from '../../web/assets.ts';

/** A load of the tables, in pieces that are each a few milliseconds' work. The rows of a part come together, in order. */
export type LoadPiece =
  { readonly part: Part; readonly rows: readonly (readonly [RowKey, unknown])[] } | { readonly summary: LoadSummary };

export interface LoadSummary {
  /** The first few of each, as text. With any error there are no rows. */
  readonly errors: readonly string[];
  readonly warnings: readonly string[];
  /** By the name of the table, but for the map. */
  readonly hashes: readonly (readonly [string, string])[];
  readonly mapHash: string;
  /** What `/play` is served. */
  readonly playTables: Asset;
}

/** Where a running shard reads its settings and tables again. */
export interface TableSource {
  readSettings(): Settings;
  /** Off this thread. */
  load(settings: Settings, mapHash: string): AsyncIterable<LoadPiece>;
}

/** A reload that has been checked, and has changed nothing yet. */
export interface Reload extends TableChange {
  readonly content: Content;
  readonly summary: LoadSummary;
  readonly needRestart: readonly string[];
}

/** One process's tables and settings, as of the last reload. */
export class LiveTables {
  content: Content;
  /** Undefined until the first. */
  summary: LoadSummary | undefined;
  /** The same object for good, which a reload writes to. */
  readonly settings: Settings;
  private readonly source: TableSource;
  private readonly listeners: ((reload: Reload) => void)[] = [];
  private isPreparing = false;

  constructor(content: Content, settings: Settings, source: TableSource) {
    this.content = content;
    this.settings = settings;
    this.source = source;
  }

  onReload(listener: (reload: Reload) => void): void {
    this.listeners.push(listener);
  }

  /** Rejects with a `UserError` if the files have errors, or cannot be used in play. */
  async prepare(): Promise<Reload> {
    if (this.isPreparing) throw new UserError('the tables are being read already; wait for that to end');
    this.isPreparing = true;
    try {
      return await this.compare();
    } finally {
      this.isPreparing = false;
    }
  }

  commit(reload: Reload): void {
    Object.assign(this.settings, reload.settings);
    [this.content, this.summary] = [reload.content, reload.summary];
    for (const listener of this.listeners) listener(reload);
  }

  private async compare(): Promise<Reload> {
    const running = this.content;
    const { live: settings, needRestart } = compareSettings(this.settings, this.source.readSettings());
    const differs = new Map<Part, PartDiffer>();
    let summary: LoadSummary | undefined;
    for await (const piece of this.source.load({ ...this.settings, ...settings }, mapHashOf(running))) {
      if ('summary' in piece) summary = piece.summary;
      else differs.set(piece.part, (differs.get(piece.part) ?? new PartDiffer(running, piece.part)).add(piece.rows));
    }
    if (!summary) throw new UserError('reading the tables ended early; try aushard content check');
    if (summary.errors.length > 0) throw new UserError(summary.errors.join('\n'));

    const patch = [...differs.values()].flatMap((differ) => differ.patch() ?? []);
    const content = applyPatch(running, patch, 'after');
    const lost = [...running.growth.keys()].find(
      (tid) => running.characters.has(tid) && !(content.growth.has(tid) && content.characters.has(tid)),
    );
    if (lost) throw new UserError(`players' template ${lost} is gone, which needs a restart; or put it back`);
    // As when the file is read while an editor or a copy is writing it.
    if (content.items.size === 0 && running.items.size > 0)
      throw new UserError('itemdatatable.txt is missing or has no rows; put it back');
    const maps = summary.mapHash === mapHashOf(running) ? [] : ['the maps'];
    return { content, patch, settings, summary, needRestart: [...needRestart, ...maps] };
  }
}

class PartDiffer {
  private readonly part: Part;
  private readonly before: ReadonlyMap<RowKey, unknown>;
  private readonly keys: RowKey[] = [];
  private readonly rows: [RowKey, unknown, unknown][] = [];

  constructor(running: Content, part: Part) {
    this.part = part;
    this.before = keyRows<unknown>(running[part]);
  }

  add(rows: readonly (readonly [RowKey, unknown])[]): this {
    for (const [key, row] of rows) {
      this.keys.push(key);
      if (!isDeepStrictEqual(this.before.get(key), row)) this.rows.push([key, this.before.get(key), row]);
    }
    return this;
  }

  patch(): PartPatch | undefined {
    const { part, keys, rows } = this;
    const keysBefore = [...this.before.keys()];
    if (isDeepStrictEqual(keysBefore, keys)) return rows.length > 0 ? { part, rows } : undefined;
    const kept = new Set(keys);
    const removed = keysBefore
      .filter((key) => !kept.has(key))
      .map((key) => [key, this.before.get(key), undefined] as const);
    return { part, rows: [...rows, ...removed], keys: [keysBefore, keys] };
  }
}

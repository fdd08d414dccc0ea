/** The entity of state that belongs to the whole world. */
export const WORLD = 0;

/** Script data that is stored as one text for each entity. */
export interface Saved {
  /** Undefined if the entity has none. It throws if the data cannot be saved. */
  serialise(entity: number): string | undefined;
  stored(entity: number): string | undefined;
  /** It joins the next checkpoint. */
  store(entity: number, json: string | undefined): void;
  /** Goes back to what is stored. */
  restore(entity: number): void;
}

/** What one run of a script does to saved data. All of it is kept, or none. */
export class SavedChanges {
  private readonly touched = new Map<Saved, Set<number>>();
  /** By entity: how often its data has been read back, which replaces its lists. */
  private readonly rollBacks = new WeakMap<Saved, number[]>();
  private staged: [Saved, number, string | undefined][] = [];

  touch(saved: Saved, entity: number): void {
    const entities = this.touched.get(saved);
    if (entities) entities.add(entity);
    else this.touched.set(saved, new Set([entity]));
  }

  /**
   * For a callback, which may hold a list that it read in this run. Returns what touches the same data again, or
   * returns false if a change to that list would be lost.
   */
  remember(player: number): () => boolean {
    const countOf = (saved: Saved, entity: number): number | undefined => this.rollBacks.get(saved)?.[entity];
    const held = [...this.touched].flatMap(([saved, entities]) =>
      [player, WORLD].flatMap((entity) =>
        entities.has(entity) ? { saved, entity, count: countOf(saved, entity) } : [],
      ),
    );
    return () => {
      if (held.some(({ saved, entity, count }) => count !== countOf(saved, entity))) return false;
      for (const { saved, entity } of held) this.touch(saved, entity);
      return true;
    };
  }

  /** Call it at the end of the run, and under its watchdog, as it walks the script's own objects. */
  stage(): void {
    for (const [saved, entities] of this.touched)
      for (const entity of entities) this.staged.push([saved, entity, saved.serialise(entity)]);
  }

  commit(): void {
    for (const [saved, entity, json] of this.staged) if (json !== saved.stored(entity)) saved.store(entity, json);
    this.clear();
  }

  /** In place of `stage`, for a run that has thrown. What it has only read is left alone, as a callback may hold its lists. */
  forgetUnchanged(): void {
    for (const [saved, entities] of this.touched)
      for (const entity of entities) if (!hasChanged(saved, entity)) entities.delete(entity);
  }

  rollBack(): void {
    for (const [saved, entities] of this.touched) {
      const counts = this.rollBacks.get(saved) ?? [];
      this.rollBacks.set(saved, counts);
      for (const entity of entities) {
        saved.restore(entity);
        counts[entity] = (counts[entity] ?? 0) + 1;
      }
    }
    this.clear();
  }

  private clear(): void {
    if (this.touched.size === 0) return;
    this.touched.clear();
    this.staged = [];
  }
}

function hasChanged(saved: Saved, entity: number): boolean {
  try {
    return saved.serialise(entity) !== saved.stored(entity);
  } catch {
    return true;
  }
}

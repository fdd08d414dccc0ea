import { Presence } from '../../../components/player.ts';
import { EntitySet } from '../../ecs/entity-set.ts';
import { Grid } from '../../ecs/grid.ts';
import { isAlive, isInPlay, isMonster, isPlayer } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import { MAP_EDGE } from '../../tables/content.ts';
import type { Component, Filter, Neighbours, Rows } from '../api/entities.ts';
import type { Source } from './component-store.ts';

/** Only a script that computes components' names has so many. */
const MAX_QUERIES = 1_000;
const MIN_CELL_SIZE = 16;

/** Whether any query may find it. */
export function isPresent(world: World, entity: number): boolean {
  if (isPlayer(world, entity)) return world.components.Player.presence[entity] === Presence.inGame;
  return isMonster(world, entity) ? isAlive(world, entity) : isInPlay(world, entity);
}

class Query {
  private readonly world: World;
  private readonly wanted: readonly Source[];
  private readonly unwanted: readonly Source[];
  private readonly members: EntitySet;
  private snapshot: Int32Array | undefined;
  /** By cell size, each with the rows that it holds and the run in which they were placed. */
  private readonly grids = new Map<number, { grid: Grid; rows: Int32Array; run: number }>();

  constructor(world: World, wanted: readonly Source[], unwanted: readonly Source[]) {
    this.world = world;
    this.wanted = wanted;
    this.unwanted = unwanted;
    this.members = new EntitySet(world.capacity);
    for (let entity = 1; entity < world.capacity; entity++) if (wanted[0].has(entity)) this.consider(entity);
  }

  /** In rising order. A change makes a new array, so a script may add and remove components as it walks one. */
  get rows(): Int32Array {
    if (!this.snapshot) this.members.sort();
    return (this.snapshot ??= this.members.members.slice(0, this.members.size));
  }

  consider(entity: number): void {
    const has = (source: Source): boolean => source.has(entity);
    const matches = this.wanted.every(has) && !this.unwanted.some(has) && isPresent(this.world, entity);
    if (matches === this.members.has(entity)) return;
    this.snapshot = undefined;
    if (matches) this.members.add(entity);
    else this.members.delete(entity);
  }

  /** Its members, where they stand now, in cells about as wide as the radius. */
  gridFor(radius: number, run: number): Grid {
    const { rows } = this;
    const cellSize = 2 ** Math.round(Math.log2(Math.max(MIN_CELL_SIZE, radius)));
    const before = this.grids.get(cellSize);
    if (before?.rows === rows && before.run === run) return before.grid;
    const grid = before?.grid ?? new Grid(this.world.components.Position, cellSize);
    if (before && before.rows !== rows) for (const row of before.rows) if (!this.members.has(row)) grid.delete(row);
    for (let index = 0; index < rows.length; index++) grid.put(rows[index]);
    this.grids.set(cellSize, { grid, rows, run });
    return grid;
  }
}

/**
 * Scripts' queries, kept up to date from `world.lifeChanges`. They are not bitecs's, whose bookkeeping could not be
 * thrown away if the watchdog stopped a script inside it.
 */
export class Queries {
  /** Counts runs of scripts. The world stands still during each. */
  run = 0;
  private readonly world: World;
  private readonly sourceOf: (component: Component) => Source;
  private readonly byKey = new Map<string, Query>();

  constructor(world: World, sourceOf: (component: Component) => Source) {
    this.world = world;
    this.sourceOf = sourceOf;
  }

  rows(filters: readonly Filter[]): Int32Array {
    return this.find(filters).rows;
  }

  neighbours(radius: number, filters: readonly Filter[]): Neighbours {
    if (!(typeof radius === 'number' && radius >= 0 && radius <= MAP_EDGE))
      throw new RangeError(`world.neighbours takes a radius from 0 to ${MAP_EDGE} first, and then components`);
    const grid = this.find(filters).gridFor(radius, this.run);
    const { capacity, components } = this.world;
    const { x, z } = components.Position;
    return {
      found: grid.found as unknown as Rows,
      at: (atX, atZ, max = capacity) => grid.nearest(atX, atZ, radius, grid.newMark(), Math.max(0, max)),
      of(row, max = capacity) {
        const mark = (grid.marks[row] = grid.newMark());
        return grid.nearest(x[row], z[row], radius, mark, Math.max(0, max));
      },
    };
  }

  /** Each is built anew when it is next asked for. */
  forget(): void {
    this.byKey.clear();
  }

  private find(filters: readonly Filter[]): Query {
    const isNot = (filter: Filter): filter is { not: Component } => Object.hasOwn(filter ?? {}, 'not');
    const wanted = filters.filter((filter) => !isNot(filter)) as Component[];
    const unwanted = filters.filter(isNot).map((filter) => filter.not);
    if (wanted.length === 0) throw new TypeError('a query needs a component, such as Monster, before any not(…)');
    const [all, none] = [wanted, unwanted].map((list) => list.map(this.sourceOf));
    const key = [wanted, unwanted].map((list) => list.map(keyOf).join('\n')).join('\t');

    const changed = this.world.lifeChanges;
    if (changed.size > 0)
      for (const entity of changed.drain()) for (const query of this.byKey.values()) query.consider(entity);
    if (this.byKey.size > MAX_QUERIES) this.forget();
    const query = this.byKey.get(key) ?? new Query(this.world, all, none);
    this.byKey.set(key, query);
    return query;
  }
}

/** A script may name its component like a built-in one. */
const keyOf = ({ fields, name }: Component): string => (fields ? `own ${name}` : name);

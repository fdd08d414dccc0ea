import { Presence } from '../../../components/player.ts';
import { OPEN_WORLD } from '../../../components/position.ts';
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

/** Queries are found in a tree, by one filter after another, which allocates nothing. */
interface Node {
  readonly with: Map<Source, Node>;
  readonly without: Map<Source, Node>;
  query: Query | undefined;
}

const newNode = (): Node => ({ with: new Map(), without: new Map(), query: undefined });
const isNot = (filter: Filter): filter is Exclude<Filter, Component> =>
  typeof filter === 'object' && filter !== null && 'not' in filter;

/**
 * Scripts' queries, kept up to date from `world.lifeChanges`. They are not bitecs's, whose bookkeeping could not be
 * thrown away if the watchdog stopped a script inside it.
 */
export class Queries {
  /** Counts runs of scripts. The world stands still during each. */
  run = 0;
  private readonly world: World;
  private readonly sourceOf: (component: Component) => Source;
  private all: Query[] = [];
  private root = newNode();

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
    const { instance, x, z } = components.Position;
    return {
      found: grid.found as unknown as Rows,
      at: (atX, atZ, max = capacity) => grid.nearest(atX, atZ, OPEN_WORLD, radius, grid.newMark(), Math.max(0, max)),
      of(row, max = capacity) {
        const mark = (grid.marks[row] = grid.newMark());
        return grid.nearest(x[row], z[row], instance[row], radius, mark, Math.max(0, max));
      },
    };
  }

  /** Each is built anew when it is next asked for. */
  forget(): void {
    [this.all, this.root] = [[], newNode()];
  }

  private find(filters: readonly Filter[]): Query {
    if (this.all.length > MAX_QUERIES) this.forget();
    const changed = this.world.lifeChanges;
    if (changed.size > 0) for (const entity of changed.drain()) for (const query of this.all) query.consider(entity);
    let node: Node | undefined = this.root;
    for (let index = 0; node && index < filters.length; index++) {
      const filter = filters[index];
      node = isNot(filter) ? node.without.get(this.sourceOf(filter.not)) : node.with.get(this.sourceOf(filter));
    }
    return node?.query ?? this.create(filters);
  }

  private create(filters: readonly Filter[]): Query {
    // All first, as a component with new fields makes `forget` replace the tree.
    const sources = filters.map((filter) => this.sourceOf(isNot(filter) ? filter.not : filter));
    const [wanted, unwanted] = [false, true].map((side) => sources.filter((_, at) => isNot(filters[at]) === side));
    if (wanted.length === 0) throw new TypeError('a query needs a component, such as Monster, before any not(…)');
    let node = this.root;
    for (const [at, source] of sources.entries()) {
      const branches = isNot(filters[at]) ? node.without : node.with;
      branches.set(source, (node = branches.get(source) ?? newNode()));
    }
    node.query = new Query(this.world, wanted, unwanted);
    this.all.push(node.query);
    return node.query;
  }
}

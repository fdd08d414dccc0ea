import type { Components } from '../../components/index.ts';
import type { KnownEntities } from '../contracts/handoff.ts';
import { EntityLists } from '../ecs/entity-lists.ts';
import { EntitySet } from '../ecs/entity-set.ts';
import { Grid } from '../ecs/grid.ts';
import type { Settings } from '../settings/schema.ts';

/** R-VIEW-2: anything but a player leaves view at this multiple of the radius at which it enters. */
const LEAVING_FACTOR = 1.2;
/** R-VIEW-5 */
const VIEW_LAG_MS = 500;
/** Larger cells would make a search of a player's surroundings read too much that is far away. */
const MAX_CELL_SIZE = 8_000;

interface LayerOptions {
  readonly cellSize: number;
  readonly leavingRadius: number;
  /** How many of them one player sees at most. */
  readonly limit: number;
  /** How many of them one scan adds to a view. The rest follow in the next ticks. */
  readonly arrivalsPerScan: number;
}

/** The visible entities of one kind. Each kind has its own limit, so that a heap of junk hides no monster. */
export class Layer extends Grid {
  readonly options: LayerOptions;
  /** For a player, those of them that it sees. */
  readonly seen: EntityLists;
  /** By player: a token bucket, which paces the changes to a full view. */
  readonly swapsFullAt: Float64Array;
  /** The last game time at which some view may have lacked one of them that was within the radius. */
  leftOutAt = Number.NEGATIVE_INFINITY;

  constructor(position: Components['Position'], options: LayerOptions) {
    super(position, options.cellSize);
    this.options = options;
    this.seen = new EntityLists(position.x.length);
    this.swapsFullAt = new Float64Array(position.x.length);
  }

  /** Whether every view has lately held all of them that were within the radius. */
  isWhollySeen(now: number): boolean {
    return now - this.leftOutAt > VIEW_LAG_MS;
  }

  hasRoom(player: number): boolean {
    return this.seen.length[player] < this.options.limit;
  }
}

/** Who sees what. Other systems queue changes here, and the visibility system carries them out in the same tick. */
export class AreaOfInterest {
  readonly radius: number;
  /** Players in game. */
  readonly players: Layer;
  /** Monsters and NPCs. */
  readonly nonPlayers: Layer;
  readonly groundItems: Layer;
  /** All three. */
  readonly layers: readonly Layer[];
  /** For any entity, the players who see it. */
  readonly watchers: EntityLists;

  readonly toShow: number[] = [];
  readonly toHide: number[] = [];
  /** Entities that teleported, and cannot wait for the next scan. */
  readonly toRescan: number[] = [];
  readonly toEnter: number[] = [];
  /** Players who must be told of all doors, and instances in which one has opened or closed. */
  readonly toShowDoors = new Set<number>();
  readonly withMovedDoors = new Set<number>();
  /** Monsters that have set out after a player, who must see them however full its view is. */
  readonly hunters: number[] = [];
  /** Players whose views are still arriving. */
  readonly filling: EntitySet;
  /** Players whose clients have missed something, and what those still know. */
  readonly toRebuild = new Map<number, KnownEntities>();
  /** Players in game whose new clients are still loading the map. */
  readonly reloading = new Set<number>();

  /** The last player round whom monsters outside its full view were woken. */
  readonly lastWaking = { player: 0, tick: 0 };
  readonly scanOrder: Float64Array;
  /** By player: its place in a round of scans, and the tick of its last. */
  readonly scanTurn: Uint8Array;
  readonly scannedAt: Float64Array;

  constructor(position: Components['Position'], settings: Settings) {
    const capacity = position.x.length;
    const radius = settings['world.view_radius'];
    const cellSize = Math.min(radius, MAX_CELL_SIZE);
    const others = { cellSize, leavingRadius: radius * LEAVING_FACTOR, arrivalsPerScan: 200 };
    this.radius = radius;
    this.players = new Layer(position, {
      cellSize,
      leavingRadius: radius,
      limit: settings['world.players_in_view'],
      // A player's packets are several times the size of a monster's.
      arrivalsPerScan: 50,
    });
    this.nonPlayers = new Layer(position, {
      ...others,
      cellSize: cellSize / 2,
      limit: settings['world.monsters_in_view'],
    });
    this.groundItems = new Layer(position, { ...others, limit: settings['world.items_in_view'] });
    this.layers = [this.nonPlayers, this.groundItems, this.players];
    this.filling = new EntitySet(capacity);
    this.watchers = new EntityLists(capacity);
    this.scanOrder = new Float64Array(capacity);
    this.scanTurn = new Uint8Array(capacity);
    this.scannedAt = new Float64Array(capacity);
  }

  /** Takes it out of every view in this tick. Hiding comes before showing, so one that was about to appear must not. */
  withdraw(entity: number): void {
    this.toHide.push(entity);
    const waiting = this.toShow.indexOf(entity);
    if (waiting >= 0) this.toShow.splice(waiting, 1);
  }

  /** All that the player sees. */
  viewOf(player: number): number[] {
    return this.layers.flatMap(({ seen }) => seen.of(player));
  }
}

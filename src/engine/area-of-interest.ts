import type { Components } from '../../components/index.ts';
import type { KnownEntities } from '../contracts/handoff.ts';
import { EntityLists } from '../ecs/entity-lists.ts';
import { Grid } from '../ecs/grid.ts';

/** Who sees what. Other systems queue changes here, and the visibility system carries them out in the same tick. */
export class AreaOfInterest {
  readonly radius: number;
  /** Players in game. */
  readonly players: Grid;
  /** The monsters, NPCs and ground items that can be seen. */
  readonly nonPlayers: Grid;
  /** For any entity, the players who see it. Players see each other mutually, so a player's are also those it sees. */
  readonly watchers: EntityLists;
  /** For a player, the non-players that it sees. */
  readonly nonPlayersSeen: EntityLists;

  readonly toShow: number[] = [];
  readonly toHide: number[] = [];
  /** Entities that teleported, and cannot wait for the next scan. */
  readonly toRescan: number[] = [];
  readonly toEnter: number[] = [];
  /** Players whose clients have missed something, and what those still know. */
  readonly toRebuild = new Map<number, KnownEntities>();
  /** Players in game whose new clients are still loading the map. */
  readonly reloading = new Set<number>();

  /** A scan stamps what is already in view with its own number, so that newcomers can be found without a set. */
  readonly stamps: Int32Array;
  readonly scanOrder: Float64Array;
  /** By player: its place in a round of scans, and the tick of its last. */
  readonly scanTurn: Uint8Array;
  readonly scannedAt: Float64Array;
  private lastStamp = 0;

  constructor(position: Components['Position'], radius: number) {
    const capacity = position.x.length;
    this.radius = radius;
    this.players = new Grid(position, radius);
    this.nonPlayers = new Grid(position, radius / 2);
    this.watchers = new EntityLists(capacity);
    this.nonPlayersSeen = new EntityLists(capacity);
    this.scanOrder = new Float64Array(capacity);
    this.scanTurn = new Uint8Array(capacity);
    this.scannedAt = new Float64Array(capacity);
    this.stamps = new Int32Array(capacity);
  }

  /** Takes it out of every view in this tick. Hiding comes before showing, so one that was about to appear must not. */
  withdraw(entity: number): void {
    this.toHide.push(entity);
    const waiting = this.toShow.indexOf(entity);
    if (waiting >= 0) this.toShow.splice(waiting, 1);
  }

  newStamp(): number {
    if (this.lastStamp === 2 ** 30) {
      this.stamps.fill(0);
      this.lastStamp = 0;
    }
    return ++this.lastStamp;
  }
}

import { BusyError } from '../../base/errors.ts';
import {
  type AskInspector,
  type InspectorQueries,
  MAP_WORDS,
  MAX_PLAYER_ROWS,
  MAX_SUSPECTS,
  MapMark,
  type MapPage,
  type PlayerRow,
  type Suspect,
} from '../../contracts/inspector.ts';
import { isAlive, isMonster, isNpc, isPlayer } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Scripts } from '../../scripting/scripts.ts';
import { detailsOf } from './entity-details.ts';
import { instanceNumbered, layoutOf } from './map-layout.ts';

/** Small enough that making and sending a page takes a fraction of a millisecond. */
const ENTITIES_PER_PAGE = 4_096;
const MAX_WAITING = 100;

/** Answers the console's questions about a world, one in each tick. */
export class Inspector {
  private readonly world: World;
  private readonly queries: InspectorQueries;
  private readonly waiting: (() => void)[] = [];

  constructor(world: World, scripts: Scripts) {
    this.world = world;
    this.queries = {
      map: ({ from, instance = 0 }) => this.mapPage(from, instanceNumbered(world, instance)),
      layout: ({ instance }) => layoutOf(world, instance),
      entity({ id }) {
        const entity = world.entityById.get(id);
        return entity === undefined ? undefined : detailsOf(world, scripts, entity);
      },
      players: ({ search }) => ({
        online: world.names.size,
        rows: world.names.search(search, MAX_PLAYER_ROWS).map((player) => this.rowOf(player)),
      }),
      suspects: () => this.suspects(),
      overview: () => ({ rates: { ...world.rates }, entities: world.entityById.size, ...scripts.overview() }),
    };
  }

  readonly ask: AskInspector = (name, request) =>
    new Promise((resolve, reject) => {
      if (this.waiting.length >= MAX_WAITING)
        return reject(new BusyError('too many questions are waiting for the world'));
      const query = this.queries[name] as (asked: typeof request) => ReturnType<InspectorQueries[typeof name]>;
      this.waiting.push(() => {
        // A query only reads, so its failure must not fail the tick.
        try {
          resolve(query(request));
        } catch (error) {
          reject(error as Error);
        }
      });
    });

  afterTick(): void {
    this.waiting.shift()?.();
  }

  private suspects(): Suspect[] {
    const { entityById, violations } = this.world;
    return [...violations]
      .sort(([, a], [, b]) => b.corrected + b.refused - a.corrected - a.refused)
      .slice(0, MAX_SUSPECTS)
      .map(([id, own]) => ({ id, ...own, isOnline: entityById.has(id) }));
  }

  private mapPage(from: number, instance: number | undefined): MapPage {
    const { components, entityById, retired, spareEntities, aoi } = this.world;
    const { Identity, Position } = components;
    const pastLast = 1 + entityById.size + retired.length + spareEntities.length;
    const end = Math.min(pastLast, from + ENTITIES_PER_PAGE);
    const words = new Int32Array(Math.max(0, end - from) * MAP_WORDS);
    const floats = new Float32Array(words.buffer);
    let at = 0;
    for (let entity = from; entity < end; entity++) {
      if (Position.instance[entity] !== instance) continue;
      if (!aoi.nonPlayers.has(entity) && !aoi.players.has(entity) && !aoi.groundItems.has(entity)) continue;
      words[at] = Identity.id[entity];
      floats[at + 1] = Position.x[entity];
      floats[at + 2] = Position.z[entity];
      words[at + 3] = this.markOf(entity);
      at += MAP_WORDS;
    }
    return { words: words.subarray(0, at), next: end < pastLast ? end : 0 };
  }

  private markOf(entity: number): number {
    const { world } = this;
    const { Monster } = world.components;
    if (isPlayer(world, entity)) return isAlive(world, entity) ? MapMark.player : MapMark.deadPlayer;
    if (!isMonster(world, entity)) return isNpc(world, entity) ? MapMark.npc : MapMark.drop;
    if (!isAlive(world, entity)) return MapMark.corpse;
    if (Monster.threat[entity]) return MapMark.fightingMonster;
    return Monster.attackable[entity] ? MapMark.monster : MapMark.ambient;
  }

  private rowOf(player: number): PlayerRow {
    const { Chatter, Player, Position, Stats, Vitals } = this.world.components;
    const { gmLevel, profile } = Player.admission[player];
    return {
      id: profile.id,
      name: profile.name,
      account: profile.account,
      gmLevel,
      level: Stats.level[player],
      hp: Vitals.hp[player],
      maxHp: Stats.maxHp[player],
      x: Position.x[player],
      z: Position.z[player],
      mutedMs: Math.max(0, Chatter.mutedUntil[player] - this.world.now),
    };
  }
}

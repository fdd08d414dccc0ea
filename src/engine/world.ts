import { createWorld as createEcsWorld, query } from 'bitecs';
import type { ComponentName } from '../../components/index.ts';
import { COMPONENTS, type Components } from '../../components/index.ts';
import type { InstanceTemplate } from '../../components/instance.ts';
import type { MonsterTemplate } from '../../components/monster.ts';
import { Random } from '../base/random.ts';
import { type LimitHits, noLimitHits } from '../contracts/limits.ts';
import type { Rates } from '../contracts/orders.ts';
import type { SavedState } from '../contracts/realm.ts';
import { EntitySet } from '../ecs/entity-set.ts';
import { EventBus } from '../ecs/event-bus.ts';
import { Membership } from '../ecs/membership.ts';
import { ComponentRegistry } from '../ecs/registry.ts';
import type { Area } from '../settings/areas.ts';
import { ratesOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { Doors } from '../terrain/doors.ts';
import { Obstacles } from '../terrain/obstacles.ts';
import { Pathfinder } from '../terrain/pathfinder.ts';
import { AreaOfInterest } from './area-of-interest.ts';
import type { Command, Report } from './commands.ts';
import { EventQueue } from './events.ts';
import { Names } from './names.ts';
import { QuestBook } from './quest-book.ts';
import { countPlaced } from './spawn-counts.ts';
import type { WorldEvent } from './world-events.ts';

/** Each counts twice in a world's capacity, as one that is replaced keeps its entity for that tick. */
export const MAX_DEFINED_NPCS = 500;

/** A reload may add a tenth to the tables' monsters and NPCs, or this many. */
const MIN_SPARE_ROOM = 2_000;

/** R-PATH-4. About half a millisecond's work. */
const SEARCHED_TILES_PER_TICK = 30_000;

/** How often a character's position was corrected, or its request refused. */
export interface Violations {
  readonly name: string;
  readonly account: string;
  corrected: number;
  refused: number;
}

/** A bitecs world, and everything else that a tick reads and writes. Several can live in one process. */
export interface World {
  content: Content;
  /** After a reload: the work of bringing entities into line with the new tables, a share in each tick. */
  catchingUp: Iterator<number> | undefined;
  /** How many monsters and NPCs of the tables it has entities for. */
  readonly tableRoom: number;
  readonly settings: Settings;
  readonly components: Components;
  readonly registry: ComponentRegistry;
  /** Which entities have each component. */
  readonly holders: Readonly<Record<ComponentName, Membership>>;
  /** Entity ids are below this. */
  readonly capacity: number;
  /** Makes the ids of items created here unique for good. */
  readonly epoch: number;
  /** In a cluster, the part of the map that it simulates. */
  readonly area: Area | undefined;
  readonly tickMs: number;
  tick: number;
  /** Game time in milliseconds: `tick` × `tickMs`. */
  now: number;
  /** What the wall clock read when `now` was 0, as the zone last told the world. */
  unixMsAtZero: number;
  readonly random: Random;
  readonly rates: Rates;

  /** Applied in order by the next tick. */
  readonly commands: Command[];
  readonly events: EventQueue;
  readonly reports: Report[];
  readonly bus: EventBus<WorldEvent>;
  /** What `defineMonster` has added, by name. */
  readonly definedMonsters: Map<string, MonsterTemplate>;
  /** Likewise for `defineInstance`. */
  readonly instanceTemplates: Map<string, InstanceTemplate>;
  /** Those of the open world. Undefined while it has no terrain and no doors. */
  obstacles: Obstacles | undefined;
  readonly pathfinder: Pathfinder;
  questBook: QuestBook;
  /** What scripts have saved for the whole zone, each as JSON, and the keys that the next checkpoint must take. */
  readonly savedStates: Map<string, string>;
  readonly unsavedStates: Set<string>;
  /** Entities that have come, died or gone since scripts' queries last looked. */
  readonly lifeChanges: EntitySet;
  /** Entities whose last tick this is. They are emptied when the next one begins, so this tick's events can name them. */
  readonly retired: number[];
  /** Entities with no components, for `spawn` to use again. */
  readonly spareEntities: number[];

  /** By the ids of R-WORLD-3. */
  readonly entityById: Map<number, number>;
  readonly names: Names;
  readonly aoi: AreaOfInterest;
  /** For operators only: no rule reads these two. Violations are by character id, so that they outlast a logout. */
  readonly violations: Map<number, Violations>;
  readonly limitHits: LimitHits;

  readonly counts: {
    groundItems: number;
    summons: number;
    /** Monster ids given out so far. */
    monsterIds: number;
    instancesMade: number;
    npcsMade: number;
    groundItemsMade: number;
    groundItemsLost: number;
    itemsMade: number;
    liveIds: number;
    lootTurns: number;
    telegraphsMade: number;
    hits: number;
    kills: number;
  };
}

export interface WorldOptions {
  readonly content: Content;
  readonly settings: Settings;
  readonly epoch: number;
  readonly area?: Area;
  readonly firstTick?: number;
  readonly unixMsAtZero?: number;
  readonly savedStates?: readonly SavedState[];
}

/** An empty world, with room for all that the tables and limits allow. */
export function createWorld(options: WorldOptions): World {
  const { content, settings, epoch, area, firstTick = 0, unixMsAtZero = 0 } = options;
  // Players and instances count twice, because one who leaves keeps its entity for the tick in which another takes its place.
  const visitors =
    2 * (settings['limits.players'] + settings['limits.instances']) +
    settings['limits.ground_items'] +
    settings['limits.summons'];
  const placed = countPlaced({ content, settings, area }) + content.npcs.length;
  const tableRoom = placed + Math.max(MIN_SPARE_ROOM, Math.ceil(placed / 10));
  const capacity = 1 + tableRoom + MAX_DEFINED_NPCS * 2 + visitors;
  const tickMs = settings['world.tick_ms'];
  const registry = new ComponentRegistry(COMPONENTS, { capacity, tickMs, firstTick });
  const components = registry.stores;
  const aoi = new AreaOfInterest(components.Position, settings);

  const world: World = createEcsWorld<World>({
    content,
    catchingUp: undefined,
    tableRoom,
    settings,
    components,
    registry,
    // Filled in below, once there is a bitecs world to register with.
    holders: {} as World['holders'],
    capacity,
    epoch,
    area,
    tickMs,
    tick: firstTick,
    now: firstTick * tickMs,
    unixMsAtZero,
    random: new Random(settings['world.seed']),
    rates: ratesOf(settings),
    commands: [],
    events: new EventQueue(aoi.watchers, (entity) => world.holders.Connection.has(entity)),
    reports: [],
    bus: new EventBus(),
    definedMonsters: new Map(),
    instanceTemplates: new Map(),
    obstacles: content.map && new Obstacles(content.map.terrain, new Doors(content.map.doors)),
    pathfinder: new Pathfinder(SEARCHED_TILES_PER_TICK),
    questBook: new QuestBook(content.quests.values()),
    savedStates: new Map(options.savedStates),
    unsavedStates: new Set(),
    lifeChanges: new EntitySet(capacity),
    retired: [],
    spareEntities: [],
    entityById: new Map(),
    names: new Names(),
    aoi,
    violations: new Map(),
    limitHits: noLimitHits(),
    counts: {
      groundItems: 0,
      summons: 0,
      monsterIds: 0,
      instancesMade: 0,
      npcsMade: 0,
      groundItemsMade: 0,
      groundItemsLost: 0,
      itemsMade: 0,
      liveIds: 0,
      lootTurns: 0,
      telegraphsMade: 0,
      hits: 0,
      kills: 0,
    },
  });
  const holders = Object.entries(components).map(([name, store]) => [name, new Membership(world, store)]);
  Object.assign(world, { holders: Object.fromEntries(holders) });
  // A query's first call scans the world, so make it while the world is empty.
  for (const store of [components.Player, components.Npc, components.Linkdead, components.Handoff])
    query(world, [store]);
  return world;
}

import { createWorld as createEcsWorld, query } from 'bitecs';
import { COMPONENTS, type Components } from '../../components/index.ts';
import type { MonsterTemplate, ThreatEntry } from '../../components/monster.ts';
import { ComponentRegistry } from '../ecs/registry.ts';
import type { Carried } from '../messages/crossing.ts';
import type { Dealing } from '../messages/ledger.ts';
import { type LimitHits, noLimitHits } from '../messages/limits.ts';
import type { Rates } from '../messages/orders.ts';
import type { Area } from '../settings/areas.ts';
import { ratesOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content, Point } from '../tables/content.ts';
import type { Command, Echo, Report } from './commands.ts';
import { EntitySet } from './entity-set.ts';
import { EventQueue } from './events.ts';
import type { Happening } from './happenings.ts';
import { Names } from './names.ts';
import { Random } from './random.ts';
import { countPlaced } from './spawn-counts.ts';
import { Timer } from './timers.ts';
import { Views } from './views.ts';

export interface Death {
  readonly victim: number;
  /** `NOBODY` when a GM did it. */
  readonly killer: number;
  /** The handle that the victim had in life. */
  readonly handle: number;
  /** Who had hurt it, if it is a monster. */
  readonly threat: readonly ThreatEntry[] | undefined;
}

/** A strike on an area, which players have been warned of. */
export interface Telegraph {
  /** A handle. */
  readonly caster: number;
  readonly at: Point;
  readonly radius: number;
  /** Strikes the area, on the account of the script that asked for it. */
  readonly land: () => void;
  readonly landsAt: number;
}

/** A player on its way to another zone. */
export interface Crossing {
  /** Absent for one who is walking. */
  to?: Point;
  resurrects?: boolean;
  /** Once it has left. */
  carried?: Carried;
}

/** A player whose connection has gone in a fight. Both are game times. */
export interface Linkdead {
  readonly since: number;
  lastInFightAt: number;
}

/** How often a character has been put right. */
export interface Slips {
  readonly name: string;
  readonly account: string;
  corrected: number;
  refused: number;
}

const TIMER_NAMES = ['think', 'corpse', 'respawn', 'expiry', 'boost', 'regeneration', 'positionSave'] as const;

/** A bitecs world, and everything else that a tick reads and writes. Several can live in one process. */
export interface World {
  readonly content: Content;
  readonly settings: Settings;
  readonly components: Components;
  readonly registry: ComponentRegistry;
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
  readonly random: Random;
  readonly rates: Rates;

  /** Applied in order by the next tick. */
  readonly commands: Command[];
  readonly events: EventQueue;
  readonly reports: Report[];
  /** This tick's deaths, in order. */
  readonly deaths: Death[];
  readonly happenings: Happening[];
  /** This tick's changes to gold and items, in order. */
  readonly dealings: Dealing[];
  /** Monsters made in this tick, whose behaviours are yet to be found. */
  readonly newMonsters: number[];
  readonly woken: EntitySet;
  telegraphs: Telegraph[];
  /** What `defineMonster` has added, by name. */
  readonly definedMonsters: Map<string, MonsterTemplate>;
  /** Entities whose last tick this is. They are emptied when the next one begins, so this tick's events can name them. */
  readonly retired: number[];
  /** Entities with no components, for `spawn` to use again. */
  readonly spareEntities: number[];

  /** By the ids of R-WORLD-3. */
  readonly entityById: Map<number, number>;
  readonly names: Names;
  readonly views: Views;
  readonly timers: Readonly<Record<(typeof TIMER_NAMES)[number], Timer>>;
  readonly movers: EntitySet;
  readonly attackers: EntitySet;
  readonly partyMembers: EntitySet;
  readonly traders: EntitySet;
  readonly crossings: Map<number, Crossing>;
  readonly linkdead: Map<number, Linkdead>;
  /** Players whose latest move their onlookers have yet to be told of. */
  readonly unannouncedMoves: Map<number, Echo | undefined>;
  /** Players for the next checkpoint. */
  readonly unsaved: EntitySet;
  /** For operators only: no rule reads these two. Slips are by character id, so that they outlast a logout. */
  readonly slips: Map<number, Slips>;
  readonly limitHits: LimitHits;

  readonly counts: {
    groundItems: number;
    summons: number;
    /** Monster ids given out so far. */
    monsterIds: number;
    pilesMade: number;
    pilesLost: number;
    itemsMade: number;
    liveIds: number;
    lootTurns: number;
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
}

/** An empty world, with room for all that the tables and limits allow. */
export function createWorld({ content, settings, epoch, area, firstTick = 0 }: WorldOptions): World {
  // Players count twice, because one who leaves keeps its entity for the tick in which another takes its place.
  const visitors = 2 * settings['limits.players'] + settings['limits.ground_items'] + settings['limits.summons'];
  const capacity = 1 + countPlaced({ content, settings, area }) + content.npcs.length + visitors;
  const tickMs = settings['world.tick_ms'];
  const registry = new ComponentRegistry(COMPONENTS, capacity);
  const components = registry.stores;
  const views = new Views(components.Position, settings['world.view_radius']);
  const timers = Object.fromEntries(TIMER_NAMES.map((name) => [name, new Timer(capacity, tickMs, firstTick)]));

  const world = createEcsWorld<World>({
    content,
    settings,
    components,
    registry,
    capacity,
    epoch,
    area,
    tickMs,
    tick: firstTick,
    now: firstTick * tickMs,
    random: new Random(settings['world.seed']),
    rates: ratesOf(settings),
    commands: [],
    events: new EventQueue(views.watchers, components.Identity),
    reports: [],
    deaths: [],
    happenings: [],
    dealings: [],
    newMonsters: [],
    woken: new EntitySet(capacity),
    telegraphs: [],
    definedMonsters: new Map(),
    retired: [],
    spareEntities: [],
    entityById: new Map(),
    names: new Names(),
    views,
    timers: timers as World['timers'],
    movers: new EntitySet(capacity),
    attackers: new EntitySet(capacity),
    partyMembers: new EntitySet(capacity),
    traders: new EntitySet(capacity),
    crossings: new Map(),
    linkdead: new Map(),
    unannouncedMoves: new Map(),
    unsaved: new EntitySet(capacity),
    slips: new Map(),
    limitHits: noLimitHits(),
    counts: {
      groundItems: 0,
      summons: 0,
      monsterIds: 0,
      pilesMade: 0,
      pilesLost: 0,
      itemsMade: 0,
      liveIds: 0,
      lootTurns: 0,
      hits: 0,
      kills: 0,
    },
  });
  // A query's first call scans the world, so make it while the world is empty.
  query(world, [components.Player]);
  return world;
}

// The console's read-only queries to a zone.
import type { Spot } from '../base/shape.ts';
import type { Door } from '../terrain/doors.ts';
import type { GatewayTotals } from './gateway.ts';
import type { Rates } from './orders.ts';
import type { LoadFailure, ScriptFault, ScriptProblem } from './scripts.ts';

/** A map page is this many 32-bit words for each entity: its id, X and Z as floats, and its `MapMark`. */
export const MAP_WORDS = 4;

export const MAX_PLAYER_ROWS = 100;
export const MAX_INSTANCE_ROWS = 100;
export const MAX_SUSPECTS = 50;

export const MapMark = {
  player: 1,
  deadPlayer: 2,
  monster: 3,
  fightingMonster: 4,
  corpse: 5,
  ambient: 6,
  npc: 7,
  drop: 8,
} as const;

export interface MapPage {
  readonly words: Int32Array;
  /** Where the next page begins, or 0 after the last. */
  readonly next: number;
}

export interface InstanceRow {
  /** From 1. Wherever a query has an instance's number, 0 is the open world. */
  readonly number: number;
  readonly name: string;
  readonly players: number;
  /** The first few. */
  readonly playerNames: readonly string[];
  /** Those alive. */
  readonly monsters: number;
  /** In a cluster. */
  readonly zone?: string;
}

/** What the map shows besides entities and terrain. */
export interface MapLayout {
  /** As they stand now, in the instance that was asked about. */
  readonly doors: readonly Door[];
  readonly instanceCount: number;
  /** The first few, which include the one that was asked about unless it has ended. */
  readonly instances: readonly InstanceRow[];
}

export interface PlayerRow {
  readonly id: number;
  readonly name: string;
  readonly account: string;
  readonly gmLevel: number;
  readonly level: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly x: number;
  readonly z: number;
  readonly mutedMs: number;
  /** In a cluster. */
  readonly zone?: string;
}

/** How many of a character's requests were corrected or refused since the shard started. */
export interface Suspect {
  readonly id: number;
  readonly name: string;
  readonly account: string;
  /** Reported positions that the character could not have reached. */
  readonly corrected: number;
  /** Requests that the rules do not allow. */
  readonly refused: number;
  readonly isOnline: boolean;
}

export interface ScriptState {
  /** A list or a map is shown as text. */
  readonly state: Readonly<Record<string, number | boolean | string>>;
  /** The time until each running timer fires, by name. */
  readonly timersMs: Readonly<Record<string, number>>;
}

export interface BehaviourDetails extends ScriptState {
  readonly name: string;
  readonly params: object;
  /** From 1; 0 outside a fight, or with no phases. */
  readonly phase: number;
}

export interface EntityDetails {
  readonly id: number;
  readonly name: string;
  readonly kind: 'player' | 'monster' | 'npc' | 'drop';
  readonly instance: number;
  /** If it is moving: where its straight leg ends, and where its path does. */
  readonly move?: { readonly to: Spot; readonly goal: Spot };
  /** Field values by component, built in or scripted. `Inventory` lists its slots as fields. */
  readonly components: Readonly<Record<string, Readonly<Record<string, number | string | boolean>>>>;
  readonly threats: readonly { readonly id: number; readonly name: string; readonly threat: number }[];
  readonly behaviours: readonly BehaviourDetails[];
}

export interface ScriptRow {
  readonly name: string;
  readonly kind: 'behaviour' | 'system' | 'command' | 'NPC' | 'resource';
  /** Empty for a resource, which many files may define. */
  readonly file: string;
  /** The script's key in `TickFigures.sections`. */
  readonly section: string;
  readonly isOff: boolean;
  /** Both 0 but for a behaviour. */
  readonly monsters: number;
  readonly awake: number;
  readonly lastProblem?: ScriptProblem;
  /** Of a system or a resource, in each zone that has it. */
  readonly states: readonly (ScriptState & { readonly zone?: string })[];
}

export interface Overview {
  readonly rates: Rates;
  readonly entities: number;
  readonly scripts: readonly ScriptRow[];
  /** One entry for each distinct cause. */
  readonly brokenFiles: readonly LoadFailure[];
  readonly faults: readonly ScriptFault[];
}

export interface InspectorQueries {
  map(request: { from: number; instance?: number }): MapPage;
  layout(request: { instance: number }): MapLayout;
  entity(request: { id: number }): EntityDetails | undefined;
  /** The first few players whose names contain `search`, ignoring case. */
  players(request: { search: string }): { readonly online: number; readonly rows: readonly PlayerRow[] };
  /** The characters with the most violations. */
  suspects(request: object): readonly Suspect[];
  overview(request: object): Overview;
}

/** A zone answers one query a tick, so that consoles cannot slow it down. Rejects when too many are waiting. */
export type AskInspector = <Name extends keyof InspectorQueries>(
  name: Name,
  request: Parameters<InspectorQueries[Name]>[0],
) => Promise<ReturnType<InspectorQueries[Name]>>;

/** What one tick cost, and the shard's totals after it. */
export interface TickFigures extends GatewayTotals {
  readonly totalMs: number;
  readonly sections: ReadonlyMap<string, number>;
  readonly work: ReadonlyMap<string, number>;
  /** Each gateway process's work time for a tick. */
  readonly gatewaysMs: readonly number[];
  readonly players: number;
}

export interface BusyPlace {
  readonly x: number;
  readonly z: number;
  /** Players within view of this place. */
  readonly players: number;
  readonly monsters: number;
  /** Events at this place, counted once for each player who received them. */
  readonly news: number;
}

/** Diagnostics for a tick that was over budget. */
export interface SlowTick {
  /** In a cluster. */
  readonly zone?: string;
  readonly tick: number;
  /** Unix milliseconds. */
  readonly at: number;
  readonly tickMs: number;
  /** CPU time of the whole process. If it is far below `tickMs`, the host was not running the process. */
  readonly cpuMs: number;
  /** Garbage collection time, which is also included in the times of the systems that it interrupted. */
  readonly gcMs: number;
  readonly players: number;
  /** Systems and scripts, slowest first. */
  readonly systems: readonly { readonly name: string; readonly ms: number; readonly work: number }[];
  readonly busiest?: BusyPlace;
}

export interface SlowTicks {
  /** Since the start. */
  readonly count: number;
  /** Newest first. */
  readonly latest: readonly SlowTick[];
  readonly slowest?: SlowTick;
}

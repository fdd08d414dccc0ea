// What the processes of a cluster ask of each other. A player's connection is known by its gateway and a `key`.

import type { Point } from '../tables/content.ts';
import type { Batch, Closing } from './batch.ts';
import type { CharacterProfile } from './characters.ts';
import type { CameraJob, CameraOutput } from './clips.ts';
import type { GatewayMessage, GatewayTotals } from './gateway.ts';
import type { KnownEntities } from './handoff.ts';
import type { InspectorQueries, SlowTicks, TickFigures } from './inspector.ts';
import type { LimitHits } from './limits.ts';
import type { Order, OrderOutcome } from './orders.ts';
import type {
  Checkpoint,
  CheckpointAnswer,
  LobbyRequests,
  Principal,
  Resumption,
  Route,
  SavedState,
  ZoneRequests,
} from './realm.ts';
import type { Refusal, Sharing } from './social.ts';
import type { Admission } from './zone.ts';

/** Where a player's connection is. The seat in its route is that gateway's. */
export interface ConnectionRef {
  readonly gateway: string;
  /** Never used again by that gateway. */
  readonly key: number;
  readonly route: Route;
  readonly address: string;
}

/** A player in the world, as its gateway knows it. */
export interface Connected {
  readonly id: number;
  /** In another data folder, the same id is someone else's. */
  readonly principal: Principal;
  readonly connectionRef: ConnectionRef;
}

/** A character for which a zone still has to save. */
export interface Holding {
  readonly profile: CharacterProfile;
  readonly epoch: number;
  readonly connectionRef: ConnectionRef;
  /** The number of the checkpoint with its last save, if that has been sent and not answered. */
  readonly releasedIn?: number;
  readonly mutedMs: number;
  /** Present once it has been in game. */
  readonly refuses?: readonly Refusal[];
  readonly party?: {
    readonly id: number;
    readonly members: readonly { readonly id: number }[];
    readonly sharing: Sharing;
  };
}

/** A gateway's answer to `attach`. */
export interface Attachment {
  /** To be named in the batch that opens the seat. */
  readonly token: number;
  /** Present if the client's view has to be rebuilt. */
  readonly known?: KnownEntities;
}

/** One gateway's share of a tick, by its own seat numbers. Closings are sent as calls, as they must arrive. */
export interface SharedBatch extends Omit<Batch, 'closings'> {
  /** `KNOWN_CHANGE_FIELDS` numbers each. */
  readonly knownChanges: Int32Array;
  /** The seats whose packets count from this batch on, each with the token that its gateway gave. */
  readonly openings: readonly (readonly [key: number, token: number])[];
}

export interface ProcessFigures {
  readonly limitHits: LimitHits;
  readonly rssMb: number;
}

export type ZoneTick = Pick<TickFigures, 'totalMs' | 'sections' | 'work'>;

export interface InspectorRequest {
  readonly name: keyof InspectorQueries;
  readonly request: unknown;
}

/** What a zone's world is built from. */
export interface ZoneGrant {
  readonly epoch: number;
  readonly savedStates: readonly SavedState[];
}

export interface RealmCalls {
  /** From a process that has taken the zone's lease. */
  claimZone(request: { name: string }): ZoneGrant | undefined;
  /** Once the world is built, and again for each new realm. Returns false if the zone is not this process's any more. */
  zoneHello(request: { name: string; holdings: readonly Holding[] }): boolean;
  /** `lastBatches` has, for each character in a handoff, the serial of its last batch from this zone. */
  checkpoint(request: { checkpoint: Checkpoint; lastBatches: ReadonlyMap<number, number> }): CheckpointAnswer;
  /** The reply comes as an order. */
  playerCommand(request: Parameters<ZoneRequests['playerCommand']>[0]): void;
  social(request: Parameters<ZoneRequests['social']>[0]): void;
  /** After a yes the player must leave the zone, as the realm then holds its orders for the next zone. */
  mayHandOff(request: { playerId: number; to: Point }): boolean;
  /** The zone has stopped waiting for the answer to `mayHandOff`, and keeps the player. */
  turnedBack(request: { playerId: number }): void;
  announced(request: { text: string }): void;
  /** Returns whether more is wanted. */
  cameraOutput(request: CameraOutput): boolean;
  /** Sent only by a zone that ticks. An answer confirms that the zone is still this process's. */
  zoneFigures(
    request: ProcessFigures & { ticks: readonly ZoneTick[]; players: number; queued: number; instances: number },
  ): void;
  /** Everything is saved. */
  zoneLeaving(request: object): void;

  /** `site` is the address of its web pages. */
  gatewayHello(request: { site: string; players: readonly Connected[] }): void;
  redeem(request: {
    name: string;
    key: number;
    resumes?: Resumption;
    connectionRef: ConnectionRef;
  }): ReturnType<LobbyRequests['redeemTicket']>;
  /** Of a connection that is between zones. Otherwise its zone is told. */
  hungUp(request: { key: number }): void;
  /** A method of the realm's `LobbyRequests`, `WebRequests` or `ClipRequests`, or of a `Watch`. */
  ask(request: { service: 'lobby' | 'web' | 'clips' | 'watch'; method: string; request: unknown }): unknown;
  askInspector(request: InspectorRequest): unknown;
  gatewayFigures(request: ProcessFigures & { totals: GatewayTotals; busyMs: readonly number[] }): void;
  gatewayLeaving(request: object): void;
}

/** What the realm says to a process that it does not know, or has given up. */
interface Member {
  stranger(request: object): void;
}

export interface ZoneCalls extends Member {
  admit(request: Attachment & { admission: Admission; connectionRef: ConnectionRef }): void;
  evict(request: { id: number; reason: string; staysInFight: boolean }): void;
  drop(request: { id: number }): void;
  /** Returns false, and changes nothing, unless the character is in combat or its client is reconnecting. */
  takeOver(request: Attachment & { id: number; connectionRef: ConnectionRef; reason: string }): boolean;
  order(request: Order): OrderOutcome;
  /** Reads its own folders. Returns the terms that it would then have, or why it cannot take them on. */
  prepareReload(request: object): { terms: Readonly<Record<string, string>> } | { refusal: string };
  commitReload(request: { reloadedAt: number }): void;
  hasRoom(request: object): boolean;
  locate(request: { id: number }): Point | undefined;
  askInspector(request: InspectorRequest): unknown;
  slowTicks(request: object): SlowTicks;
  startCamera(request: CameraJob): boolean;
  stopCamera(request: { jobId: string }): void;

  /** Players' packets back to back, and for each its key and its size. */
  packets(request: { bytes: Uint8Array; keysAndSizes: readonly number[] }): void;
  hangUp(request: { key: number; isDropped: boolean }): void;
  rebuild(request: { seats: readonly (Required<Attachment> & { key: number })[] }): void;
}

export interface GatewayCalls extends Member {
  /** `after` is the serial of the last zone's last batch for it, in a handoff. Undefined if the connection has gone. */
  attach(request: { key: number; zone: string; after?: number }): Attachment | undefined;
  /** Its zone is down. Returns false if the connection has gone. */
  strand(request: { key: number; text: string }): boolean;
  /** A system message, for a player who is in no zone. */
  say(request: { key: number; lines: readonly string[] }): void;
  /** From a zone, which gets no packet of that player's after the answer. */
  hold(request: { key: number }): void;
  close(request: Omit<Closing, 'seat'> & { key: number }): void;
  told(request: GatewayMessage): void;
}

// Clips: what a camera in a zone saw, kept by the realm as spectator blocks.

export const MIN_CLIP_RADIUS = 100;
/** Under half of what 16 bits reach, so that a followed player can go as far again before the centre must move. */
export const MAX_CLIP_RADIUS = 30_000;
/** Beyond four and a half hours, a block's time loses its milliseconds. */
export const MAX_CLIP_MINUTES = 240;
export const USUAL_CLIP_MINUTES = 10;

export const CLIP_FORMAT = 1;
export const HEADER_FILE = 'clip.json';
/** A `SegmentEntry` on each line, in order. */
export const INDEX_FILE = 'segments.jsonl';

export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** A place in the world is `centre` plus `scale` times a waypoint. */
export interface Frame {
  readonly centre: Spot;
  readonly scale: number;
}

export type Subject =
  ({ readonly kind: 'place' } & Spot) | { readonly kind: 'player'; readonly id: number; readonly name: string };

/** What is kept beside a segment. Times count from the start of the clip. */
export interface SegmentFacts extends Frame {
  readonly kind: 'keyframe' | 'chunk';
  readonly startMs: number;
  readonly endMs: number;
  /** A camera's first keyframe, which the chunks before it do not lead up to. */
  readonly isOpening?: boolean;
  /** By entity, for those that no block names. Each holds until a later segment gives another. */
  readonly names: Readonly<Record<number, string>>;
}

export interface Segment extends SegmentFacts {
  readonly bytes: Uint8Array;
}

export interface SegmentEntry extends SegmentFacts {
  readonly file: string;
}

export const ENDINGS = {
  stopped: 'stopped',
  time: 'its time was up',
  shutdown: 'the shard stopped',
  crash: 'cut short by a crash',
  size: 'it reached the largest size of a clip',
  quota: 'clips.most_mb was reached',
  disk: 'the disk was full, slow or failing',
  fault: 'the camera failed',
  damaged: `its ${HEADER_FILE} cannot be read`,
} as const;

export type Ending = keyof typeof ENDINGS;

export const isPlanned = (ending: Ending): boolean =>
  ending === 'stopped' || ending === 'time' || ending === 'shutdown';

export interface ClipHeader {
  readonly format: number;
  readonly id: number;
  readonly subject: Subject;
  readonly radius: number;
  /** The GM's account. */
  readonly by: string;
  /** Unix milliseconds. */
  readonly startedAt: number;
  /** How much of it is on disk. */
  readonly durationMs: number;
  readonly bytes: number;
  /** At some time there were more than `clips.units` to record. */
  readonly isCrowded: boolean;
  /** Absent while it runs. */
  readonly ending?: Ending;
}

export interface ClipRow extends ClipHeader {
  /** It runs, but its player or its zone is away. */
  readonly isWaiting: boolean;
}

export const titleOf = (subject: Subject): string =>
  subject.kind === 'player' ? subject.name : `${Math.round(subject.x)}, ${Math.round(subject.z)}`;

export const stateOf = ({ ending, isWaiting }: ClipRow): string =>
  ending ? ENDINGS[ending] : isWaiting ? 'waiting' : 'running';

/** One camera's part of a clip. There is another take whenever a followed player returns or changes zone. */
export interface Take {
  /** Never used again, even by a later realm. */
  readonly take: string;
  readonly subject: Subject;
  readonly radius: number;
  readonly maxUnits: number;
  readonly startMs: number;
  readonly endMs: number;
}

/** From a zone to the realm, which answers whether it wants more. */
export interface Footage {
  readonly take: string;
  readonly segments: readonly Segment[];
  readonly isCrowded: boolean;
  /** Present in the last. After `away`, another take may follow. */
  readonly ending?: 'stopped' | 'time' | 'fault' | 'away';
}

/** The realm's way to a camera, wherever that is. */
export interface CameraLink {
  /** Resolves once the realm has been given the last footage. */
  stop(): Promise<void>;
  /** Its zone has gone, without a last word. */
  isLost(): boolean;
}

/** Neither is an order: a camera changes nothing, so it is no part of a tick or of a zone's recording. */
export interface CameraLinks {
  /** Undefined if the player is not in game, or the zone is down. */
  start(take: Take): Promise<CameraLink | undefined>;
  locate(playerId: number): Promise<Spot | undefined>;
}

/** What the console reads. It makes changes by GM commands. */
export interface ClipRequests {
  /** Newest first. */
  list(request: object): Promise<readonly ClipRow[]>;
  /** Undefined if there is no such clip or file. */
  read(request: { id: number; file: string }): Promise<Uint8Array | undefined>;
}

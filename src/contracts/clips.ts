// A clip is a recording of what a camera in a zone saw. The realm stores it as spectator-protocol blocks.
import type { z } from 'zod';
import type { clipHeaderSchema } from './schemas/clips.ts';

export const MIN_CLIP_RADIUS = 100;
/** Under half of the 16-bit coordinate range, so that a followed player can move one radius before the frame is recentred. */
export const MAX_CLIP_RADIUS = 30_000;
/** Beyond four and a half hours, a block's timestamp loses millisecond precision. */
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

/** Maps waypoints to the world: a position is `centre` plus `scale` times the waypoint. */
export interface Frame {
  readonly centre: Spot;
  readonly scale: number;
}

export type Subject = ClipHeader['subject'];

/** A segment's metadata. Times count from the start of the clip. */
export interface SegmentMetadata extends Frame {
  readonly kind: 'keyframe' | 'chunk';
  readonly startMs: number;
  readonly endMs: number;
  /** Marks a camera's first keyframe, which does not continue from the chunks before it. */
  readonly isOpening?: boolean;
  /** Names, by entity, that the blocks do not carry. Each applies until a later segment replaces it. */
  readonly names: Readonly<Record<number, string>>;
}

export interface Segment extends SegmentMetadata {
  readonly bytes: Uint8Array;
}

export interface SegmentEntry extends SegmentMetadata {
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

export type ClipHeader = Readonly<z.input<typeof clipHeaderSchema> & { id: number }>;

export interface ClipRow extends ClipHeader {
  /** The clip is running, but its player is offline or its zone is down. */
  readonly isWaiting: boolean;
}

export const titleOf = (subject: Subject): string =>
  subject.kind === 'player' ? subject.name : `${Math.round(subject.x)}, ${Math.round(subject.z)}`;

export const stateOf = ({ ending, isWaiting }: ClipRow): string =>
  ending ? ENDINGS[ending] : isWaiting ? 'waiting' : 'running';

/** One camera's part of a clip. There is another job whenever a followed player returns or changes zone. */
export interface CameraJob {
  /** A unique id, never reused even after a realm restart. */
  readonly id: string;
  readonly subject: Subject;
  readonly radius: number;
  readonly maxUnits: number;
  readonly startMs: number;
  readonly endMs: number;
}

/** Segments that a zone sends to the realm, which replies whether to keep recording. */
export interface CameraOutput {
  readonly jobId: string;
  readonly segments: readonly Segment[];
  readonly isCrowded: boolean;
  /** Set on a job's last output. After `away`, another job may follow. */
  readonly ending?: 'stopped' | 'time' | 'fault' | 'away';
}

/** The realm's handle on a camera, in whichever zone it runs. */
export interface CameraLink {
  /** Resolves once the realm has been given the last output. */
  stop(): Promise<void>;
  /** True if the camera's zone went down without sending its last output. */
  isLost(): boolean;
}

/** These calls are not orders: a camera changes nothing, so it stays out of the tick and of a zone's recording. */
export interface CameraLinks {
  /** Undefined if the player is not in game, or the zone is down. */
  start(job: CameraJob): Promise<CameraLink | undefined>;
  locate(playerId: number): Promise<Spot | undefined>;
}

/** The console's read access to clips. Changes go through GM commands. */
export interface ClipRequests {
  /** Newest first. */
  list(request: object): Promise<readonly ClipRow[]>;
  /** Undefined if there is no such clip or file. */
  read(request: { id: number; file: string }): Promise<Uint8Array | undefined>;
}

import type { Frame, Segment, Spot } from '../../../contracts/clips.ts';
import { encodeContent } from '../codec/blocks.ts';
import { SegmentWriter } from '../codec/framing.ts';
import type { BlockName, FieldsOf } from '../codec/layouts.ts';
import { MAX_STEPS } from '../codec/waypoints.ts';

const SCALE = 2;
/** How far a waypoint can be from the centre, on each axis. */
export const REACH = SCALE * MAX_STEPS;

export type AddBlock = <Name extends BlockName>(name: Name, param: number, fields: FieldsOf<Name>) => void;

/** The open chunk, and the segments that are ready to be sent. */
export class SegmentBuffer {
  frame: Frame;
  /** The time of whatever is added next. */
  nowMs: number;
  chunkStartMs: number;
  keyframeMs: number | undefined;
  readonly finished: Segment[] = [];
  private readonly chunk = new SegmentWriter();
  private readonly named = new Set<number>();
  private newNames: Record<number, string> = {};

  constructor(centre: Spot, startMs: number) {
    this.frame = frameAround(centre);
    this.nowMs = startMs;
    this.chunkStartMs = startMs;
  }

  get chunkBytes(): number {
    return this.chunk.length;
  }

  readonly add: AddBlock = this.adderFor(this.chunk);

  name(id: number, name: string): void {
    if (!this.named.has(id)) this.newNames[id] = name;
    this.named.add(id);
  }

  reaches({ x, z }: Spot, radius: number): boolean {
    const { centre } = this.frame;
    return Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z)) + radius < REACH - SCALE;
  }

  /** A segment has one centre, so this ends the chunk. */
  recentre(centre: Spot): void {
    this.closeChunk();
    this.frame = frameAround(centre);
  }

  closeChunk(): void {
    if (this.chunk.length > 0 || this.nowMs > this.chunkStartMs)
      this.finish({ kind: 'chunk', startMs: this.chunkStartMs, bytes: this.chunk.take() });
    this.chunkStartMs = this.nowMs;
  }

  addKeyframe(fill: (add: AddBlock) => void): void {
    const writer = new SegmentWriter();
    const add = this.adderFor(writer);
    add('startOfSpawning', 0, { firstTeamBots: 0, secondTeamBots: 0 });
    add('gameTimer', 0, { seconds: this.nowMs / 1_000 });
    fill(add);
    add('endOfSpawning', 0, { unused: 0 });
    const opening = this.keyframeMs === undefined && { isOpening: true };
    this.finish({ kind: 'keyframe', startMs: this.nowMs, ...opening, bytes: writer.take() });
    this.keyframeMs = this.nowMs;
  }

  private adderFor(writer: SegmentWriter): AddBlock {
    return (name, param, fields) => writer.add({ timeMs: this.nowMs, param, ...encodeContent(name, fields) });
  }

  private finish(segment: Omit<Segment, keyof Frame | 'endMs' | 'names'>): void {
    this.finished.push({ ...segment, endMs: this.nowMs, ...this.frame, names: this.newNames });
    this.newNames = {};
  }
}

/** Snaps the centre to a multiple of `SCALE`, so that a position rounds to the same point in every frame. */
function frameAround({ x, z }: Spot): Frame {
  return { centre: { x: SCALE * Math.round(x / SCALE), z: SCALE * Math.round(z / SCALE) }, scale: SCALE };
}

import type { Spot } from '../../contracts/clips.ts';
import type { Clip } from './clip.ts';
import { type ClipEvent, type ClipEventOf, eventsIn, type Role } from './events.ts';

/** How long hits and lines count as recent. */
export const RECENT_MS = 4_000;
/** Well over the time between a moving unit's waypoints. */
const LOOK_AHEAD_MS = 600;

export interface Figure {
  readonly id: number;
  readonly role: Role;
  readonly name: string;
  readonly isDead: boolean;
  readonly at: Spot;
  /** The destination. Undefined while the unit stands still. */
  readonly to?: Spot;
}

interface Unit extends Pick<Figure, 'role' | 'name'> {
  isDead: boolean;
  move?: ClipEventOf<'move'>;
}

/** A clip at one moment. Only the chunk that holds that moment is decoded. */
export class Playback {
  nowMs = 0;
  recent: ClipEventOf<'hit' | 'line'>[] = [];
  private readonly clip: Clip;
  private readonly units = new Map<number, Unit>();
  private readonly names = new Map<number, string>();
  private nextSegment = 0;
  /** The current segment's events. `next` is the index of the first that has not been applied. */
  private events: ClipEvent[] = [];
  private next = 0;

  constructor(clip: Clip) {
    this.clip = clip;
    this.seek(0);
  }

  /** Loads the last keyframe at or before that moment, and plays the chunks that follow it. */
  seek(ms: number): void {
    const { segments } = this.clip;
    const keyframe = segments.findLastIndex(({ kind, startMs }) => kind === 'keyframe' && startMs <= ms);
    this.units.clear();
    this.recent = [];
    this.events = [];
    for (this.nextSegment = 0; this.nextSegment <= keyframe; ) this.open(this.nextSegment === keyframe, false);
    this.playTo(ms);
  }

  /** Plays forward to `ms`. */
  playTo(ms: number): void {
    const { segments } = this.clip;
    for (;;) {
      while (this.events[this.next]?.atMs <= ms) this.apply(this.events[this.next++]);
      const segment = segments.at(this.nextSegment);
      if (!segment || segment.startMs > ms || this.next < this.events.length) break;
      this.open(segment.isOpening === true, segment.kind === 'chunk');
    }
    this.nowMs = ms;
    this.recent = this.recent.filter(({ atMs }) => ms - atMs < RECENT_MS);
  }

  /** Returns every unit in view. Moving units are interpolated between waypoints. */
  figures(): Figure[] {
    const coming = new Map<number, ClipEventOf<'move'>>();
    for (let at = this.next; this.events[at]?.atMs <= this.nowMs + LOOK_AHEAD_MS; at++) {
      const event = this.events[at];
      if (event.kind === 'move' && !coming.has(event.id)) coming.set(event.id, event);
    }
    return [...this.units].flatMap(([id, { move, ...unit }]) =>
      move ? { id, ...unit, at: between(move, coming.get(id), this.nowMs), to: move.to } : [],
    );
  }

  /** Advances to the next segment. Its events are decoded only if either flag is set. */
  private open(isFreshStart: boolean, isPlayed: boolean): void {
    const segment = this.clip.segments[this.nextSegment++];
    for (const [id, name] of Object.entries(segment.names)) this.names.set(Number(id), name);
    if (isFreshStart) this.units.clear();
    this.events = isFreshStart || isPlayed ? eventsIn(segment) : [];
    this.next = 0;
  }

  private apply(event: ClipEvent): void {
    const { id } = event;
    const unit = this.units.get(id);
    if (event.kind === 'arrival') {
      const { isDead, role, name = this.names.get(id) ?? `${id}` } = event;
      this.units.set(id, { role, name, isDead });
    } else if (event.kind === 'departure') this.units.delete(id);
    else if (event.kind === 'hit' || event.kind === 'line') this.recent.push(event);
    else if (unit && event.kind === 'move') unit.move = event;
    else if (unit) unit.isDead = true;
  }
}

function between(last: ClipEventOf<'move'>, next: ClipEventOf<'move'> | undefined, ms: number): Spot {
  if (!last.to || !next || next.isTeleport || next.atMs <= last.atMs) return last.at;
  const share = (ms - last.atMs) / (next.atMs - last.atMs);
  return { x: last.at.x + share * (next.at.x - last.at.x), z: last.at.z + share * (next.at.z - last.at.z) };
}

import { OPEN_WORLD } from '../../../../components/position.ts';
import type { CameraJob, CameraOutput, Spot, Subject } from '../../../contracts/clips.ts';
import { distanceTo, findInGame, instanceOf, isPlayer, NOBODY, nameOf, positionOf } from '../../../engine/entities.ts';
import type { EventOf } from '../../../engine/events.ts';
import type { World } from '../../../engine/world.ts';
import { CHAT_KINDS, DamageResult } from '../codec/mapping.ts';
import { type AddBlock, SegmentBuffer } from './segment-buffer.ts';
import { Unit } from './unit.ts';

const CHUNK_MS = 30_000;
const KEYFRAME_MS = 60_000;
/** A chunk also ends at this size, which a crowd reaches before `CHUNK_MS`. */
const FULL_CHUNK_BYTES = 2 ** 20;
/** No block carries a speed, so moving units are written again this often. */
const STEP_MS = 250;
/** How far each kind of line carries, in view radii (R-CHAT-1 and R-CHAT-5). */
const EARSHOT = { say: 1, shout: 3, warning: 1 };
const DEATH = { first: 0, second: 7, seconds: 0, third: 0x4c00, unknown: 0 };

type Focus = Spot & { readonly instance: number };

/** Returns undefined for a player who is not in game in this zone. */
export function findFocus(world: World, subject: Subject): Focus | undefined {
  if (subject.kind === 'place') return { ...subject, instance: OPEN_WORLD };
  const player = findInGame(world, subject.id);
  return player === NOBODY ? undefined : { ...positionOf(world, player), instance: instanceOf(world, player) };
}

/**
 * Records what happens in one circle. It is in no event's audience and wakes no monster, so it cannot affect the world.
 */
export class Camera {
  private readonly world: World;
  private readonly job: CameraJob;
  private readonly segmentBuffer: SegmentBuffer;
  /** Game time at the start of the clip. */
  private readonly zeroAt: number;
  /** By entity. A despawned unit is removed in the same tick, before its entity can be reused. */
  private readonly units = new Map<number, Unit>();
  private focus: Focus;
  private steppedMs: number;
  private isCrowded = false;

  /** Makes the first keyframe, so call it between ticks. */
  constructor(world: World, job: CameraJob, focus: Focus) {
    this.world = world;
    this.job = job;
    this.focus = focus;
    this.segmentBuffer = new SegmentBuffer(focus, job.startMs);
    this.zeroAt = world.now - job.startMs;
    this.steppedMs = job.startMs;
    for (const entity of this.look()) this.admit(entity);
    this.addKeyframe();
  }

  /** Returns the reason that the job must end, if any. */
  afterTick(): CameraOutput['ending'] {
    const { segmentBuffer, job, world } = this;
    segmentBuffer.nowMs = world.now - this.zeroAt;
    const focus = findFocus(world, job.subject);
    if (!focus) {
      this.addEvents();
      this.addDepartures(new Set());
      return 'away';
    }
    this.focus = focus;
    const isRecentred = !segmentBuffer.reaches(focus, job.radius);
    if (isRecentred) segmentBuffer.recentre(focus);
    const isChunkDue =
      segmentBuffer.nowMs - segmentBuffer.chunkStartMs >= CHUNK_MS || segmentBuffer.chunkBytes >= FULL_CHUNK_BYTES;
    // Write positions at the end of a chunk, so that playing it leaves the same state as the next keyframe.
    const isStepDue = isRecentred || isChunkDue || segmentBuffer.nowMs - this.steppedMs >= STEP_MS;
    if (isStepDue) this.steppedMs = segmentBuffer.nowMs;

    const seen = this.look();
    this.addArrivalsAndMoves(seen, isStepDue);
    this.addEvents();
    this.addDepartures(seen);
    if (isChunkDue) segmentBuffer.closeChunk();
    if (isRecentred || (isChunkDue && segmentBuffer.nowMs - (segmentBuffer.keyframeMs ?? 0) >= KEYFRAME_MS))
      this.addKeyframe();
    return segmentBuffer.nowMs >= job.endMs ? 'time' : undefined;
  }

  /** Returns the finished segments, or undefined if there are none. An `ending` closes the open chunk first. */
  takeOutput(ending?: CameraOutput['ending']): CameraOutput | undefined {
    const { isCrowded, segmentBuffer, job } = this;
    if (ending) segmentBuffer.closeChunk();
    else if (segmentBuffer.finished.length === 0) return undefined;
    return { jobId: job.id, segments: segmentBuffer.finished.splice(0), isCrowded, ending };
  }

  private look(): Set<number> {
    const { focus, job, units, world } = this;
    const { id } = world.components.Identity;
    const found: number[] = [];
    for (const grid of [world.aoi.players, world.aoi.nonPlayers]) {
      const count = grid.collect(focus.x, focus.z, focus.instance, job.radius);
      for (let at = 0; at < count; at++) found.push(grid.found[at]);
    }
    if (found.length <= job.maxUnits) return new Set(found);

    this.isCrowded = true;
    const followedId = job.subject.kind === 'player' ? job.subject.id : undefined;
    // Players, then the nearest. Those in the clip count as nearer, so that they do not flicker in and out.
    const rankOf = (entity: number): number =>
      id[entity] === followedId
        ? -1
        : distanceTo(world, entity, focus.x, focus.z) / (units.has(entity) ? 2 : 1) +
          (isPlayer(world, entity) ? 0 : 2 * job.radius);
    const ranked = found.map((entity) => ({ entity, rank: rankOf(entity) })).sort((a, b) => a.rank - b.rank);
    return new Set(ranked.slice(0, job.maxUnits).map(({ entity }) => entity));
  }

  private admit(entity: number): Unit {
    const unit = new Unit(this.world, entity);
    this.units.set(entity, unit);
    if (!isPlayer(this.world, entity)) this.segmentBuffer.name(unit.id, nameOf(this.world, entity));
    return unit;
  }

  private addArrivalsAndMoves(seen: Set<number>, isStepDue: boolean): void {
    const { segmentBuffer, units, world } = this;
    const { events, length, subjects } = world.events;
    for (let index = 0; index < length; index++) {
      const unit = events[index].kind === 'placed' && units.get(subjects.items[index]);
      if (unit) unit.hasJumped = true;
    }
    const moved: Unit[] = [];
    for (const entity of seen) {
      const known = units.get(entity);
      const unit = known ?? this.admit(entity);
      const isArriving = !known || (unit.isDead && !unit.isDeadNow);
      if (isArriving) {
        unit.isDead = unit.isDeadNow;
        unit.addArrival(segmentBuffer.add);
      }
      if (unit.noteMove() || isArriving || (isStepDue && unit.isMoving)) moved.push(unit);
    }
    if (moved.length > 0) this.addPaths(segmentBuffer.add, moved);
  }

  private addPaths(add: AddBlock, units: readonly Unit[]): void {
    const { frame, nowMs } = this.segmentBuffer;
    add('waypoints', 0, { stampSeconds: nowMs / 1_000, units: units.map((unit) => unit.takePath(frame)) });
  }

  /** An event is emitted even if its audience is empty. */
  private addEvents(): void {
    const { events, length, subjects } = this.world.events;
    for (let index = 0; index < length; index++) {
      const [event, subject] = [events[index], subjects.items[index]];
      if (event.kind === 'struck') this.addHit(subject, event);
      else if (event.kind === 'died') this.addDeath(subject);
      else if (event.kind === 'telegraphed') this.addLine(subject, 'warning', event.text);
      else if (event.kind === 'spoke' && event.channel !== 'whisper') this.addLine(subject, event.channel, event.text);
    }
  }

  private addHit(victim: number, { attacker, damage, outcome }: EventOf<'struck'>): void {
    if (!this.units.has(victim)) return;
    const [target, source] = [this.mention(victim), this.mention(attacker || victim)];
    this.segmentBuffer.add('damage', target, {
      result: DamageResult[outcome],
      unused: 0,
      kind: 0,
      amount: damage,
      target,
      source,
    });
  }

  /** Deaths are taken from events, not health, since a despawned monster also has no health. */
  private addDeath(victim: number): void {
    const unit = this.units.get(victim);
    if (!unit) return;
    unit.isDead = true;
    this.segmentBuffer.add('deathTimer', unit.id, DEATH);
  }

  /** Records speech inside the circle, and speech from outside that would be heard at its centre. */
  private addLine(entity: number, channel: keyof typeof EARSHOT, text: string): void {
    const { focus, units, world } = this;
    const range = Math.max(this.job.radius, EARSHOT[channel] * world.aoi.radius);
    const isNear = instanceOf(world, entity) === focus.instance && distanceTo(world, entity, focus.x, focus.z) <= range;
    if (text === '' || !(isNear || units.has(entity))) return;
    const speaker = this.mention(entity);
    this.segmentBuffer.add('chat', isPlayer(world, entity) ? speaker : 0, {
      speaker,
      kind: CHAT_KINDS.indexOf(channel),
      text,
    });
  }

  /** Returns the entity's id, and makes sure that the clip has its name. */
  private mention(entity: number): number {
    const id = this.world.components.Identity.id[entity];
    if (entity !== NOBODY && !this.units.has(entity)) this.segmentBuffer.name(id, nameOf(this.world, entity));
    return id;
  }

  private addDepartures(seen: Set<number>): void {
    const { segmentBuffer, units } = this;
    for (const unit of units.values()) {
      if (seen.has(unit.entity)) continue;
      units.delete(unit.entity);
      segmentBuffer.add('leavesView', unit.id, {});
    }
  }

  private addKeyframe(): void {
    const isAPlayer = ({ entity }: Unit): number => Number(isPlayer(this.world, entity));
    const units = [...this.units.values()].sort((a, b) => isAPlayer(b) - isAPlayer(a));
    this.segmentBuffer.addKeyframe((add) => {
      for (const unit of units) unit.addArrival(add);
      this.addPaths(add, units);
    });
  }
}

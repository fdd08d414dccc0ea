import type { Frame, Spot } from '../../../contracts/clips.ts';
import {
  distanceTo,
  isAlive,
  isMonster,
  isMoving,
  isNpc,
  isPlayer,
  nameOf,
  positionOf,
} from '../../../engine/entities.ts';
import type { World } from '../../../engine/world.ts';
import { NODE } from '../codec/layouts.ts';
import { DEAD_MINION_HEALTH, DEAD_PLAYER_FLAG, MinionKind, toWaypoint } from '../codec/mapping.ts';
import type { UnitPath } from '../codec/waypoints.ts';
import { type AddBlock, REACH } from './segment-buffer.ts';

const NO_STANDING = { skill: 0, team: 0, bot: 0, rank: 0, spawnPlace: 0, deathSecondsLeft: 0, secondsSinceDeath: 0 };
/** An honest client's claims stay within one second's run (R-MOVE-7), so more is a jump. */
const JUMP_SECONDS = 1.5;

/**
 * A player, monster or NPC as last written to the clip. Comparing it with the world finds changes that emit no event.
 */
export class Unit {
  readonly id: number;
  readonly entity: number;
  isDead: boolean;
  /** Whether the next path is written as a teleport. */
  hasJumped = false;
  private readonly world: World;
  private teleports = 0;
  private x: number;
  private z: number;
  /** The destination. Undefined while the unit stands still. */
  private to: Spot | undefined;

  constructor(world: World, entity: number) {
    const { Identity, Position } = world.components;
    this.world = world;
    this.entity = entity;
    this.id = Identity.id[entity];
    this.isDead = this.isDeadNow;
    this.x = Position.x[entity];
    this.z = Position.z[entity];
    this.noteMove();
  }

  get isMoving(): boolean {
    return this.to !== undefined;
  }

  get isDeadNow(): boolean {
    const { entity, world } = this;
    return !isNpc(world, entity) && !isAlive(world, entity);
  }

  /** Call this once a tick. Returns whether the unit has started, stopped, turned or teleported. */
  noteMove(): boolean {
    const { entity, to, world } = this;
    const { Motion, Position, Stats } = world.components;
    const gap = distanceTo(world, entity, this.x, this.z);
    // Table speeds are tenths of a unit a second.
    this.hasJumped ||= gap > (JUMP_SECONDS * Stats.runSpeed[entity]) / 10;
    this.x = Position.x[entity];
    this.z = Position.z[entity];
    if (!isMoving(world, entity)) this.to = undefined;
    else if (to?.x !== Motion.toX[entity] || to.z !== Motion.toZ[entity])
      this.to = { x: Motion.toX[entity], z: Motion.toZ[entity] };
    return this.hasJumped || this.to !== to || (!to && gap > 0);
  }

  takePath(frame: Frame): UnitPath {
    const at = positionOf(this.world, this.entity);
    const spots = this.to ? [at, cutToReach(frame, at, this.to)] : [at];
    const teleport = this.hasJumped ? ++this.teleports & 0xff : undefined;
    this.hasJumped = false;
    return { entity: this.id, teleport, waypoints: spots.map((spot) => toWaypoint(frame, spot)) };
  }

  addArrival(add: AddBlock): void {
    const { entity, id, isDead, world } = this;
    const { Identity, Stats } = world.components;
    const tid = Identity.tid[entity];
    if (isPlayer(world, entity)) {
      const [name, champion] = [nameOf(world, entity), world.content.characters.get(tid)?.name ?? ''];
      const flags = isDead ? DEAD_PLAYER_FLAG : 0;
      add('playerHeader', 0, {
        ...NO_STANDING,
        entity: id,
        playerNumber: id,
        node: NODE,
        skin: tid,
        name,
        champion,
        flags,
      });
      return;
    }
    const hasLevel = isMonster(world, entity);
    add('spawnMinion', 0, {
      entity: id,
      node: NODE,
      barracks: tid >>> 0,
      wave: 0,
      kind: hasLevel ? MinionKind.monster : MinionKind.npc,
      damageBonus: 0,
      healthBonus: isDead ? DEAD_MINION_HEALTH : 0,
      level: hasLevel ? Math.min(0xff, Stats.level[entity]) : 0,
    });
  }
}

/** A move can end anywhere on the map. Returns the last point along it that a waypoint can express. */
function cutToReach({ centre }: Frame, from: Spot, to: Spot): Spot {
  const shareOn = (axis: keyof Spot): number => {
    const away = to[axis] - centre[axis];
    if (Math.abs(away) <= REACH) return 1;
    return (centre[axis] + Math.sign(away) * REACH - from[axis]) / (to[axis] - from[axis]);
  };
  const share = Math.min(shareOn('x'), shareOn('z'));
  return { x: from.x + share * (to.x - from.x), z: from.z + share * (to.z - from.z) };
}

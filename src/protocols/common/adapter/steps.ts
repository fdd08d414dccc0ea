// The world models a move as a destination. This adapts clients that send and expect a stream of positions.

import type { MoveRequest } from '../../../../systems/movement/messages.ts';
import { distanceTo, findInGame, hasComponent, isInPlay, isMoving, NOBODY } from '../../../engine/entities.ts';
import type { World } from '../../../engine/world.ts';
import type { PacketSink } from '../../../engine/zone-codec.ts';
import type { Point } from '../../../tables/content.ts';

/** A difference up to this distance is the client's rounding, not a move. */
const SAME_PLACE = 1;
/** A position more than this many seconds' run ahead is treated as a claim, which R-MOVE-7 checks. */
const MAX_SECONDS_AHEAD = 2;

/**
 * Turns a reported position into a move to it, so that speed limits still apply and others see a normal move. Returns
 * undefined if the player is already there or heading there.
 */
export function followReport(world: World, playerId: number, at: Point, isRunning: boolean): MoveRequest | undefined {
  const player = findInGame(world, playerId);
  if (player === NOBODY) return undefined;
  const { Motion, Stats } = world.components;
  const gap = distanceTo(world, player, at.x, at.z);
  const fromGoal = isMoving(world, player) ? Math.hypot(Motion.toX[player] - at.x, Motion.toZ[player] - at.z) : gap;
  if (fromGoal <= SAME_PLACE) return undefined;
  // Table speeds are tenths of a unit a second.
  const isFollowable = gap <= (MAX_SECONDS_AHEAD * Stats.runSpeed[player]) / 10;
  if (!isFollowable) return { kind: 'move', claim: at, running: true };
  return { kind: 'move', destination: at, running: isRunning || gap > Stats.walkSpeed[player] / 10 };
}

/** Sends one dialect's clients the position of each moving creature at a fixed interval. */
export class Stepper {
  private readonly world: World;
  private readonly sink: PacketSink;
  private readonly everyMs: number;
  private readonly addStep: (creature: number, isMoving: boolean) => void;
  /** Maps each entity to its id, to detect an entity that has been reused. */
  private readonly followed = new Map<number, number>();
  private dueAt = 0;

  /** `addStep` adds the packet. Its last call for a move has `isMoving` false, in the tick that the move ends. */
  constructor(world: World, sink: PacketSink, everyMs: number, addStep: (creature: number, isMoving: boolean) => void) {
    this.world = world;
    this.sink = sink;
    this.everyMs = everyMs;
    this.addStep = addStep;
  }

  /** Call this for a `moved` or `halted` event, and when a moving creature appears. */
  follow(creature: number): void {
    const { world } = this;
    if (hasComponent(world, creature, 'Motion')) this.followed.set(creature, world.components.Identity.id[creature]);
  }

  /** Call it from `ZoneCodec.afterEvents`. */
  advance(): void {
    const { followed, sink, world } = this;
    if (followed.size === 0) return;
    const isDue = world.now >= this.dueAt;
    if (isDue) this.dueAt = world.now + this.everyMs;
    for (const [creature, id] of followed) {
      const isUnderWay = isMoving(world, creature);
      if (isUnderWay && !isDue) continue;
      const isSeen =
        world.components.Identity.id[creature] === id && isInPlay(world, creature) && sink.addressWatchers(creature);
      if (isSeen) this.addStep(creature, isUnderWay);
      if (!isSeen || !isUnderWay) followed.delete(creature);
    }
  }
}

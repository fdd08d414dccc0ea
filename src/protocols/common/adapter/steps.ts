// The world knows trips to a destination. Some clients send, and must be sent, one position after another.

import type { MoveRequest } from '../../../../systems/movement/messages.ts';
import { distanceTo, findInGame, hasComponent, isInPlay, isMoving, NOBODY } from '../../../engine/entities.ts';
import type { World } from '../../../engine/world.ts';
import type { PacketSink } from '../../../engine/zone-codec.ts';
import type { Point } from '../../../tables/content.ts';

/** Within this, a client's rounding is no move. */
const SAME_PLACE = 1;
/** A report that is further ahead than this much running is a claim, for R-MOVE-7 to judge. */
const MOST_SECONDS_AHEAD = 2;

/**
 * A client says where it is, and the player walks there. So others see a trip, and nobody outruns the rules.
 * Gives nothing if it is there, or on its way, already.
 */
export function followReport(world: World, playerId: number, at: Point, isRunning: boolean): MoveRequest | undefined {
  const player = findInGame(world, playerId);
  if (player === NOBODY) return undefined;
  const { Motion, Stats } = world.components;
  const gap = distanceTo(world, player, at.x, at.z);
  const fromGoal = isMoving(world, player) ? Math.hypot(Motion.toX[player] - at.x, Motion.toZ[player] - at.z) : gap;
  if (fromGoal <= SAME_PLACE) return undefined;
  // Table speeds are tenths of a unit a second.
  const isFollowable = gap <= (MOST_SECONDS_AHEAD * Stats.runSpeed[player]) / 10;
  if (!isFollowable) return { kind: 'move', claim: at, running: true };
  return { kind: 'move', destination: at, running: isRunning || gap > Stats.walkSpeed[player] / 10 };
}

/** Tells one dialect's clients, again and again, where each creature that they have seen set out has got to. */
export class Stepper {
  private readonly world: World;
  private readonly sink: PacketSink;
  private readonly everyMs: number;
  private readonly addStep: (creature: number, isMoving: boolean) => void;
  /** By entity: its id, as entities are reused. */
  private readonly followed = new Map<number, number>();
  private dueAt = 0;

  /** `addStep` adds the packet. The last of a trip is not `isMoving`, and comes in the tick that the trip ends. */
  constructor(world: World, sink: PacketSink, everyMs: number, addStep: (creature: number, isMoving: boolean) => void) {
    this.world = world;
    this.sink = sink;
    this.everyMs = everyMs;
    this.addStep = addStep;
  }

  /** Call it for a `moved` or `halted` event, and when one that is on the move appears. */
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

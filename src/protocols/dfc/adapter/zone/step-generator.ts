// Generates DFC steps for other protocols' players, whose moves have only a destination.
import { isMoving, positionOf } from '../../../../engine/entities.ts';
import type { World } from '../../../../engine/world.ts';
import type { PacketSink } from '../../../../engine/zone-codec.ts';
import type { Point } from '../../../../tables/content.ts';
import { Stepper } from '../../../common/adapter/steps.ts';
import { STEP_MS, type Step, StepFlag } from '../../codec/updates.ts';
import { headingOf, placeOf } from '../places.ts';
import type { Outbox } from '../records.ts';
import { shownAt, speaksDfc, stanceOf } from './own-steps.ts';

const EVERY_MS = 100;
const MAX_STEPS = 16;

export class StepGenerator {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly stepper: Stepper;
  /** Each player's last generated step and its time. Keyed by entity, so the world's capacity bounds it. */
  private readonly ends = new Map<number, { at: Point; atMs: number; heading: number }>();

  constructor(world: World, sink: PacketSink, out: Outbox) {
    this.world = world;
    this.out = out;
    this.stepper = new Stepper(world, sink, EVERY_MS, (player, isMoving) =>
      this.addSteps(player, positionOf(world, player), isMoving),
    );
  }

  /** Call this when the player comes into a client's view. */
  meet(player: number): void {
    if (isMoving(this.world, player)) this.startMove(player, positionOf(this.world, player));
  }

  /** Skips DFC's own players, whose real steps are relayed. */
  startMove(player: number, from: Point): void {
    if (speaksDfc(this.world, player)) return;
    // The player has already moved for one tick by the time the event is encoded.
    this.restart(player, from, this.world.now - this.world.tickMs);
    this.stepper.follow(player);
  }

  restart(player: number, at: Point, atMs = this.world.now): void {
    this.ends.set(player, { at, atMs, heading: this.ends.get(player)?.heading ?? 0 });
  }

  halt(player: number, at: Point): void {
    this.restart(player, at);
    this.addSteps(player, at, false);
  }

  stand(player: number): void {
    this.halt(player, shownAt(this.world, player));
  }

  advance(): void {
    this.stepper.advance();
  }

  /** A client plays one step per `STEP_MS`, so the elapsed time sets the number of steps. */
  private addSteps(player: number, to: Point, isMoving: boolean): void {
    const { now } = this.world;
    const last = this.ends.get(player) ?? { at: to, atMs: now, heading: 0 };
    const hasMoved = last.at.x !== to.x || last.at.z !== to.z;
    const heading = hasMoved ? headingOf(last.at, to) : last.heading;
    const count = Math.max(1, Math.min(MAX_STEPS, Math.round((now - last.atMs) / STEP_MS)));
    const [start, { at: end, hitPoints }] = [placeOf(last.at), stanceOf(this.world, player, to)];
    const steps = Array.from({ length: count }, (_, index): Step => {
      const left = 1 - (index + 1) / count;
      const flags = isMoving || left > 0 ? StepFlag.forward : StepFlag.stopped;
      return { flags, heading, x: end.x - (end.x - start.x) * left, y: end.y - (end.y - start.y) * left };
    });
    this.ends.set(player, { at: to, atMs: now, heading });
    this.out.update(this.world.components.Identity.id[player], { update: 'move', sequence: 0, steps, hitPoints });
  }
}

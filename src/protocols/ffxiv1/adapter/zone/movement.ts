import type { MoveRequest } from '../../../../../systems/movement/messages.ts';
import type { Admission } from '../../../../contracts/zone.ts';
import { distanceTo, findInGame, isAlive, isNpc, isPlayer, NOBODY, positionOf } from '../../../../engine/entities.ts';
import type { World } from '../../../../engine/world.ts';
import type { PacketSink } from '../../../../engine/zone-codec.ts';
import { isOnMap, type Point } from '../../../../tables/content.ts';
import { followReport, Stepper } from '../../../common/adapter/steps.ts';
import type { FieldsOf } from '../../codec/layout.ts';
import { Gait, ONESELF, type WORLD_REQUESTS, WORLD_SERVER_MESSAGES } from '../../codec/world.ts';
import { toOurPoint, toTheirPoint, UNITS } from '../mapping.ts';
import { RecordKind } from '../records.ts';
import type { Outbox } from './outbox.ts';

const STEP_MS = 200;

/** Positions to and from clients. The world has no facing, so it is kept here, where no rule can depend on it. */
export class Movement {
  private readonly world: World;
  private readonly sink: PacketSink;
  private readonly out: Outbox;
  private readonly stepper: Stepper;
  /** The rotation and gait that each FFXIV client last reported. */
  private readonly reported = new WeakMap<Admission, { rotation: number; gait: number }>();
  /** By entity: the direction of the last move, for those without an FFXIV client. */
  private readonly headings: Float32Array;
  /** Ids of players whose reported position was dropped. Their clients are corrected in `advance`. */
  private readonly needCorrection = new Set<number>();

  constructor(world: World, sink: PacketSink, out: Outbox) {
    this.world = world;
    this.sink = sink;
    this.out = out;
    this.stepper = new Stepper(world, sink, STEP_MS, (creature, isMoving) => this.step(creature, isMoving));
    this.headings = new Float32Array(world.capacity);
  }

  takeReport(playerId: number, report: FieldsOf<typeof WORLD_REQUESTS.position>): MoveRequest | undefined {
    const { world } = this;
    const [player, at] = [findInGame(world, playerId), toOurPoint(report)];
    if (player === NOBODY) return undefined;
    if (!isAlive(world, player)) {
      if (!(distanceTo(world, player, at.x, at.z) < UNITS)) this.needCorrection.add(playerId);
      return undefined;
    }
    if (isOnMap(at)) {
      const rotation = Number.isFinite(report.rotation) ? report.rotation : 0;
      const gait = Math.min(report.gait, Gait.running);
      this.reported.set(world.components.Player.admission[player], { rotation, gait });
      // Turning and stopping are broadcast too, though they start no move.
      this.follow(player);
    } else this.needCorrection.add(playerId);
    return followReport(world, playerId, at, report.gait !== Gait.walking);
  }

  follow(creature: number): void {
    this.stepper.follow(creature);
  }

  /** Teleports a creature: its own client is warped, and other clients see it placed there. */
  place(creature: number, at: Point): void {
    const id = this.world.components.Identity.id[creature];
    const [pose, report] = [{ ...this.poseOf(creature), ...toTheirPoint(at) }, this.reportOf(creature)];
    const isOfPlayer = isPlayer(this.world, creature);
    if (report) report.gait = Gait.standing;
    if (isOfPlayer)
      this.out.message(
        id,
        WORLD_SERVER_MESSAGES.place,
        { ...pose, actorId: ONESELF, isWarp: 1 },
        RecordKind.forSubject,
      );
    this.out.message(id, WORLD_SERVER_MESSAGES.place, { ...pose, actorId: isOfPlayer ? 0 : id }, RecordKind.forOthers);
  }

  advance(): void {
    const { needCorrection, sink, world } = this;
    this.stepper.advance();
    for (const id of needCorrection) {
      const player = findInGame(world, id);
      if (player === NOBODY) continue;
      sink.addressPlayer(player);
      this.place(player, positionOf(world, player));
    }
    needCorrection.clear();
  }

  poseOf(entity: number): Point & { rotation: number } {
    const { headings, world } = this;
    const { Motion, Npc } = world.components;
    if (isNpc(this.world, entity)) headings[entity] = (Npc.placement[entity].yaw * Math.PI) / 180;
    else if (Motion.length[entity] > 0)
      headings[entity] = Math.atan2(
        Motion.toX[entity] - Motion.fromX[entity],
        Motion.toZ[entity] - Motion.fromZ[entity],
      );
    return {
      ...toTheirPoint(positionOf(world, entity)),
      rotation: this.reportOf(entity)?.rotation ?? headings[entity],
    };
  }

  private reportOf(entity: number): { rotation: number; gait: number } | undefined {
    return isPlayer(this.world, entity) ? this.reported.get(this.world.components.Player.admission[entity]) : undefined;
  }

  /** A player who reports positions arrives at each one, so only the reported gait shows a real stop. */
  private step(creature: number, isMoving: boolean): void {
    const { Identity, Motion } = this.world.components;
    const pace = Motion.running[creature] ? Gait.running : Gait.walking;
    const reported = isAlive(this.world, creature) ? this.reportOf(creature)?.gait : undefined;
    const gait = reported || (isMoving ? pace : Gait.standing);
    this.out.message(Identity.id[creature], WORLD_SERVER_MESSAGES.move, { ...this.poseOf(creature), gait });
  }
}

import type { Admission } from '../../../../contracts/zone.ts';
import { isAlive, isMoving, isNpc, isPlayer, nameOf } from '../../../../engine/entities.ts';
import type { World } from '../../../../engine/world.ts';
import { looksOf, modelOf } from '../../codec/looks.ts';
import { ActorKind, ActorState, playerScript, WORLD_SERVER_MESSAGES } from '../../codec/world.ts';
import { creationOf, toTheirName, UNITS } from '../mapping.ts';
import { type Audience, RecordKind } from '../records.ts';
import type { Movement } from './movement.ts';
import type { Outbox } from './outbox.ts';

/** The game's own speeds, in its units a second. */
const [WALK, RUN] = [2, 5];
/** The `arrival` value that a client expects at its own login. */
const AT_LOGIN = 1;

/** Makes actors appear. Only the player's client script is known, so monsters and NPCs appear as named people. */
export class Actors {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly movement: Movement;
  /** The run speed last sent to each FFXIV client. */
  private readonly ownRuns = new WeakMap<Admission, number>();

  constructor(world: World, out: Outbox, movement: Movement) {
    this.world = world;
    this.out = out;
    this.movement = movement;
  }

  shownName(entity: number): string {
    const name = nameOf(this.world, entity);
    return isPlayer(this.world, entity) ? toTheirName(name) : name;
  }

  show(entity: number, isOwn = false): void {
    const { movement, out, world } = this;
    const { Identity, Player } = world.components;
    const id = Identity.id[entity];
    const profile = isPlayer(world, entity) ? Player.admission[entity].profile : undefined;
    const traits = profile && { ...world.content.characters.get(profile.tid), face: profile.face, hair: profile.hair };
    const creation = creationOf(traits ?? {}, profile?.opaqueLooks);
    const looks = looksOf(creation).map((value, index) => ({ index, value }));

    out.message(id, WORLD_SERVER_MESSAGES.addActor, {});
    this.sendSpeeds(entity, isOwn ? RecordKind.forSubject : RecordKind.forAll);
    out.message(id, WORLD_SERVER_MESSAGES.place, {
      ...movement.poseOf(entity),
      actorId: profile ? 0 : id,
      arrival: isOwn ? AT_LOGIN : 0,
    });
    out.message(id, WORLD_SERVER_MESSAGES.appearance, { model: modelOf(creation), looks });
    out.message(id, WORLD_SERVER_MESSAGES.name, { name: this.shownName(entity) });
    this.sendState(entity);
    out.message(id, WORLD_SERVER_MESSAGES.zoning, {});
    out.message(id, WORLD_SERVER_MESSAGES.bindScript, playerScript(id, isOwn));
    if (isMoving(world, entity)) movement.follow(entity);
  }

  sendState(entity: number, isDead = !isNpc(this.world, entity) && !isAlive(this.world, entity)): void {
    const state = isDead ? ActorState.dead : ActorState.passive;
    const kind = isPlayer(this.world, entity) ? ActorKind.player : ActorKind.monster;
    this.out.message(this.world.components.Identity.id[entity], WORLD_SERVER_MESSAGES.state, { state, kind });
  }

  /** A client moves its own player, so it must know the speed. Call this only for an event that the player receives. */
  updateOwnSpeed(player: number): void {
    const lastSent = this.ownRuns.get(this.world.components.Player.admission[player]);
    if (lastSent !== this.runOf(player)) this.sendSpeeds(player, RecordKind.forSubject);
  }

  private sendSpeeds(entity: number, to: Audience): void {
    const { Identity, Player } = this.world.components;
    const run = this.runOf(entity);
    if (to === RecordKind.forSubject) this.ownRuns.set(Player.admission[entity], run);
    const speeds = [0, (run * WALK) / RUN, run, run].map((speed, index) => ({ speed, index }));
    this.out.message(Identity.id[entity], WORLD_SERVER_MESSAGES.speeds, { speeds }, to);
  }

  /** Table speeds are tenths of a unit a second. */
  private runOf(entity: number): number {
    return isNpc(this.world, entity) ? RUN : this.world.components.Stats.runSpeed[entity] / 10 / UNITS;
  }
}

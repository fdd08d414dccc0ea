// The steps of DFC's own players: followed, relayed and acknowledged.

import type { MoveRequest } from '../../../../../systems/movement/messages.ts';
import { Dialect } from '../../../../contracts/dialects.ts';
import { findInGame, isMoving, NOBODY, positionOf } from '../../../../engine/entities.ts';
import type { World } from '../../../../engine/world.ts';
import type { PacketSink } from '../../../../engine/zone-codec.ts';
import type { Point } from '../../../../tables/content.ts';
import { followReport } from '../../../common/adapter/steps.ts';
import { behaviourIdOf } from '../../codec/entities.ts';
import type { Move, Step } from '../../codec/updates.ts';
import { placeOf, pointOf, SCALE } from '../places.ts';
import { type Outbox, OWN_PLAYER_ID, type Report, type Stance } from '../records.ts';

/** Two seconds' worth. Of more in one tick, onlookers get the last. */
const MOST_RELAYED = 64;
/** In DFC's units: a step that the world took is no further than this from where it sends the player. */
const ROUNDING = 0.25;
/** A player who comes from another zone may cause no event, so all are looked for this often. */
const ROLL_CALL_MS = 1_000;

export const speaksDfc = (world: World, player: number): boolean =>
  world.components.Connection.dialect[player] === Dialect.dfc;

/** One of DFC's players is, to its client, at the last step accepted, while the world is still walking it there. */
export function shownAt(world: World, player: number): Point {
  if (!speaksDfc(world, player) || !isMoving(world, player)) return positionOf(world, player);
  const { toX, toY, toZ } = world.components.Motion;
  return { x: toX[player], y: toY[player], z: toZ[player] };
}

export function stanceOf(world: World, player: number, at = shownAt(world, player)): Stance {
  return { at: placeOf(at), hitPoints: Math.ceil(world.components.Vitals.hp[player]) };
}

export class OwnSteps {
  private readonly world: World;
  private readonly sink: PacketSink;
  private readonly out: Outbox;
  /** By character id. */
  private readonly players = new Set<number>();
  /** What each has sent for this tick. It never decides a request, as a recording lacks the idle steps. */
  private readonly moves = new Map<number, Move & Report>();
  private rollCallAt = 0;

  constructor(world: World, sink: PacketSink, out: Outbox) {
    this.world = world;
    this.sink = sink;
    this.out = out;
  }

  add(player: number): void {
    this.players.add(this.world.components.Identity.id[player]);
  }

  follow(playerId: number, { behaviourId, sequence, steps }: Move & { behaviourId: number }): MoveRequest | undefined {
    const { moves, world } = this;
    // R-MOVE-4 refuses it, and counts it against its sender.
    if (behaviourId !== behaviourIdOf(OWN_PLAYER_ID)) return { kind: 'move', named: NOBODY, running: true };
    const player = findInGame(world, playerId);
    if (player === NOBODY) return undefined;
    const earlier = moves.get(playerId)?.steps ?? [];
    const all = [...earlier, ...steps].slice(-MOST_RELAYED);
    moves.set(playerId, { sequence, heading: all.at(-1)?.heading, steps: all });
    this.add(player);
    const last = steps.at(-1);
    if (!last) return undefined;
    const at = pointOf(last, world.components.Position.y[player]);
    const request = followReport(world, playerId, at, true);
    // It has turned back within one tick, to where the world still has it.
    const isReturn = !request && earlier.length > 0 && hasQueuedTrip(world, playerId);
    return isReturn ? { kind: 'move', destination: at, running: true } : request;
  }

  /** The world has put the player somewhere, so this tick's steps count for nothing. */
  overrule(playerId: number): Report | undefined {
    const move = this.moves.get(playerId);
    this.moves.delete(playerId);
    return reportOf(move);
  }

  /** The game's client stalls unless it hears its place, so each is told in every tick. */
  answer(): void {
    const { moves, out, players, sink, world } = this;
    if (world.now >= this.rollCallAt) this.callRoll();
    for (const id of players) {
      const player = findInGame(world, id);
      if (player === NOBODY || !speaksDfc(world, player)) {
        players.delete(id);
        continue;
      }
      const [move, stance] = [moves.get(id), stanceOf(world, player)];
      const [last, report] = [move?.steps.at(-1), reportOf(move)];
      const isRefused = last !== undefined && gapBetween(last, stance.at) > ROUNDING;
      if (move && last && !isRefused && sink.addressWatchers(player)) this.relay(player, move.steps, stance);
      sink.addressPlayer(player);
      if (isRefused) out.note({ kind: 'placed', id, report, ...stance });
      out.note({ kind: 'accepted', report, ...stance });
    }
    moves.clear();
  }

  /** The world has judged only the last step, so those that could not have led to it are left out. */
  private relay(player: number, steps: readonly Step[], { at, hitPoints }: Stance): void {
    const { Identity, Stats } = this.world.components;
    // Table speeds are tenths of a unit a second.
    const twoSecondsRun = (2 * Stats.runSpeed[player]) / 10 / SCALE;
    const near = steps.filter((step) => gapBetween(step, at) <= twoSecondsRun + ROUNDING);
    this.out.update(Identity.id[player], { update: 'move', sequence: 0, steps: near, hitPoints });
  }

  private callRoll(): void {
    const { world } = this;
    this.rollCallAt = world.now + ROLL_CALL_MS;
    for (const player of world.names.everyone()) if (speaksDfc(world, player)) this.add(player);
  }
}

const hasQueuedTrip = ({ commands }: World, playerId: number): boolean =>
  commands.some(
    (command) => command.kind === 'request' && command.playerId === playerId && 'destination' in command.request,
  );

const reportOf = (move: Report | undefined): Report | undefined =>
  move && { sequence: move.sequence, heading: move.heading };

const gapBetween = (step: Step, { x, y }: Stance['at']): number => Math.hypot(step.x - x, step.y - y);

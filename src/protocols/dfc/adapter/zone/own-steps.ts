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

/** Two seconds of steps. If more arrive in one tick, only the latest are relayed. */
const MAX_RELAYED = 64;
/** In DFC units. A step counts as accepted if the player's destination is within this distance of it. */
const ROUNDING = 0.25;
/** A handoff from another zone may cause no event, so the zone is scanned for DFC players this often. */
const PLAYER_SCAN_MS = 1_000;

export const speaksDfc = (world: World, player: number): boolean =>
  world.components.Connection.dialect[player] === Dialect.dfc;

/** A moving DFC player is shown at the last accepted step, while the world is still moving the player there. */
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
  /** The steps that each player sent this tick. They must not affect a request, because recordings omit idle steps. */
  private readonly moves = new Map<number, Move & Report>();
  private nextScanAt = 0;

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
    // Another unit's id: R-MOVE-4 refuses the move and counts a violation.
    if (behaviourId !== behaviourIdOf(OWN_PLAYER_ID)) return { kind: 'move', named: NOBODY, running: true };
    const player = findInGame(world, playerId);
    if (player === NOBODY) return undefined;
    const earlier = moves.get(playerId)?.steps ?? [];
    const all = [...earlier, ...steps].slice(-MAX_RELAYED);
    moves.set(playerId, { sequence, heading: all.at(-1)?.heading, steps: all });
    this.add(player);
    const last = steps.at(-1);
    if (!last) return undefined;
    const at = pointOf(last, world.components.Position.y[player]);
    const request = followReport(world, playerId, at, true);
    // The player turned back to the current position within one tick, so the queued move must be replaced.
    const isReturn = !request && earlier.length > 0 && hasQueuedMove(world, playerId);
    return isReturn ? { kind: 'move', destination: at, running: true } : request;
  }

  /** Discards this tick's steps, because the world has repositioned the player. */
  overrule(playerId: number): Report | undefined {
    const move = this.moves.get(playerId);
    this.moves.delete(playerId);
    return reportOf(move);
  }

  /** Acknowledges every player's position in every tick, because the game's client stalls otherwise. */
  answer(): void {
    const { moves, out, players, sink, world } = this;
    if (world.now >= this.nextScanAt) this.scanForPlayers();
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

  /** The world validated only the last step, so steps too far from it are not relayed. */
  private relay(player: number, steps: readonly Step[], { at, hitPoints }: Stance): void {
    const { Identity, Stats } = this.world.components;
    // Table speeds are tenths of a unit a second.
    const twoSecondsRun = (2 * Stats.runSpeed[player]) / 10 / SCALE;
    const near = steps.filter((step) => gapBetween(step, at) <= twoSecondsRun + ROUNDING);
    this.out.update(Identity.id[player], { update: 'move', sequence: 0, steps: near, hitPoints });
  }

  private scanForPlayers(): void {
    const { world } = this;
    this.nextScanAt = world.now + PLAYER_SCAN_MS;
    for (const player of world.names.everyone()) if (speaksDfc(world, player)) this.add(player);
  }
}

const hasQueuedMove = ({ commands }: World, playerId: number): boolean =>
  commands.some(
    (command) => command.kind === 'request' && command.playerId === playerId && 'destination' in command.request,
  );

const reportOf = (move: Report | undefined): Report | undefined =>
  move && { sequence: move.sequence, heading: move.heading };

const gapBetween = (step: Step, { x, y }: Stance['at']): number => Math.hypot(step.x - x, step.y - y);

import type { BlowOutcome } from '../../../engine/events.ts';
import type { PacketSink } from '../../../engine/play.ts';
import { type PacketLayout, PacketWriter, type Values, writePacket } from '../../../protocol/aupacket/codec.ts';
import { setVec3 } from '../../../protocol/aupacket/fields.ts';
import { action, BlowResult, CharacterOp, character, move } from '../../../protocol/aupacket/layouts/character.ts';
import { stencil } from '../../../protocol/aupacket/stencil.ts';
import type { Point } from '../../../tables/content.ts';

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };

const MOVE = stencil(
  move,
  { cid: 0, position: ORIGIN, destination: ORIGIN, moveFlags: 0, direction: 0 },
  { cid: 'cid', position: 'position', destination: 'destination', moveFlags: 'moveFlags' },
);

const REMOVAL = stencil(character, { op: CharacterOp.remove, cid: 0 }, { cid: 'cid' });

const BLOW = { attackerCid: 0, targetCid: 0, result: 0, combo: 1, forced: 1 };

const HIT = stencil(
  action,
  { ...BLOW, factors: { result: { points: { hp: 0, mp: 0, damageNormal: 0 } }, points: { hp: 0, mp: 0 } } },
  {
    attackerCid: 'attackerCid',
    targetCid: 'targetCid',
    result: 'result',
    effectiveHp: 'factors.result.points.hp',
    effectiveMp: 'factors.result.points.mp',
    damage: 'factors.result.points.damageNormal',
    hp: 'factors.points.hp',
    mp: 'factors.points.mp',
  },
);

/** Adds packets to the tick's batch: any packet by its layout, and the most frequent ones from stencils. */
export class Outbox {
  readonly sink: PacketSink;
  private readonly scratch = new PacketWriter();

  constructor(sink: PacketSink) {
    this.sink = sink;
  }

  packet<L extends PacketLayout>(of: L, values: Values<L>): void {
    const { scratch } = this;
    scratch.length = 0;
    writePacket(scratch, of, values);
    this.sink.add(scratch.bytes.subarray(0, scratch.length));
  }

  move(cid: number, from: Point, to: Point, moveFlags: number): void {
    const start = this.sink.add(MOVE.bytes);
    const { view } = this.sink;
    view.setInt32(start + MOVE.at.cid, cid, true);
    setVec3(view, start + MOVE.at.position, from.x, from.y, from.z);
    setVec3(view, start + MOVE.at.destination, to.x, to.y, to.z);
    view.setUint8(start + MOVE.at.moveFlags, moveFlags);
  }

  removal(cid: number): void {
    const start = this.sink.add(REMOVAL.bytes);
    this.sink.view.setInt32(start + REMOVAL.at.cid, cid, true);
  }

  blow(attackerCid: number, targetCid: number, outcome: BlowOutcome, damage: number, hp: number, mp: number): void {
    if (damage === 0) {
      this.packet(action, { ...BLOW, attackerCid, targetCid, result: BlowResult[outcome] });
      return;
    }
    const start = this.sink.add(HIT.bytes);
    const { view } = this.sink;
    view.setInt32(start + HIT.at.attackerCid, attackerCid, true);
    view.setInt32(start + HIT.at.targetCid, targetCid, true);
    view.setInt8(start + HIT.at.result, BlowResult[outcome]);
    view.setInt32(start + HIT.at.effectiveHp, hp, true);
    view.setInt32(start + HIT.at.effectiveMp, mp, true);
    view.setInt32(start + HIT.at.damage, -damage, true);
    view.setInt32(start + HIT.at.hp, hp, true);
    view.setInt32(start + HIT.at.mp, mp, true);
  }
}

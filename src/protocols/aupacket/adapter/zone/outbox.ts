import type { HitOutcome } from '../../../../../systems/combat/messages.ts';
import { type TextEncoding, UTF8 } from '../../../../base/text.ts';
import type { PacketSink } from '../../../../engine/zone-codec.ts';
import type { Point } from '../../../../tables/content.ts';
import { type PacketLayout, PacketWriter, type Values, writePacket } from '../../codec/codec.ts';
import { canCarry, layoutIn } from '../../codec/dialect-32.ts';
import { setVec3 } from '../../codec/fields.ts';
import type { Format } from '../../codec/formats.ts';
import { action, CharacterOp, character, HitResult, move } from '../../codec/layouts/character.ts';
import { type Stencil, stencil } from '../../codec/stencil.ts';

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };

const ATTACK = { attackerCid: 0, targetCid: 0, result: 0, combo: 1, forced: 1 };

const HIT = { ...ATTACK, factors: { result: { points: { hp: 0, mp: 0, damageNormal: 0 } }, points: { hp: 0, mp: 0 } } };
const HIT_HOLES = {
  attackerCid: 'attackerCid',
  targetCid: 'targetCid',
  result: 'result',
  effectiveHp: 'factors.result.points.hp',
  effectiveMp: 'factors.result.points.mp',
  damage: 'factors.result.points.damageNormal',
  hp: 'factors.points.hp',
  mp: 'factors.points.mp',
} as const;

const MOVE = { cid: 0, position: ORIGIN, destination: ORIGIN, moveFlags: 0, direction: 0 };
const MOVE_HOLES = { cid: 'cid', position: 'position', destination: 'destination', moveFlags: 'moveFlags' } as const;

/** Adds packets to the tick's batch: any packet by its layout, and the most frequent ones from stencils. */
export class Outbox {
  readonly sink: PacketSink;
  readonly format: Format;
  readonly encoding: TextEncoding;
  private readonly scratch = new PacketWriter();
  private readonly moveStencil: Stencil<keyof typeof MOVE_HOLES>;
  private readonly removalStencil: Stencil<'cid'>;
  private readonly hitStencil: Stencil<keyof typeof HIT_HOLES>;

  constructor(sink: PacketSink, format: Format, encoding: TextEncoding) {
    this.sink = sink;
    this.format = format;
    this.encoding = encoding;
    this.scratch.encoding = encoding;
    this.moveStencil = stencil(layoutIn(format, move), MOVE, MOVE_HOLES);
    this.removalStencil = stencil(layoutIn(format, character), { op: CharacterOp.remove, cid: 0 }, { cid: 'cid' });
    this.hitStencil = stencil(layoutIn(format, action), HIT, HIT_HOLES);
  }

  /** Scales a text limit of the game's own client to this encoding. UTF-8 needs up to four bytes per character. */
  roomFor(bytes: number): number {
    return this.encoding === UTF8 ? 4 * bytes : bytes;
  }

  /** Drops a packet whose type or size this client's format cannot carry. */
  packet<L extends PacketLayout>(of: L, values: Values<L>): void {
    const { format, scratch } = this;
    scratch.length = 0;
    writePacket(scratch, layoutIn(format, of), values);
    if (canCarry(format, of.type, scratch.length)) this.sink.add(scratch.bytes.subarray(0, scratch.length));
  }

  move(cid: number, from: Point, to: Point, moveFlags: number): void {
    const { bytes, at } = this.moveStencil;
    const start = this.sink.add(bytes);
    const { view } = this.sink;
    view.setInt32(start + at.cid, cid, true);
    setVec3(view, start + at.position, from.x, from.y, from.z);
    setVec3(view, start + at.destination, to.x, to.y, to.z);
    view.setUint8(start + at.moveFlags, moveFlags);
  }

  removal(cid: number): void {
    const { bytes, at } = this.removalStencil;
    const start = this.sink.add(bytes);
    this.sink.view.setInt32(start + at.cid, cid, true);
  }

  hit(attackerCid: number, targetCid: number, outcome: HitOutcome, damage: number, hp: number, mp: number): void {
    if (damage === 0) {
      this.packet(action, { ...ATTACK, attackerCid, targetCid, result: HitResult[outcome] });
      return;
    }
    const { bytes, at } = this.hitStencil;
    const start = this.sink.add(bytes);
    const { view } = this.sink;
    view.setInt32(start + at.attackerCid, attackerCid, true);
    view.setInt32(start + at.targetCid, targetCid, true);
    view.setInt8(start + at.result, HitResult[outcome]);
    view.setInt32(start + at.effectiveHp, hp, true);
    view.setInt32(start + at.effectiveMp, mp, true);
    view.setInt32(start + at.damage, -damage, true);
    view.setInt32(start + at.hp, hp, true);
    view.setInt32(start + at.mp, mp, true);
  }
}

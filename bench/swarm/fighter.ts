import { FirstId } from '../../src/contracts/characters.ts';
import { FRAME_HEADER_BYTES } from '../../src/protocols/aupacket/codec/frames.ts';
import { ActionStatus, action, CharacterOp, character } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemOp, ItemStatus, item } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import type { FieldsOf, Packet } from '../../src/protocols/aupacket/codec/packets.ts';
import { readUint32 } from '../../src/protocols/common/codec/bytes.ts';
import type { Point } from '../../src/tables/content.ts';
import { Rotation } from '../raid.ts';
import { FIGHTER_REACTION_MS } from '../scenarios.ts';
import type { Player } from './enter.ts';
import type { Plan } from './plan.ts';

/** A bot that attacks the nearest living monster, loots it, and resurrects itself. */
export class Fighter {
  private readonly player: Player;
  private readonly plan: Plan;
  /** Where each living monster in view appeared. Good enough, since the attacker walks to the monster. */
  private readonly prey = new Map<number, Point>();
  private readonly loot: number[] = [];
  /**
   * The first encrypted word of each kind of frame that this bot ignores. A packet's first block holds its size and
   * type, and ECB encrypts equal blocks alike, so most frames can be skipped without decrypting them.
   */
  private readonly uselessHeads: number[] = [];
  private head = 0;
  private position: Point;
  private target = 0;
  private isDead = false;

  private readonly rotation: Rotation | undefined;

  constructor(player: Player, plan: Plan, casts = false) {
    this.rotation = casts ? new Rotation() : undefined;
    this.player = player;
    this.plan = plan;
    this.position = player.position;
    player.channel.listeners.add((packet) => this.hear(packet));
  }

  skipUselessFrames(): void {
    this.player.channel.wants = (frame) => {
      this.head = readUint32(frame, FRAME_HEADER_BYTES) | 0;
      return !this.uselessHeads.includes(this.head);
    };
  }

  /** Returns the milliseconds until the next action. */
  act(): number {
    const { channel, cid } = this.player;
    if (this.isDead) channel.send(character, { op: CharacterOp.resurrect, cid });
    else if (this.target === 0) {
      for (const iid of this.loot.splice(0)) channel.send(item, { op: ItemOp.pickUp, iid });
      this.target = this.nearest();
      if (this.target !== 0) channel.send(action, { attackerCid: cid, targetCid: this.target, forced: 0 });
    } else this.rotation?.cast(channel, cid, this.target, performance.now());
    return FIGHTER_REACTION_MS;
  }

  private nearest(): number {
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    for (const [cid, { x, z }] of this.prey) {
      const squared = (x - this.position.x) ** 2 + (z - this.position.z) ** 2;
      if (squared < least) [best, least] = [cid, squared];
    }
    return best;
  }

  private hear({ name, fields }: Packet): void {
    if (name === 'view') this.see(fields.character);
    else if (name === 'character' && fields.op !== CharacterOp.add) this.follow(fields);
    else if (name === 'item') {
      const isGroundItem = fields.op === ItemOp.add && fields.status === ItemStatus.ground;
      if (isGroundItem && fields.ownerCid === this.player.cid) this.loot.push(fields.iid ?? 0);
    } else if (this.player.channel.wants) this.uselessHeads.push(this.head);
  }

  private see({ cid = 0, tid = 0, actionStatus, position }: FieldsOf<'view'>['character'] = {}): void {
    const isPrey = cid >= FirstId.monster && actionStatus !== ActionStatus.dead && !this.plan.harmless.has(tid);
    if (isPrey && position) this.prey.set(cid, position);
  }

  private follow({ op, cid = 0, actionStatus, move }: FieldsOf<'character'>): void {
    if (cid === this.player.cid) {
      if (actionStatus !== undefined) this.isDead = actionStatus === ActionStatus.dead;
      if (move?.position) this.position = move.position;
      // Death and being moved both end an attack.
      if (this.isDead || move) this.target = 0;
    } else if (op === CharacterOp.remove || actionStatus === ActionStatus.dead) {
      if (cid === this.target) {
        if (op !== CharacterOp.remove) this.position = this.prey.get(cid) ?? this.position;
        this.target = 0;
      }
      this.prey.delete(cid);
    }
  }
}

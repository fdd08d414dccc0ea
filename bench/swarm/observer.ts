import type { Channel } from '../../src/client/channel.ts';
import { WorldModel } from '../../src/client/world-model.ts';
import { CharacterOp } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemOp, item } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import type { FieldsOf, Packet } from '../../src/protocols/aupacket/codec/packets.ts';
import type { Walker } from './walker.ts';

/** Probe ids stay below every real ground item's id, so the pick-up is refused. */
const MAX_PROBE_IDS = 1_000_000;

/** The measurements that all observers share. */
export interface Observations {
  readonly ownActionMs: number[];
  readonly bystanderMs: number[];
  readonly walkers: ReadonlyMap<number, Pick<Walker, 'clicks'>>;
  /** False if scripts may kill walkers, since a dead walker's clicks are not broadcast. */
  readonly expectsEveryClick: boolean;
}

/**
 * Decodes, checks and times everything that one player receives. An observer that probes does not time other players'
 * moves, because each probe's reply flushes them early.
 */
export class Observer {
  private readonly model = new WorldModel();
  private readonly observations: Observations;
  private readonly probes: boolean;
  private readonly probesSentAt = new Map<number, number>();
  private readonly lastClickHeard = new Map<number, number>();
  private lastProbe = 0;
  private missedClicks = 0;
  /** The player who has just appeared. A move packet right after that is a move in progress, not a new click. */
  private newcomer = 0;

  constructor(observations: Observations, probes: boolean) {
    this.observations = observations;
    this.probes = probes;
  }

  get fault(): string | undefined {
    return this.missedClicks > 0
      ? `${this.missedClicks} clicks in view were never heard`
      : this.model.contradictions[0];
  }

  /** Returns the age of each unanswered probe, in milliseconds. */
  waits(): number[] {
    return [...this.probesSentAt.values()].map((at) => performance.now() - at);
  }

  probe(channel: Channel): void {
    const iid = (this.lastProbe++ % MAX_PROBE_IDS) + 1;
    this.probesSentAt.set(iid, performance.now());
    channel.send(item, { op: ItemOp.pickUp, iid });
  }

  readonly hear = (packet: Packet): void => {
    const { name, fields } = packet;
    this.model.apply(packet);
    if (name === 'item') return this.hearAnswer(fields);
    if (name === 'move' && fields.cid !== this.newcomer) this.hearMove(fields);
    this.newcomer = name === 'character' && fields.op === CharacterOp.add ? (fields.cid ?? 0) : 0;
    if (name === 'character' && fields.op === CharacterOp.remove) this.lastClickHeard.delete(fields.cid ?? 0);
  };

  private hearAnswer({ op, iid = 0 }: FieldsOf<'item'>): void {
    const sentAt = op === ItemOp.pickUpResult ? this.probesSentAt.get(iid) : undefined;
    if (sentAt === undefined) return;
    this.probesSentAt.delete(iid);
    this.observations.ownActionMs.push(performance.now() - sentAt);
  }

  private hearMove({ cid = 0, destination }: FieldsOf<'move'>): void {
    const { bystanderMs, expectsEveryClick, walkers } = this.observations;
    const click = walkers.get(cid)?.clicks.findLast(({ to }) => to.x === destination?.x && to.z === destination.z);
    if (!click) return;
    if (!this.probes) bystanderMs.push(performance.now() - click.at);
    const last = this.lastClickHeard.get(cid);
    if (expectsEveryClick && last !== undefined) this.missedClicks += Math.max(0, click.serial - last - 1);
    this.lastClickHeard.set(cid, click.serial);
  }
}

import { MalformedError } from '../../../base/errors.ts';
import type { Peer, Wire, WireSession } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { StagedRecords } from '../../common/adapter/records.ts';
import { SubpacketType, sourceOf, typeOf, wrap } from '../codec/envelope.ts';
import { WORLD_CONTROLS, WORLD_REQUESTS, WORLD_SERVER_MESSAGES } from '../codec/world.ts';
import { Inbox, logSubpacket } from './inbox.ts';
import { RecordKind, type Signal, signalIn } from './records.ts';

export const FROM_CLIENT = { ...WORLD_CONTROLS, ...WORLD_REQUESTS };
const FROM_SERVER = { ...WORLD_CONTROLS, ...WORLD_SERVER_MESSAGES };

export function createWorldWire(settings: Settings): Wire {
  const staged = new StagedRecords();
  return {
    open: (peer) => new WorldSession(peer, new Inbox(settings), staged),
    stage: (packets, queue) => staged.stage(packets, queue),
  };
}

/** A Zone or a Chat connection. It addresses each game message to its own player. */
export class WorldSession implements WireSession {
  readonly inbox: Inbox;
  actorId = 0;
  /** Returns the SubPackets to send for a signal. */
  onSignal: ((signal: Signal) => readonly Uint8Array[]) | undefined;
  onEnd: (() => void) | undefined;
  private readonly peer: Peer;
  private readonly staged: StagedRecords;

  constructor(peer: Peer, inbox: Inbox, staged: StagedRecords) {
    this.peer = peer;
    this.inbox = inbox;
    this.staged = staged;
  }

  push(chunk: Uint8Array): void {
    this.inbox.push(chunk);
  }

  next(): Uint8Array | undefined {
    const subpacket = this.inbox.next();
    if (subpacket && this.peer.isLogged) logSubpacket(this.peer, 'client', FROM_CLIENT, subpacket);
    if (subpacket && typeOf(subpacket) >= SubpacketType.firstPrivate)
      throw new MalformedError(`SubPacket type ${typeOf(subpacket)} is for servers alone`);
    return subpacket;
  }

  send(subpackets: readonly Uint8Array[]): void {
    const { actorId, peer } = this;
    if (peer.isLogged) for (const subpacket of subpackets) logSubpacket(peer, 'server', FROM_SERVER, subpacket);
    if (subpackets.length > 0) peer.write(wrap(subpackets, { timeMs: Date.now(), target: actorId }));
  }

  flush(first: number, count: number): void {
    const subpackets: Uint8Array[] = [];
    for (let index = first; index < first + count; index++) {
      const record = this.staged.at(index);
      const [kind, subpacket] = [record[0], record.subarray(1)];
      if (kind === RecordKind.signal) subpackets.push(...(this.onSignal?.(signalIn(record)) ?? []));
      else if (
        kind === RecordKind.forAll ||
        (kind === RecordKind.forSubject) === (sourceOf(subpacket) === this.actorId)
      )
        subpackets.push(subpacket);
    }
    this.send(subpackets);
  }

  dispose(): void {
    this.onEnd?.();
  }
}

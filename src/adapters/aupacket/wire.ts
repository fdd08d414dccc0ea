import { randomBytes } from 'node:crypto';
import type { Peer, Wire, WireSession } from '../../messages/adapter.ts';
import { MalformedError } from '../../messages/errors.ts';
import { encodePacket, PACKET_START, readPacket } from '../../protocol/aupacket/codec.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  KEY_BYTES,
  paddedSize,
  UnitSplitter,
  withoutPadding,
} from '../../protocol/aupacket/frames.ts';
import { HandshakeOp, handshake } from '../../protocol/aupacket/layouts/session.ts';
import { Sealer } from '../../protocol/aupacket/sealer.ts';
import type { Settings } from '../../settings/schema.ts';

const NO_KEY = -1;
const SET_ALGORITHM = encodePacket(handshake, { op: HandshakeOp.setAlgorithm });
const COMPLETE = encodePacket(handshake, { op: HandshakeOp.complete });

export function createWire(settings: Settings): Wire {
  const sealer = new Sealer();
  return {
    open: (peer) => new Session(peer, sealer, settings),
    stage: (packets, queue) => sealer.stage(packets, queue),
  };
}

class Session implements WireSession {
  private readonly peer: Peer;
  private readonly sealer: Sealer;
  private readonly splitter: UnitSplitter;
  private readonly sealsWithClientKey: boolean;
  // Slots of the sealer. Which of them exist says how far the handshake is.
  private serverKey = NO_KEY;
  private clientKey = NO_KEY;
  private counter = 1;

  constructor(peer: Peer, sealer: Sealer, settings: Settings) {
    this.peer = peer;
    this.sealer = sealer;
    this.splitter = new UnitSplitter(CLIENT_FRAME, settings['limits.frame_bytes']);
    this.sealsWithClientKey = settings['aupacket.frame_key'] === 'client';
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  next(): Uint8Array | undefined {
    for (let unit = this.splitter.next(); unit; unit = this.splitter.next()) {
      const isClear = unit[0] === PACKET_START;
      if (this.clientKey !== NO_KEY) {
        if (isClear) throw new MalformedError('a clear packet came after the handshake');
        return withoutPadding(this.sealer.decrypt(this.clientKey, cipherTextOf(unit, CLIENT_FRAME)));
      }
      if (!isClear) throw new MalformedError('a frame came before the handshake was complete');
      this.shakeHands(unit);
    }
    return undefined;
  }

  send(packets: readonly Uint8Array[]): void {
    const queue = new Int32Array(packets.length);
    const padded = new Uint8Array(packets.reduce((sum, packet) => sum + paddedSize(packet.length), 0));
    for (let index = 0, offset = 0; index < packets.length; offset += paddedSize(packets[index++].length)) {
      queue[index] = offset;
      padded.set(packets[index], offset);
    }
    this.sealer.stage(padded, queue);
    this.flush(0, packets.length, padded.length);
  }

  flush(first: number, count: number, paddedBytes: number): void {
    const key = this.sealsWithClientKey ? this.clientKey : this.serverKey;
    if (key === NO_KEY) return;
    this.peer.write(this.sealer.seal(key, first, count, paddedBytes, this.counter));
    this.counter = (this.counter + count) | 0;
  }

  dispose(): void {
    for (const key of [this.serverKey, this.clientKey]) if (key !== NO_KEY) this.sealer.removeKey(key);
    this.serverKey = NO_KEY;
    this.clientKey = NO_KEY;
  }

  private shakeHands(packet: Uint8Array): void {
    const { op, key } = readPacket(handshake, packet);
    const expected = this.serverKey === NO_KEY ? HandshakeOp.request : HandshakeOp.clientKey;
    if (op !== expected) throw new MalformedError(`handshake op ${op} came where op ${expected} belongs`);

    if (op === HandshakeOp.request) {
      const serverKey = randomBytes(KEY_BYTES);
      this.serverKey = this.sealer.addKey(serverKey);
      this.peer.write(
        Buffer.concat([SET_ALGORITHM, encodePacket(handshake, { op: HandshakeOp.serverKey, key: serverKey })]),
      );
    } else {
      if (key?.length !== KEY_BYTES)
        throw new MalformedError(`the client key has ${key?.length ?? 0} bytes, not ${KEY_BYTES}`);
      this.clientKey = this.sealer.addKey(this.sealer.decrypt(this.serverKey, key));
      this.send([COMPLETE]);
    }
  }
}

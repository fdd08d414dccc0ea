import { randomBytes } from 'node:crypto';
import { codePage } from '../../../base/code-page.ts';
import { MalformedError } from '../../../base/errors.ts';
import type { TextEncoding } from '../../../base/text.ts';
import type { Peer, Wire, WireSession } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { encodePacket, PACKET_START, type PacketLayout, readPacket, type Values } from '../codec/codec.ts';
import { encodeIn, layoutIn } from '../codec/dialect-32.ts';
import { FORMAT_32, FORMAT_64, tickOf, withTick } from '../codec/formats.ts';
import { CLIENT_FRAME, cipherTextOf, KEY_BYTES, paddedSize, UnitSplitter, withoutPadding } from '../codec/frames.ts';
import { HandshakeOp, handshake } from '../codec/layouts/session.ts';
import { decodeIn, type FieldsOf, type Packet } from '../codec/packets.ts';
import { Sealer } from '../codec/sealer.ts';
import { describePacket } from './packet-log.ts';

const NO_KEY = -1;
const SET_ALGORITHM = encodePacket(handshake, { op: HandshakeOp.setAlgorithm });
const COMPLETE = encodePacket(handshake, { op: HandshakeOp.complete });

export function createWire(settings: Settings): Wire {
  // Inbound keys have their own memory, so that a flush reads the outbound keys contiguously. That is a third faster.
  const sealer = new Sealer();
  const opener = new Sealer();
  return {
    open: (peer) => new Session(peer, sealer, opener, settings),
    stage: (packets, queue) => sealer.stage(packets, queue),
  };
}

export class Session implements WireSession {
  /** The 64-bit or 32-bit format, detected from the client's first packet. */
  format = FORMAT_64;
  encoding: TextEncoding;
  private readonly peer: Peer;
  private readonly sealer: Sealer;
  private readonly opener: Sealer;
  private readonly splitter: UnitSplitter;
  private readonly sealsWithClientKey: boolean;
  private readonly accepts32Bit: boolean;
  // Key slots in `sealer` and `opener`. Which of them are set shows how far the handshake has got.
  private outboundKey = NO_KEY;
  private inboundKey = NO_KEY;
  private counter = 1;
  /** The timestamp of a 32-bit client's last packet, echoed in each of ours. Signed, so that V8 does not box it. */
  private tick = 0;

  constructor(peer: Peer, sealer: Sealer, opener: Sealer, settings: Settings) {
    this.peer = peer;
    this.encoding = codePage(settings['aupacket.text_encoding']);
    this.sealer = sealer;
    this.opener = opener;
    this.splitter = new UnitSplitter(CLIENT_FRAME, settings['limits.frame_bytes']);
    this.sealsWithClientKey = settings['aupacket.frame_key'] === 'client';
    this.accepts32Bit = settings['aupacket.accept_32_bit'];
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  next(): Uint8Array | undefined {
    if (this.inboundKey === NO_KEY && !this.finishHandshake()) return undefined;
    const unit = this.splitter.next();
    if (!unit) return undefined;
    if (unit[0] === PACKET_START) throw new MalformedError('a clear packet came after the handshake');
    const { format } = this;
    const plain = this.opener.decryptInPlace(this.inboundKey, cipherTextOf(unit, CLIENT_FRAME, format));
    const packet = withoutPadding(plain, format);
    if (format !== FORMAT_64) this.tick = tickOf(plain) | 0;
    if (this.peer.isLogged) this.peer.logPacket('client', describePacket(packet, format, this.encoding));
    return packet;
  }

  decode(packet: Uint8Array): Packet {
    return decodeIn(this.format, packet, this.encoding);
  }

  encode<L extends PacketLayout>(of: L, values: Values<L>): Uint8Array {
    return encodeIn(this.format, of, values, this.encoding);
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
    if (this.outboundKey === NO_KEY) return;
    const { counter, format, outboundKey, sealer } = this;
    if (this.peer.isLogged) {
      for (let index = first; index < first + count; index++) {
        this.peer.logPacket('server', describePacket(sealer.stagedPacket(index, format), format, this.encoding));
      }
    }
    if (format === FORMAT_64) this.peer.write(sealer.seal(outboundKey, first, count, paddedBytes, counter));
    else this.peer.write(sealer.seal32(outboundKey, first, count, paddedBytes, counter, this.tick));
    this.counter = (counter + count) | 0;
  }

  dispose(): void {
    if (this.outboundKey !== NO_KEY) this.sealer.removeKey(this.outboundKey);
    if (this.inboundKey !== NO_KEY) this.opener.removeKey(this.inboundKey);
    this.outboundKey = NO_KEY;
    this.inboundKey = NO_KEY;
  }

  /** Handles the handshake packets that have arrived. Returns true once the handshake is complete. */
  private finishHandshake(): boolean {
    if (this.outboundKey === NO_KEY) this.recogniseClient();
    while (this.inboundKey === NO_KEY) {
      const unit = this.splitter.next();
      if (!unit) return false;
      if (unit[0] !== PACKET_START) throw new MalformedError('a frame came before the handshake was complete');
      this.shakeHands(unit);
    }
    return true;
  }

  /** Detects the 32-bit client by its handshake type. No 64-bit packet within the limits has that byte. */
  private recogniseClient(): void {
    const { splitter } = this;
    if (splitter.peek(0) !== PACKET_START || splitter.peek(FORMAT_32.sizeEnd) !== handshake.type) return;
    if (!this.accepts32Bit) throw new MalformedError('it is the 32-bit client, and aupacket.accept_32_bit is off');
    this.format = FORMAT_32;
    splitter.format = FORMAT_32;
  }

  private shakeHands(packet: Uint8Array): void {
    const { op, key } = readPacket(layoutIn(this.format, handshake), packet);
    if (this.format === FORMAT_32) this.tick = tickOf(packet) | 0;
    const expected = this.outboundKey === NO_KEY ? HandshakeOp.request : HandshakeOp.clientKey;
    if (op !== expected) throw new MalformedError(`handshake op ${op} came where op ${expected} belongs`);
    if (op === HandshakeOp.request) this.sendServerKey();
    else this.takeClientKey(key);
  }

  private sendServerKey(): void {
    const key = randomBytes(KEY_BYTES);
    this.outboundKey = this.sealer.addKey(key);
    const answer = { op: HandshakeOp.serverKey, key };
    if (this.format === FORMAT_32) this.sendClear(answer);
    else this.peer.write(Buffer.concat([SET_ALGORITHM, encodePacket(handshake, answer)]));
  }

  private takeClientKey(key: Uint8Array = new Uint8Array(0)): void {
    if (key.length !== KEY_BYTES) throw new MalformedError(`the client key has ${key.length} bytes, not ${KEY_BYTES}`);
    this.sealer.decryptInPlace(this.outboundKey, key);
    this.inboundKey = this.opener.addKey(key);
    if (this.sealsWithClientKey) {
      this.sealer.removeKey(this.outboundKey);
      this.outboundKey = this.sealer.addKey(key);
    }
    this.peer.handshakeDone();
    if (this.format === FORMAT_32) this.sendClear({ op: HandshakeOp.complete });
    else this.send([COMPLETE]);
  }

  /** The 32-bit client's handshake is all in clear, and has no SET_ALGO. */
  private sendClear(step: FieldsOf<'handshake'>): void {
    this.peer.write(withTick(this.encode(handshake, step), this.tick));
  }
}

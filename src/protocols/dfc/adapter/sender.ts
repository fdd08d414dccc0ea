import type { Peer } from '../../../contracts/adapter.ts';
import { ENTITY_CHANNEL, OpCode, type Operation, StreamEnd, writeOperation } from '../codec/entities.ts';
import { type Frame, FrameType, Route, writeFrame } from '../codec/frames.ts';
import { encodeGatewayMessage, type GatewayMessage } from '../codec/gateway-messages.ts';
import { encodeServerMessage, type ServerMessage } from '../codec/server-messages.ts';
import { type Address, Writer } from '../codec/values.ts';
import { describeForLog } from './packet-log.ts';

/** Nothing is routed by this address, so all clients share it. */
export const CLIENT_ADDRESS: Address = '1.50';
/** Streams are split at this size, or a crowd's appearance would exceed the client's frame limit. */
const MAX_STREAM_BYTES = 65_536;
/** A buffer that has grown beyond this is let go after the write. */
const MAX_KEPT = 8_192;

/** Gathers one connection's frames for one write. Operations that follow each other share a stream. */
export class Sender {
  private readonly peer: Peer;
  private frames = new Writer();
  private stream = new Writer();

  constructor(peer: Peer) {
    this.peer = peer;
  }

  gateway(message: GatewayMessage): void {
    this.endStream();
    this.frame(encodeGatewayMessage(message));
  }

  message(message: ServerMessage): void {
    this.payload(encodeServerMessage(message));
  }

  payload(payload: Uint8Array): void {
    this.endStream();
    this.frame({ route: Route.channels, payload });
  }

  operations(...operations: Operation[]): void {
    const stream = this.openStream();
    for (const operation of operations) writeOperation(stream, operation);
  }

  /** `update` is already encoded, including its trailing hit points. */
  update(behaviourId: number, update: Uint8Array): void {
    this.openStream().u8(OpCode.updateComponent).u16(behaviourId).raw(update);
  }

  write(): void {
    this.endStream();
    const { frames } = this;
    if (frames.length > 0) this.peer.write(frames.bytes.subarray(0, frames.length));
    frames.length = 0;
    if (frames.bytes.length > MAX_KEPT) this.frames = new Writer();
    if (this.stream.bytes.length > MAX_KEPT) this.stream = new Writer();
  }

  private openStream(): Writer {
    if (this.stream.length >= MAX_STREAM_BYTES) this.endStream();
    return this.stream.length === 0 ? this.stream.u8(ENTITY_CHANNEL) : this.stream;
  }

  private endStream(): void {
    const { stream } = this;
    if (stream.length === 0) return;
    stream.u8(StreamEnd.plain);
    this.frame({ route: Route.channels, payload: stream.bytes.subarray(0, stream.length) });
    stream.length = 0;
  }

  private frame({ route, payload }: Pick<Frame, 'route' | 'payload'>): void {
    const frame = { type: FrameType.gateway, destination: CLIENT_ADDRESS, route, payload };
    if (this.peer.isLogged) this.peer.logPacket('server', describeForLog(frame, 'server'));
    writeFrame(this.frames, frame);
  }
}

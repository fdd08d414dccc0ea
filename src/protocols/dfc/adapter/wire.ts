import type { Peer, WireSession } from '../../../contracts/adapter.ts';
import { TooLargeError } from '../../../contracts/limits.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { StagedRecords } from '../../common/adapter/records.ts';
import { decodeFrame, type Frame, FrameSplitter } from '../codec/frames.ts';
import { describeForLog } from './packet-log.ts';
import { readRecord } from './records.ts';
import { Scene } from './scene.ts';
import { Sender } from './sender.ts';

/** A crash report may far exceed `limits.frame_bytes`. Such frames are capped, since a few bytes can inflate to one. */
export const MAX_LARGE_FRAMES = 8;

/** One connection's frames. Its packets are whole frames on the way in, and channel messages on the way out. */
export class Session implements WireSession {
  readonly sender: Sender;
  readonly scene: Scene;
  private readonly peer: Peer;
  private readonly staged: StagedRecords;
  private readonly usualBytes: number;
  private readonly splitter = new FrameSplitter();
  private largeFrames = 0;

  constructor(peer: Peer, staged: StagedRecords, settings: Settings) {
    this.peer = peer;
    this.staged = staged;
    this.usualBytes = settings['limits.frame_bytes'];
    this.sender = new Sender(peer);
    this.scene = new Scene(peer, this.sender);
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  next(): Uint8Array | undefined {
    return this.splitter.next();
  }

  /** Decodes and inflates a frame that `next` returned. */
  open(packet: Uint8Array): Frame {
    const { peer, usualBytes } = this;
    const frame = decodeFrame(packet);
    if (Math.max(packet.length, frame.payload.length) > usualBytes && ++this.largeFrames > MAX_LARGE_FRAMES)
      throw new TooLargeError(`it sent more than ${MAX_LARGE_FRAMES} frames of over ${usualBytes} bytes`);
    if (peer.isLogged) peer.logPacket('client', describeForLog(frame, 'client'));
    return frame;
  }

  send(packets: readonly Uint8Array[]): void {
    for (const packet of packets) this.sender.payload(packet);
    this.sender.write();
  }

  flush(first: number, count: number): void {
    for (let index = first; index < first + count; index++) this.scene.take(readRecord(this.staged.at(index)));
    this.sender.write();
  }

  dispose(): void {}
}

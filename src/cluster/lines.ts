// NATS delivers a message at most once. A line repeats each request until it is answered, and its far end drops repeats.
import { setTimeout as delay } from 'node:timers/promises';
import type { NatsConnection } from '@nats-io/transport-node';
import { backoffMs } from './backoff.ts';

/** The line's number and the offset of what follows, as 64-bit floats. */
const HEADER_BYTES = 16;
const LENGTH_BYTES = 4;
const MOST_PAYLOAD_BYTES = 262_144;
const ANSWER_MS = 500;
const OUT_OF_STEP = Uint8Array.of(1);

/** What fits in one NATS message, beside a header of ours. */
export const roomIn = (nats: NatsConnection): number =>
  Math.min(MOST_PAYLOAD_BYTES, (nats.info?.max_payload ?? MOST_PAYLOAD_BYTES) - 64);

/** Sends messages of any size to one process, in order and once each, until it is closed. */
export class OutgoingLine {
  backlogBytes = 0;
  /** When the attempts that are failing began, if they are. */
  failingSince: number | undefined;
  /** Settles when all that was sent so far has arrived, or the line is closed. */
  drained: Promise<void> = Promise.resolve();
  isClosed = false;
  private readonly nats: NatsConnection;
  private readonly subject: string;
  private readonly number: number;
  private readonly onFailure: (isFinal: boolean) => void;
  private parts: Uint8Array[] = [];
  private offset = 0;

  /** `number` must be higher than that of any earlier line between the two. */
  constructor(nats: NatsConnection, subject: string, number: number, onFailure: (isFinal: boolean) => void) {
    this.nats = nats;
    this.subject = subject;
    this.number = number;
    this.onFailure = onFailure;
  }

  send(message: Uint8Array): void {
    const length = Buffer.allocUnsafe(LENGTH_BYTES);
    length.writeUInt32LE(message.length);
    this.parts.push(length, message);
    if (this.backlogBytes === 0) this.drained = Promise.resolve().then(() => this.pump());
    this.backlogBytes += LENGTH_BYTES + message.length;
  }

  private async pump(): Promise<void> {
    while (this.backlogBytes > 0 && !this.isClosed) {
      const bytes = Buffer.concat(this.parts);
      this.parts = [];
      for (let start = 0; start < bytes.length && !this.isClosed; ) {
        const chunk = bytes.subarray(start, start + roomIn(this.nats));
        await this.deliver(chunk);
        start += chunk.length;
        this.offset += chunk.length;
        this.backlogBytes -= chunk.length;
      }
    }
  }

  private async deliver(chunk: Uint8Array): Promise<void> {
    const payload = Buffer.allocUnsafe(HEADER_BYTES + chunk.length);
    payload.writeDoubleLE(this.number);
    payload.writeDoubleLE(this.offset, 8);
    payload.set(chunk, HEADER_BYTES);
    for (let failures = 0; !this.isClosed; failures++) {
      const answer = await this.nats.request(this.subject, payload, { timeout: ANSWER_MS }).catch(() => undefined);
      if (answer?.data.length === 0) break;
      this.failingSince ??= performance.now();
      this.onFailure(answer !== undefined);
      await delay(backoffMs(failures), undefined, { ref: false });
    }
    this.failingSince = undefined;
  }
}

/** The far end of one process's lines. */
export class IncomingLine {
  private number = 0;
  private offset = 0;
  private parts: Uint8Array[] = [];
  private size = 0;
  private wanted = LENGTH_BYTES;

  /** Gives what to answer, and the messages that the payload completes. */
  receive(payload: Uint8Array): { answer?: Uint8Array; messages: Buffer[] } {
    const header = Buffer.from(payload.buffer, payload.byteOffset, HEADER_BYTES);
    const [number, offset] = [header.readDoubleLE(0), header.readDoubleLE(8)];
    if (number > this.number) Object.assign(this, new IncomingLine(), { number });
    if (number < this.number || offset < this.offset) return { messages: [] };
    if (offset > this.offset) return { answer: OUT_OF_STEP, messages: [] };
    this.parts.push(payload.subarray(HEADER_BYTES));
    this.offset += payload.length - HEADER_BYTES;
    this.size += payload.length - HEADER_BYTES;
    return { messages: this.size < this.wanted ? [] : this.split() };
  }

  private split(): Buffer[] {
    const messages: Buffer[] = [];
    let bytes = Buffer.concat(this.parts);
    for (;;) {
      this.wanted = LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : bytes.readUInt32LE(0));
      if (bytes.length < this.wanted) break;
      messages.push(bytes.subarray(LENGTH_BYTES, this.wanted));
      bytes = bytes.subarray(this.wanted);
    }
    this.parts = [bytes];
    this.size = bytes.length;
    return messages;
  }
}

// NATS delivers a message at most once. A line keeps what it has sent until the far end's receipt, and repeats it
// otherwise.
// Receipts are few and late: one for every message would double the cost of the cluster's traffic.
import type { NatsConnection } from '@nats-io/transport-node';

/** The line's number and the offset of what follows, as 64-bit floats. A receipt is only that: the offset wanted next. */
const HEADER_BYTES = 16;
const LENGTH_BYTES = 4;
const MAX_PAYLOAD_BYTES = 262_144;
const RECEIPT_AFTER = { ms: 150, bytes: 2 ** 20 };
/** Well under what makes NATS drop a slow reader. */
const MAX_IN_FLIGHT_BYTES = 4 * 2 ** 20;
const REPEAT_AFTER_MS = 500;

/** What fits in one NATS message, beside a header of ours. */
export const roomIn = (nats: NatsConnection): number =>
  Math.min(MAX_PAYLOAD_BYTES, (nats.info?.max_payload ?? MAX_PAYLOAD_BYTES) - 64);

function withHeader(number: number, offset: number, chunk: Uint8Array = new Uint8Array(0)): Buffer {
  const payload = Buffer.allocUnsafe(HEADER_BYTES + chunk.length);
  payload.writeDoubleLE(number);
  payload.writeDoubleLE(offset, 8);
  payload.set(chunk, HEADER_BYTES);
  return payload;
}

function headerOf(payload: Uint8Array): [number: number, offset: number] {
  const header = Buffer.from(payload.buffer, payload.byteOffset, HEADER_BYTES);
  return [header.readDoubleLE(0), header.readDoubleLE(8)];
}

const endOf = (payload: Uint8Array): number => headerOf(payload)[1] + payload.length - HEADER_BYTES;

export interface LineOptions {
  /** Higher than that of any earlier line between the two. */
  readonly number: number;
  readonly room: () => number;
  readonly publish: (payload: Uint8Array) => void;
  /** `isFinal` is true if the receiver has lost its position in the line, which no resend can repair. */
  readonly onFailure: (isFinal: boolean) => void;
}

/** Sends messages of any size to one process, in order and once each, until it is closed. */
export class OutgoingLine {
  /** When it was first seen not to get through, if it does not. */
  failingSince: number | undefined;
  private readonly options: LineOptions;
  private parts: Uint8Array[] = [];
  /** Those without a receipt. The first `published` of them are on their way. */
  private payloads: Buffer[] = [];
  private published = 0;
  /** Offsets: after all that was given to `send`, and after all that has a receipt. */
  private end = 0;
  private received = 0;
  private repeating: NodeJS.Timeout | undefined;
  private readonly waiters: (() => void)[] = [];

  constructor(options: LineOptions) {
    this.options = options;
  }

  get backlogBytes(): number {
    return this.end - this.received;
  }

  /** Resolves when nothing is left to deliver, or the line is closed. */
  async drained(): Promise<void> {
    if (this.backlogBytes > 0) await new Promise<void>((resolve) => this.waiters.push(resolve));
  }

  send(message: Uint8Array): void {
    const length = Buffer.allocUnsafe(LENGTH_BYTES);
    length.writeUInt32LE(message.length);
    if (this.parts.length === 0) queueMicrotask(() => this.cut());
    this.parts.push(length, message);
    this.end += LENGTH_BYTES + message.length;
  }

  /** NATS sends an empty receipt when nobody is subscribed. */
  takeReceipt(receipt: Uint8Array): void {
    if (receipt.length < HEADER_BYTES) return void (this.failingSince ??= performance.now());
    const [number, offset] = headerOf(receipt);
    if (number !== this.options.number) return;
    if (offset === 0 && this.received > 0) return this.options.onFailure(true);
    if (offset <= this.received) return;
    const left = this.payloads.findIndex((payload) => endOf(payload) > offset);
    const { length: done } = this.payloads.splice(0, left < 0 ? this.payloads.length : left);
    this.published = Math.max(0, this.published - done);
    this.advanceTo(offset);
    this.publish();
  }

  close(): void {
    [this.parts, this.payloads] = [[], []];
    this.advanceTo(this.end);
  }

  private advanceTo(offset: number): void {
    this.received = offset;
    this.failingSince = undefined;
    clearTimeout(this.repeating);
    this.repeating = undefined;
    if (this.backlogBytes === 0) for (const resolve of this.waiters.splice(0)) resolve();
  }

  private cut(): void {
    const [bytes, room] = [Buffer.concat(this.parts.splice(0)), this.options.room()];
    for (let at = 0; at < bytes.length; at += room)
      this.payloads.push(withHeader(this.options.number, this.end - bytes.length + at, bytes.subarray(at, at + room)));
    this.publish();
  }

  /** While the line is failing, only the oldest message is sent again. */
  private publish(): void {
    const { payloads } = this;
    const limit = this.failingSince === undefined ? payloads.length : Math.min(1, payloads.length);
    while (this.published < limit && endOf(payloads[this.published]) - this.received <= MAX_IN_FLIGHT_BYTES)
      this.options.publish(payloads[this.published++]);
    if (payloads.length > 0) this.repeating ??= setTimeout(() => this.repeat(), REPEAT_AFTER_MS);
  }

  private repeat(): void {
    this.failingSince ??= performance.now();
    this.repeating = undefined;
    this.published = 0;
    this.joinOldest();
    this.options.onFailure(false);
    this.publish();
  }

  /** So that one message that gets through makes up for many small ones. */
  private joinOldest(): void {
    const { payloads } = this;
    const [number, offset] = headerOf(payloads[0]);
    const beyond = payloads.findIndex((payload) => endOf(payload) - offset > this.options.room());
    const oldest = payloads.splice(0, beyond < 0 ? payloads.length : Math.max(1, beyond));
    payloads.unshift(
      withHeader(number, offset, Buffer.concat(oldest.map((payload) => payload.subarray(HEADER_BYTES)))),
    );
  }
}

/** The far end of one process's lines. */
export class IncomingLine {
  private readonly sendReceipt: (receipt: Uint8Array) => void;
  private number = 0;
  private offset = 0;
  private parts: Uint8Array[] = [];
  private size = 0;
  private wanted = LENGTH_BYTES;
  private receiptedOffset = 0;
  private receipting: NodeJS.Timeout | undefined;

  constructor(sendReceipt: (receipt: Uint8Array) => void) {
    this.sendReceipt = sendReceipt;
  }

  /** Returns the messages that the payload completes. */
  receive(payload: Uint8Array): Buffer[] {
    const [number, offset] = headerOf(payload);
    if (number > this.number) {
      clearTimeout(this.receipting);
      Object.assign(this, new IncomingLine(this.sendReceipt), { number });
    }
    if (number === this.number && offset <= this.offset && endOf(payload) > this.offset) {
      const unseen = payload.subarray(HEADER_BYTES + this.offset - offset);
      this.parts.push(unseen);
      this.offset += unseen.length;
      this.size += unseen.length;
    }
    if (this.offset - this.receiptedOffset >= RECEIPT_AFTER.bytes) this.receipt();
    else this.receipting ??= setTimeout(() => this.receipt(), RECEIPT_AFTER.ms);
    return this.size < this.wanted ? [] : this.split();
  }

  /** Sends a receipt, if one is due. */
  close(): void {
    if (this.receipting) this.receipt();
  }

  private receipt(): void {
    clearTimeout(this.receipting);
    this.receipting = undefined;
    this.receiptedOffset = this.offset;
    this.sendReceipt(withHeader(this.number, this.offset));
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

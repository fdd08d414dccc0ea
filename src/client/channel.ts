import { type TextEncoding, UTF8 } from '../base/text.ts';
import { PACKET_START, type PacketLayout, type Values } from '../protocols/aupacket/codec/codec.ts';
import { encodeIn } from '../protocols/aupacket/codec/dialect-32.ts';
import { FORMAT_32, FORMAT_64, type Format, withTick } from '../protocols/aupacket/codec/formats.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  KEY_BYTES,
  SERVER_FRAME,
  sealFrame,
  UnitSplitter,
  withoutPadding,
} from '../protocols/aupacket/codec/frames.ts';
import {
  Capability,
  EXTENSION_VERSION,
  ExtensionOp,
  extension,
  hasCapability,
  listCapabilities,
} from '../protocols/aupacket/codec/layouts/extension.ts';
import { HandshakeOp, handshake } from '../protocols/aupacket/codec/layouts/session.ts';
import { decodeIn, type FieldsOf, type Packet, type PacketName } from '../protocols/aupacket/codec/packets.ts';
import { Blowfish } from '../protocols/common/codec/blowfish.ts';
import type { Dial, Stream } from './stream.ts';

const MAX_FRAME_BYTES = 1_048_576;
const DEFAULT_TIMEOUT_MS = 20_000;

export interface ChannelOptions {
  readonly dial: Dial;
  /** Which of the game's clients to imitate. The default is 64. */
  readonly bits?: 32 | 64;
  /** Must match the server's `aupacket.frame_key`. */
  readonly frameKey?: 'server' | 'client';
  /** The server's `aupacket.text_encoding`, for a client that does not say HELLO. The default is Windows-1252. */
  readonly encoding?: TextEncoding;
  /** A name and version. With it the client says HELLO, and gets UTF-8, add-on messages and heartbeats. */
  readonly software?: string;
  /** How long to wait for an answer. */
  readonly timeoutMs?: number;
}

/** One AuPacket connection, past its handshake. */
export class Channel {
  readonly format: Format;
  /** Each is called with every packet from the server, in order. */
  readonly listeners = new Set<(packet: Packet) => void>();
  /** For load tests: frames for which this returns false are dropped without being decrypted. */
  wants: ((frame: Uint8Array) => boolean) | undefined;
  /** Why the connection ended, once it has. */
  ending: Error | undefined;
  readonly closed: Promise<void>;
  private onClosed = (): void => {};
  private readonly waiters = new Set<() => void>();
  private readonly splitter: UnitSplitter;
  private readonly ownKey = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  private readonly ownCipher = new Blowfish(this.ownKey);
  private serverFrameCipher = this.ownCipher;
  private stream: Stream | undefined;
  private encoding: TextEncoding | undefined;
  private sent = 0;
  private timeoutMs = DEFAULT_TIMEOUT_MS;

  private constructor(format: Format) {
    this.format = format;
    this.splitter = new UnitSplitter(SERVER_FRAME, MAX_FRAME_BYTES, format);
    this.closed = new Promise((resolve) => {
      this.onClosed = resolve;
    });
  }

  static async open(address: string, options: ChannelOptions): Promise<Channel> {
    const { dial, bits, encoding, frameKey = 'server', timeoutMs } = options;
    const channel = new Channel(bits === 32 ? FORMAT_32 : FORMAT_64);
    channel.encoding = encoding;
    channel.timeoutMs = timeoutMs ?? DEFAULT_TIMEOUT_MS;
    channel.stream = await dial(address, {
      data: (chunk) => channel.receive(chunk),
      closed: () => channel.end(new Error('the connection was closed')),
    });
    await channel.shakeHands(frameKey);
    return channel;
  }

  send<L extends PacketLayout>(of: L, values: Values<L>): void {
    this.sendPacket(this.encode(of, values));
  }

  /** Encrypts and sends arbitrary bytes as a packet. */
  sendPacket(packet: Uint8Array): void {
    this.sendRaw(sealFrame(packet, CLIENT_FRAME, ++this.sent, this.ownCipher, this.format));
  }

  sendRaw(bytes: Uint8Array): void {
    if (!this.ending) this.stream?.send(bytes);
  }

  /** Resolves with the first truthy result of `check`, which is tried now and after every packet. */
  until<Result>(check: () => Result, timeoutMs = this.timeoutMs): Promise<NonNullable<Result>> {
    return new Promise((resolve, reject) => {
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        this.waiters.delete(waiter);
        settle();
      };
      const waiter = (): void => {
        const result = check();
        if (result) finish(() => resolve(result));
        else if (this.ending) finish(() => reject(this.ending));
      };
      const timer = setTimeout(
        () => finish(() => reject(new Error(`waited ${timeoutMs} ms for ${check.toString()}`))),
        timeoutMs,
      );
      this.waiters.add(waiter);
      waiter();
    });
  }

  /** Resolves to the packets from now up to and including the first that `isLast` accepts. */
  async collect(isLast: (packet: Packet) => boolean): Promise<Packet[]> {
    const packets: Packet[] = [];
    const listener = (packet: Packet): number => packets.push(packet);
    this.listeners.add(listener);
    try {
      return await this.until(() =>
        packets.length > 0 && isLast(packets[packets.length - 1]) ? [...packets] : undefined,
      );
    } finally {
      this.listeners.delete(listener);
    }
  }

  /** Resolves to the next packet of that type for which `accepts` is true. Call it before sending the request. */
  async next<Name extends PacketName>(
    name: Name,
    accepts: (fields: FieldsOf<Name>) => boolean,
  ): Promise<FieldsOf<Name>> {
    const packets = await this.collect((packet) => packet.name === name && accepts(packet.fields as FieldsOf<Name>));
    return packets[packets.length - 1].fields as FieldsOf<Name>;
  }

  /** Offers every capability, though `quest-ui` and `doors` only if asked to, and returns the server's answer. */
  async sayHello(software: string, hasQuestUi = false, drawsDoors = false): Promise<FieldsOf<'extension'>> {
    if (this.format === FORMAT_32) throw new Error('the 32-bit client has no extensions; leave out `software`');
    const answer = this.next('extension', ({ op }) => op === ExtensionOp.helloAck);
    this.send(extension, {
      op: ExtensionOp.hello,
      ...EXTENSION_VERSION,
      software,
      capabilities: listCapabilities(
        Object.values(Capability).filter(
          (name) => (hasQuestUi || name !== Capability.questUi) && (drawsDoors || name !== Capability.doors),
        ),
      ),
    });
    const ack = await answer;
    if (hasCapability(ack.capabilities ?? '', Capability.utf8)) this.encoding = UTF8;
    return ack;
  }

  /** Ends the connection without waiting, since a dead peer would never confirm the close. */
  abort(reason: Error): void {
    this.stream?.close();
    this.end(reason);
  }

  close(): Promise<void> {
    this.stream?.close();
    return this.closed;
  }

  private encode<L extends PacketLayout>(of: L, values: Values<L>): Uint8Array {
    const packet = encodeIn(this.format, of, values, this.encoding);
    return this.format === FORMAT_32 ? withTick(packet, performance.now()) : packet;
  }

  private async shakeHands(frameKey: 'server' | 'client'): Promise<void> {
    const step = (request: FieldsOf<'handshake'>, answerOp: number): Promise<FieldsOf<'handshake'>> => {
      const answer = this.next('handshake', ({ op }) => op === answerOp);
      this.sendRaw(this.encode(handshake, request));
      return answer;
    };
    const { key: serverKey } = await step({ op: HandshakeOp.request }, HandshakeOp.serverKey);
    if (serverKey?.length !== KEY_BYTES) throw new Error('the server sent no key');
    const serverCipher = new Blowfish(serverKey);
    if (frameKey === 'server') this.serverFrameCipher = serverCipher;
    const key = this.ownKey.slice();
    serverCipher.encrypt(key);
    await step({ op: HandshakeOp.clientKey, key }, HandshakeOp.complete);
  }

  private receive(chunk: Uint8Array): void {
    try {
      this.splitter.push(chunk);
      for (let unit = this.splitter.next(); unit && !this.ending; unit = this.splitter.next()) {
        if (this.wants?.(unit) === false) continue;
        const packet = decodeIn(this.format, unit[0] === PACKET_START ? unit : this.unseal(unit), this.encoding);
        for (const listener of this.listeners) listener(packet);
        for (const waiter of this.waiters) waiter();
      }
    } catch (error) {
      this.abort(error as Error);
    }
  }

  private unseal(frame: Uint8Array): Uint8Array {
    const data = cipherTextOf(frame, SERVER_FRAME, this.format);
    this.serverFrameCipher.decrypt(data);
    return withoutPadding(data, this.format);
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    for (const waiter of this.waiters) waiter();
    this.onClosed();
  }
}

import type { Dial, Stream } from '../../../src/client/stream.ts';
import type { LobbyCipher } from '../../../src/protocols/ffxiv1/codec/cipher.ts';
import { PacketSplitter, payloadOf, sourceOf, targetOf, wrap } from '../../../src/protocols/ffxiv1/codec/envelope.ts';
import { type Decoded, decode, type Layouts } from '../../../src/protocols/ffxiv1/codec/layout.ts';

const TIMEOUT_MS = 20_000;

export type Heard<Among extends Layouts> = Decoded<Among> & { readonly source: number; readonly target: number };

/** One connection to either port. */
export class Link<Among extends Layouts> {
  /** Everything that was understood, in order. */
  readonly heard: Heard<Among>[] = [];
  readonly closed: Promise<void>;
  cipher: LobbyCipher | undefined;
  onHeard: ((message: Heard<Among>) => void) | undefined;
  /** Why the connection ended, once it has. */
  ending: Error | undefined;
  private readonly among: Among;
  private readonly splitter = new PacketSplitter();
  private readonly changes = new EventTarget();
  private stream: Stream | undefined;

  private constructor(among: Among) {
    this.among = among;
    this.closed = new Promise((resolve) => this.changes.addEventListener('change', () => this.ending && resolve()));
  }

  /** `among` is what the server may send. */
  static async open<Among extends Layouts>(address: string, dial: Dial, among: Among): Promise<Link<Among>> {
    const link = new Link(among);
    link.stream = await dial(address, {
      data: (chunk) => link.receive(chunk),
      closed: () => link.end(new Error('the connection was closed')),
    });
    return link;
  }

  send(subpacket: Uint8Array, connectionType = 0): void {
    this.sendRaw(wrap([subpacket], { timeMs: Date.now(), connectionType, cipher: this.cipher }));
  }

  sendRaw(bytes: Uint8Array): void {
    if (!this.ending) this.stream?.send(bytes);
  }

  /** Resolves with the first truthy result of `check`, which is tried now and whenever something has come. */
  async until<Result>(check: () => Result): Promise<NonNullable<Result>> {
    const deadline = Date.now() + TIMEOUT_MS;
    for (let result = check(); ; result = check()) {
      if (result) return result;
      if (this.ending) throw this.ending;
      if (Date.now() >= deadline) throw new Error(`waited ${TIMEOUT_MS} ms for ${check.toString()}`);
      await this.nextChange(deadline - Date.now());
    }
  }

  /** Sends it, and gives all that comes up to the first message that `isLast` accepts. */
  async ask(subpacket: Uint8Array, isLast: (message: Heard<Among>) => boolean): Promise<Heard<Among>[]> {
    const first = this.heard.length;
    this.send(subpacket);
    const end = await this.until(() => this.heard.findIndex((one, index) => index >= first && isLast(one)) + 1);
    return this.heard.slice(first, end);
  }

  close(): Promise<void> {
    this.stream?.close();
    return this.closed;
  }

  private nextChange(maxMs: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.changes.removeEventListener('change', finish);
        resolve();
      };
      const timer = setTimeout(finish, maxMs);
      this.changes.addEventListener('change', finish);
    });
  }

  private receive(chunk: Uint8Array): void {
    try {
      this.splitter.push(chunk);
      for (let packet = this.splitter.next(); packet; packet = this.splitter.next())
        for (const subpacket of packet.subpackets) this.hear(subpacket);
      this.changes.dispatchEvent(new Event('change'));
    } catch (error) {
      this.stream?.close();
      this.end(error as Error);
    }
  }

  private hear(subpacket: Uint8Array): void {
    this.cipher?.decrypt(payloadOf(subpacket));
    const decoded = decode(this.among, subpacket);
    if (!decoded) return;
    const message = { ...decoded, source: sourceOf(subpacket), target: targetOf(subpacket) };
    this.heard.push(message);
    this.onHeard?.(message);
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.changes.dispatchEvent(new Event('change'));
  }
}

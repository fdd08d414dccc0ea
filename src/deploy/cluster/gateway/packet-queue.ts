import type { ByteWriter } from '../../../protocols/common/codec/bytes.ts';

/** What each player may send to its zone in one round. At 50 rounds a second, that is far more than play needs. */
export const QUANTUM_BYTES = 4_096;

/** The packets of one round, as `ZoneCalls.packets` takes them. */
export interface PacketSink {
  readonly packets: ByteWriter;
  readonly keysAndSizes: number[];
}

/** One player's packets on their way to its zone. Queues are served by deficit round robin, which is fair by bytes. */
export class PacketQueue {
  bytes = 0;
  private readonly key: number;
  private readonly packets: Uint8Array[] = [];
  /** Left over from earlier rounds, so that a packet larger than a quantum gets its turn. */
  private deficit = 0;

  constructor(key: number) {
    this.key = key;
  }

  push(packet: Uint8Array): void {
    this.packets.push(Buffer.from(packet));
    this.bytes += packet.length;
  }

  /** Moves as many whole packets as the quantum and the deficit pay for. */
  serve(sink: PacketSink, quantum: number): void {
    let count = 0;
    this.deficit += quantum;
    for (const packet of this.packets) {
      if (packet.length > this.deficit) break;
      sink.packets.append(packet);
      sink.keysAndSizes.push(this.key, packet.length);
      this.deficit -= packet.length;
      this.bytes -= packet.length;
      count++;
    }
    if (count === this.packets.length) this.clear();
    else this.packets.splice(0, count);
  }

  clear(): void {
    this.packets.length = 0;
    this.bytes = 0;
    this.deficit = 0;
  }
}

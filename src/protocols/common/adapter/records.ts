// For protocols whose packets differ per recipient: the zone codec emits length-prefixed records, and the gateway
// builds each recipient's packets from them.
import type { PacketSink } from '../../../engine/zone-codec.ts';
import { ByteWriter, readUint32 } from '../codec/bytes.ts';

const SIZE_BYTES = 4;

export class RecordWriter {
  private readonly sink: PacketSink;
  private readonly scratch = new ByteWriter();

  constructor(sink: PacketSink) {
    this.sink = sink;
  }

  add(record: Uint8Array): void {
    const { scratch } = this;
    scratch.length = 0;
    scratch.reserve(SIZE_BYTES);
    scratch.append(record);
    scratch.view.setUint32(0, record.length, true);
    this.sink.add(scratch.bytes.subarray(0, scratch.length));
  }
}

/** The records last passed to `Wire.stage`. */
export class StagedRecords {
  private packets: Uint8Array = new Uint8Array(0);
  private queue: Int32Array = new Int32Array(0);

  stage(packets: Uint8Array, queue: Int32Array): void {
    this.packets = packets;
    this.queue = queue;
  }

  /** Other recipients share the returned bytes, so copy them before changing them. */
  at(index: number): Uint8Array {
    const start = this.queue[index] + SIZE_BYTES;
    return this.packets.subarray(start, start + readUint32(this.packets, start - SIZE_BYTES));
  }
}

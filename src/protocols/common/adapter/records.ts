// For a wire that finishes each packet itself, for its own recipient. Its play sends it records, which say their own size.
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

/** What `Wire.stage` was last given. */
export class StagedRecords {
  private packets: Uint8Array = new Uint8Array(0);
  private queue: Int32Array = new Int32Array(0);

  stage(packets: Uint8Array, queue: Int32Array): void {
    this.packets = packets;
    this.queue = queue;
  }

  /** Other recipients share its bytes, so copy it to change it. */
  at(index: number): Uint8Array {
    const start = this.queue[index] + SIZE_BYTES;
    return this.packets.subarray(start, start + readUint32(this.packets, start - SIZE_BYTES));
  }
}

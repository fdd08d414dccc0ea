// Batches go as plain NATS messages, which may be lost. By the time that one could be sent again, it would be stale.

import { deserialize, serialize } from 'node:v8';
import type { NatsConnection, Subscription } from '@nats-io/transport-node';
import type { SharedBatch } from '../../contracts/cluster.ts';
import type { Settings } from '../../settings/schema.ts';
import type { BatchReceiver, BatchSender } from '../network.ts';
import { roomIn } from './lines.ts';

/** The batch's serial as a 64-bit float, the part's index, and the number of parts. */
const HEADER_BYTES = 16;

const subjectOf = (settings: Settings, gateway: string, zone: string): string =>
  `${settings['cluster.name']}.batch.${gateway}.${zone}`;

export class NatsBatchSender implements BatchSender {
  serial = 0;
  private readonly nats: NatsConnection;
  private readonly subject: string;

  constructor(nats: NatsConnection, settings: Settings, gateway: string, zone: string) {
    this.nats = nats;
    this.subject = subjectOf(settings, gateway, zone);
  }

  send(batch: SharedBatch): void {
    const [bytes, room] = [serialize(batch), roomIn(this.nats)];
    const count = Math.ceil(bytes.length / room);
    this.serial++;
    for (let index = 0; index < count; index++) {
      const part = bytes.subarray(index * room, (index + 1) * room);
      const payload = Buffer.allocUnsafe(HEADER_BYTES + part.length);
      payload.writeDoubleLE(this.serial);
      payload.writeUInt32LE(index, 8);
      payload.writeUInt32LE(count, 12);
      payload.set(part, HEADER_BYTES);
      this.nats.publish(this.subject, payload);
    }
  }
}

/** A batch with a part missing is passed over, which shows as a gap in the serials. */
export function subscribeToBatches(
  nats: NatsConnection,
  settings: Settings,
  gateway: string,
  take: BatchReceiver,
): Subscription {
  const unfinished = new Map<string, { serial: number; parts: Uint8Array[] }>();
  return nats.subscribe(subjectOf(settings, gateway, '*'), {
    callback(error, { subject, data }) {
      if (error || data.length < HEADER_BYTES) return;
      const zone = subject.slice(subject.lastIndexOf('.') + 1);
      const header = Buffer.from(data.buffer, data.byteOffset, HEADER_BYTES);
      const [serial, index, count] = [header.readDoubleLE(0), header.readUInt32LE(8), header.readUInt32LE(12)];
      const batch = index === 0 ? { serial, parts: [] } : unfinished.get(zone);
      unfinished.delete(zone);
      if (batch?.serial !== serial || batch.parts.length !== index) return;
      const { parts } = batch;
      if (parts.push(data.subarray(HEADER_BYTES)) < count) unfinished.set(zone, batch);
      else take(zone, serial, () => deserialize(count === 1 ? parts[0] : Buffer.concat(parts)) as SharedBatch);
    },
  });
}

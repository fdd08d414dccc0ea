// The records that the zone codec sends to the gateway. They use our character ids, since DFC ids differ per
// connection.
import type { PacketSink } from '../../../engine/zone-codec.ts';
import { RecordWriter } from '../../common/adapter/records.ts';
import { readUint32 } from '../../common/codec/bytes.ts';
import type { Appearance } from '../codec/entities.ts';
import type { ServerMessage } from '../codec/server-messages.ts';
import { type Place, type Update, writeUpdate } from '../codec/updates.ts';
import { Writer } from '../codec/values.ts';

/** A client's own Player always has this id, so that the zone codec can check whose steps a client sends. */
export const OWN_PLAYER_ID = 1;

export interface Stance {
  readonly at: Place;
  readonly hitPoints: number;
}

/** The sequence number and heading of a client's latest steps. */
export interface Report {
  readonly sequence: number;
  readonly heading?: number;
}

export type Note =
  | { readonly kind: 'admitted' | 'forgotten' }
  | { readonly kind: 'entering'; readonly id: number; readonly appearance: Appearance; readonly tick: number }
  | { readonly kind: 'appeared'; readonly id: number; readonly appearance: Appearance }
  | { readonly kind: 'vanished'; readonly id: number }
  | ({ readonly kind: 'entered' | 'restored' } & Stance)
  | ({ readonly kind: 'placed'; readonly id: number; readonly report?: Report } & Stance)
  | ({ readonly kind: 'accepted'; readonly report?: Report } & Stance)
  | { readonly kind: 'chat'; readonly message: ServerMessage & { kind: 'line' | 'undelivered' } }
  | { readonly kind: 'tell'; readonly from: string; readonly to: string; readonly text: string }
  | { readonly kind: 'notice'; readonly text: string };

/** Other players' steps are most of the traffic, so `update` records arrive already encoded. */
export type DfcRecord = Note | { readonly kind: 'update'; readonly id: number; readonly bytes: Uint8Array };

/** In place of a character id, this marks a record that holds a JSON note. */
const NOTE = 0;
const ID_BYTES = 4;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Outbox {
  private readonly records: RecordWriter;
  private readonly scratch = new Writer();

  constructor(sink: PacketSink) {
    this.records = new RecordWriter(sink);
  }

  note(note: Note): void {
    this.begin(NOTE).raw(encoder.encode(JSON.stringify(note)));
    this.end();
  }

  update(id: number, update: Update): void {
    writeUpdate(this.begin(id), update);
    this.end();
  }

  private begin(id: number): Writer {
    this.scratch.length = 0;
    return this.scratch.u32(id);
  }

  private end(): void {
    this.records.add(this.scratch.bytes.subarray(0, this.scratch.length));
  }
}

export function readRecord(record: Uint8Array): DfcRecord {
  const [id, bytes] = [readUint32(record, 0), record.subarray(ID_BYTES)];
  return id === NOTE ? (JSON.parse(decoder.decode(bytes)) as Note) : { kind: 'update', id, bytes };
}

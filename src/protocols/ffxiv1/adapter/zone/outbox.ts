import type { PacketSink } from '../../../../engine/zone-codec.ts';
import { RecordWriter } from '../../../common/adapter/records.ts';
import { encode, type Layout } from '../../codec/layout.ts';
import { chatLines, noticeLines } from '../lines.ts';
import { type Audience, RecordKind, recordOf, type Signal, signalRecord } from '../records.ts';

/** Adds records for the audience of the event being encoded. */
export class Outbox {
  private readonly records: RecordWriter;

  constructor(sink: PacketSink) {
    this.records = new RecordWriter(sink);
  }

  message<In>(
    subjectId: number,
    layout: Layout<unknown, In>,
    values: NoInfer<In>,
    to: Audience = RecordKind.forAll,
  ): void {
    this.records.add(recordOf(to, encode(layout, values, subjectId)));
  }

  /** The speaker is left out, because a client shows its own lines itself. */
  speech(speakerId: number, sender: string, kind: number, text: string): void {
    for (const line of chatLines(speakerId, sender, kind, text)) this.records.add(recordOf(RecordKind.forOthers, line));
  }

  /** With `onlyForId`, only that player gets the notice. */
  notice(text: string, onlyForId?: number): void {
    const to = onlyForId === undefined ? RecordKind.forAll : RecordKind.forSubject;
    for (const line of noticeLines(text, onlyForId)) this.records.add(recordOf(to, line));
  }

  signal(signal: Signal): void {
    this.records.add(signalRecord(signal));
  }
}

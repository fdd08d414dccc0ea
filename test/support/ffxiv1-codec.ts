// The parts of the FFXIV lobby protocol that only a client needs.
import { ByteReader } from '../../src/protocols/common/codec/bytes.ts';
import { beforeZero, u32 } from '../../src/protocols/ffxiv1/codec/fields.ts';
import { fromGameBase64 } from '../../src/protocols/ffxiv1/codec/looks.ts';
import {
  BODY,
  BODY_BYTES,
  HEAD_BYTES,
  PLACES,
  type Summary,
  TAIL,
  TAIL_BYTES,
} from '../../src/protocols/ffxiv1/codec/summary.ts';

export const TICKET_PHRASE = 'Test Ticket Data';

export const endsList = ({ marker }: { marker: number }): boolean => marker % 2 === 1;

export function decodeSummary(text: string): Summary {
  const input = new ByteReader(fromGameBase64(text));
  const takeText = (): string =>
    new TextDecoder().decode(beforeZero(input.takeBytes(u32.read(input.view, input.take(4)))));
  input.take(HEAD_BYTES);
  const name = takeText();
  const { model, looks, timeMs, class: calling, level, job, tribe } = BODY.read(input.view, input.take(BODY_BYTES));
  PLACES.forEach(takeText);
  const { guardian, month, day, town } = TAIL.read(input.view, input.take(TAIL_BYTES));
  return { name, model, looks, timeMs, class: calling, level, job, tribe, guardian, month, day, town };
}

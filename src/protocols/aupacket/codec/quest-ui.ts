// The server's own add-on messages for a client with `quest-ui`. Each is JSON, in one or more parts.

import { plainText, UTF8 } from '../../../base/text.ts';
import type { DialogView, JournalView } from '../../../contracts/journal.ts';

export const DIALOG_PREFIX = 'AC.dialog';
export const JOURNAL_PREFIX = 'AC.journal';
export const JOURNAL_LISTS = ['quests', 'titles', 'marks', 'titleNames'] as const;

/** `null` closes the dialog. */
export type DialogMessage = DialogView | null;

/** The entries that have changed, where `null` removes one. With `isWhole`, they replace all that the client has. */
export type JournalMessage = { readonly isWhole: boolean } & {
  readonly [List in keyof JournalView]?: readonly (readonly [id: number, entry: unknown])[];
};

/** With its first byte, which holds these flags. */
export const MAX_PART_BYTES = 16_384;
const FIRST = 1;
const LAST = 2;
const MAX_TEXT_LENGTH = 2_000;

function withPlainText(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.slice(0, MAX_TEXT_LENGTH).split('\n').map(plainText).join('\n') : value;
}

export function encodeParts(message: DialogMessage | JournalMessage): Uint8Array[] {
  const bytes = UTF8.encode(JSON.stringify(message, withPlainText));
  const room = MAX_PART_BYTES - 1;
  return Array.from({ length: Math.ceil(bytes.length / room) }, (_, index) => {
    const piece = bytes.subarray(index * room, (index + 1) * room);
    const part = new Uint8Array(1 + piece.length);
    part[0] = (index === 0 ? FIRST : 0) | ((index + 1) * room >= bytes.length ? LAST : 0);
    part.set(piece, 1);
    return part;
  });
}

/** Joins parts. A first part drops any message that a lost connection has left unfinished. */
export class PartReader {
  private decoder = new TextDecoder();
  private json = '';

  /** Returns the message once it is complete. */
  read(part: Uint8Array): unknown {
    if (part[0] & FIRST) [this.decoder, this.json] = [new TextDecoder(), ''];
    this.json += this.decoder.decode(part.subarray(1), { stream: true });
    return part[0] & LAST ? JSON.parse(this.json) : undefined;
  }
}

// Encodes chat lines and notices.
import { plainText } from '../../../base/text.ts';
import { splitText } from '../codec/fields.ts';
import { encode } from '../codec/layout.ts';
import { CHAT_BYTES, ChatKind, WORLD_SERVER_MESSAGES } from '../codec/world.ts';

/** Long text is split over several lines. */
export const chatLines = (sourceId: number, sender: string, kind: number, whole: string): Uint8Array[] =>
  splitText(plainText(whole), CHAT_BYTES).map((text) =>
    encode(WORLD_SERVER_MESSAGES.chat, { sender, kind, text }, sourceId),
  );

export const noticeLines = (text: string, sourceId = 0): Uint8Array[] => chatLines(sourceId, '', ChatKind.notice, text);

import { packetLayout } from '../codec.ts';
import { fixedText, i8, i32, text } from '../fields.ts';

export const ChatOp = { line: 0, blockWhispers: 1, allowWhispers: 2, whisperBlocked: 3 } as const;
export const ChatChannel = { say: 0, shout: 1, guild: 3, party: 4, whisper: 5, notice: 7, announcement: 10 } as const;

/** The client discards a longer message. */
export const MAX_MESSAGE_BYTES = 512;

export const chat = packetLayout('chat', 0x0f, 1, {
  op: i8,
  senderCid: i32,
  channel: i8,
  targetCid: i32,
  senderName: fixedText(49),
  targetName: fixedText(49),
  message: text,
});

const COLOUR_MARK = '\x01';
const COLOUR_LENGTH = 6;

/** A message may end with its sender's colour, as six hex digits. */
export function splitColour(message: string): { text: string; colour?: string } {
  const colour = message.slice(-COLOUR_LENGTH);
  const markAt = message.length - COLOUR_LENGTH - 1;
  const isColoured = message[markAt] === COLOUR_MARK && /^[\da-f]+$/i.test(colour);
  return isColoured ? { text: message.slice(0, markAt), colour } : { text: message };
}

export function withColour(message: string, colour: string | undefined): string {
  return colour === undefined ? message : message + COLOUR_MARK + colour;
}

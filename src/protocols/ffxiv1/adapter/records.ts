// What the play sends the wire. A record's first byte says what the rest is.
import type { NotificationOf } from '../../../contracts/social.ts';

/** All but the last are a SubPacket, for all who get the record or for some of them. Its source is its subject. */
export const RecordKind = { forAll: 0, forSubject: 1, forOthers: 2, signal: 3 } as const;

export type Audience = (typeof RecordKind)['forAll' | 'forSubject' | 'forOthers'];

export interface Member {
  readonly id: number;
  readonly name: string;
  readonly isOnline: boolean;
}

/** For what the gateway keeps of a connection, which outlasts its time in any one zone. It travels as JSON. */
export type Signal =
  | { readonly kind: 'admitted' | 'rebuilt' }
  /** With no members, the player is in none. */
  | { readonly kind: 'party'; readonly id: number; readonly members: readonly Member[] }
  /** `answers` are the commands that accept and decline it. */
  | { readonly kind: 'invited'; readonly answers: Readonly<Record<'accept' | 'decline', string>> }
  | NotificationOf<'guild' | 'guildMember' | 'guildDisbanded'>;

export function recordOf(kind: number, content: Uint8Array): Uint8Array {
  const record = new Uint8Array(1 + content.length);
  record[0] = kind;
  record.set(content, 1);
  return record;
}

export const signalRecord = (signal: Signal): Uint8Array =>
  recordOf(RecordKind.signal, new TextEncoder().encode(JSON.stringify(signal)));

export const signalIn = (record: Uint8Array): Signal =>
  JSON.parse(new TextDecoder().decode(record.subarray(1))) as Signal;

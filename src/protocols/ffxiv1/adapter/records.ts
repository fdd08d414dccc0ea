// The records that the zone codec sends to the gateway. The first byte is a `RecordKind`.
import type { NotificationOf } from '../../../contracts/social.ts';

/**
 * Every kind but `signal` holds a SubPacket, and says which recipients get it. The subject is the SubPacket's source.
 */
export const RecordKind = { forAll: 0, forSubject: 1, forOthers: 2, signal: 3 } as const;

export type Audience = (typeof RecordKind)['forAll' | 'forSubject' | 'forOthers'];

export interface Member {
  readonly id: number;
  readonly name: string;
  readonly isOnline: boolean;
}

/** The commands that accept and decline an invitation. */
export type Answers = Readonly<Record<'accept' | 'decline', string>>;

/** Updates the gateway's state for a connection, which survives handoffs. Sent as JSON. */
export type Signal =
  | { readonly kind: 'admitted' | 'rebuilt' }
  /** No members means that the player is in no party. */
  | { readonly kind: 'party'; readonly id: number; readonly members: readonly Member[] }
  | { readonly kind: 'invited'; readonly answers: Answers }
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

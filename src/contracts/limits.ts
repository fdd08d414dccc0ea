import { MalformedError } from '../base/errors.ts';

/** The `limits.` settings whose hits are counted. */
export const LIMITS = [
  'frame_bytes',
  'packets_per_second',
  'handshake_seconds',
  'sign_in_seconds',
  'idle_seconds',
  'send_queue_bytes',
  'connections',
  'per_address',
  'failed_sign_ins',
  'http_body_bytes',
  'http_requests_per_second',
  'players',
  'ground_items',
  'dropped_piles',
  'summons',
  'instances',
  'chat_per_minute',
  'ledger_entries_per_minute',
  'new_characters',
] as const;

export type Limit = (typeof LIMITS)[number];

/** How often each limit has been hit. Each part of a shard keeps its own counts. */
export type LimitHits = Record<Limit, number>;

export const noLimitHits = (): LimitHits => Object.fromEntries(LIMITS.map((limit) => [limit, 0])) as LimitHits;

export function sumLimitHits(parts: readonly LimitHits[]): LimitHits {
  const sum = noLimitHits();
  for (const part of parts) for (const limit of LIMITS) sum[limit] += part[limit];
  return sum;
}

/** A frame or packet that is larger than is allowed. */
export class TooLargeError extends MalformedError {}

// What a gateway thread and the tick's thread ask of each other.

import type { Batch } from '../../contracts/batch.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import type { Limit, LimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Settings } from '../../settings/schema.ts';

export interface ThreadOptions {
  /** From 1. Gateway 0 is on the tick's thread. */
  readonly number: number;
  readonly port: number;
  readonly settings: Settings;
}

export interface GatewayThreadCalls {
  /** Returns the port, or the system's error code. */
  listen(request: object): number | { code: string | undefined };
  /** `busyMs` is all of the thread's work since the batch before. */
  deliver(batch: Batch): { busyMs: number; totals: GatewayTotals; limitHits: LimitHits };
  told(message: GatewayMessage): void;
  closeAll(reason: string): void;
}

export interface TickThreadCalls {
  /** Returns the limit that one more connection from there passes, if any. */
  arrive(address: string): Limit | undefined;
  leave(address: string): void;
  realm(request: { method: keyof LobbyRequests; request: unknown }): unknown;
  /** Players' packets back to back, and for each its seat and its size. */
  packets(request: { bytes: Uint8Array; seatsAndSizes: Int32Array }): void;
  zone(message: ZoneMessage): void;
  log(line: string): void;
}

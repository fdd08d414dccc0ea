// What a gateway thread and the tick's thread say to each other.
import type { Batch } from '../../contracts/batch.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import type { LimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Settings } from '../../settings/schema.ts';

export interface ThreadOptions {
  /** From 1. Gateway 0 is on the tick's thread. */
  readonly number: number;
  readonly port: number;
  readonly settings: Settings;
}

export type ToThread =
  | { readonly kind: 'batch'; readonly batch: Batch }
  | { readonly kind: 'told'; readonly message: GatewayMessage }
  | { readonly kind: 'answer'; readonly serial: number; readonly value?: unknown; readonly error?: Error }
  | { readonly kind: 'closeAll'; readonly reason: string };

/** Each is answered under its serial. An arrival's answer is the limit that it passed, if any. */
export type Question =
  | { readonly kind: 'arrive'; readonly address: string }
  | { readonly kind: 'realm'; readonly method: keyof LobbyRequests; readonly request: unknown };

export type FromThread =
  | { readonly kind: 'listening'; readonly port: number }
  | { readonly kind: 'cannotListen'; readonly code: string | undefined }
  | (Question & { readonly serial: number })
  | { readonly kind: 'leave'; readonly address: string }
  /** Players' packets back to back, and for each its seat and its size. */
  | { readonly kind: 'packets'; readonly bytes: Uint8Array; readonly seatsAndSizes: Int32Array }
  | { readonly kind: 'zone'; readonly message: ZoneMessage }
  | { readonly kind: 'log'; readonly line: string }
  /** `busyMs` is all of the thread's work since the batch before. */
  | {
      readonly kind: 'delivered';
      readonly busyMs: number;
      readonly totals: GatewayTotals;
      readonly limitHits: LimitHits;
    };

// What a gateway process and the tick's thread ask of each other.
import type { IncomingMessage } from 'node:http';
import type { Batch } from '../../contracts/batch.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import type { Limit, LimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Usage } from '../heap.ts';

/** The link has a pipe of its own, because Node's channel holds everything back while a socket is on its way. */
export const LINK_DESCRIPTOR = 4;

export interface GatewayProcessOptions {
  /** From 1. Gateway 0 is on the tick's thread. */
  readonly number: number;
  readonly settings: Settings;
  /** A debugger may pause the tick's thread. */
  readonly mayPause: boolean;
}

/** What goes with a socket. */
export interface Arrival {
  readonly listener: 'login' | 'world';
  readonly worldPort: number;
  /** For a WebSocket, whose request has been read and checked but not answered. */
  readonly upgrade?: {
    readonly request: Pick<IncomingMessage, 'method' | 'url' | 'headers'>;
    readonly address: string;
  };
}

export interface GatewayFigures {
  /** All of its work since the batch before. */
  readonly busyMs: number;
  readonly totals: GatewayTotals;
  readonly limitHits: LimitHits;
  readonly usage: Usage;
}

export interface GatewayProcessCalls {
  start(options: GatewayProcessOptions): void;
  deliver(batch: Batch): GatewayFigures;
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

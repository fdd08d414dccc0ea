import type { Limit } from '../../contracts/limits.ts';

/** A byte stream to one client. */
export interface Transport {
  readonly address: string;
  /** Returns the number of bytes queued for the client. `bytes` is copied if it must be queued. */
  write(bytes: Uint8Array): number;
  pause(): void;
  resume(): void;
  close(): void;
}

/** What a transport tells the gateway. */
export interface TransportEvents {
  /** The chunk is kept and decrypted in place, so the transport must not reuse it. */
  data(chunk: Uint8Array): void;
  /** Work that the client has caused and that carried no data, counted in packets. */
  overhead(cost: number): void;
  /** `fault` says how the client broke the transport's own protocol, if it did, and `limit` which limit that was. */
  closed(fault?: string, limit?: Limit): void;
}

/** Returns undefined, having closed the transport, when the connection is refused. */
export type Accept = (transport: Transport) => TransportEvents | undefined;

/** A byte stream to one client. */
export interface Transport {
  readonly address: string;
  /** Bytes accepted by `write` and still held. While it is above 0, so are the buffers they came in. */
  backlog(): number;
  write(bytes: Uint8Array): void;
  pause(): void;
  resume(): void;
  close(): void;
}

/** What a transport tells the gateway. */
export interface TransportEvents {
  /** The chunk is kept and decrypted in place, so the transport must not reuse it. */
  data(chunk: Uint8Array): void;
  /** `fault` says how the client broke the transport's own protocol, if it did. */
  closed(fault?: string): void;
}

/** Gives nothing, having closed the transport, when the connection is refused. */
export type Accept = (transport: Transport) => TransportEvents | undefined;

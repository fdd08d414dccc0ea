/** A client's end of a byte stream. */
export interface Stream {
  send(bytes: Uint8Array): void;
  close(): void;
}

export interface StreamEvents {
  data(chunk: Uint8Array): void;
  closed(): void;
}

/** Opens a stream to `host:port`, or to a WebSocket URL. */
export type Dial = (address: string, events: StreamEvents) => Promise<Stream>;

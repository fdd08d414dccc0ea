// What every protocol's reader of recorded traffic gives.

export interface CapturedPacket {
  readonly name: string;
  /** Null when it is encrypted. */
  readonly type: number | null;
  /** Of the packet in the input, or of the frame that holds it. */
  readonly offset: number;
  readonly size: number;
  /** Only when it is not the protocol's usual one. */
  readonly dialect?: string;
  readonly frame?: { readonly from: 'server' | 'client'; readonly counter: number };
  readonly fields: Readonly<Record<string, unknown>>;
  /** Bytes after the last field. */
  readonly tail?: Uint8Array;
}

export interface CaptureKeys {
  readonly serverKey?: Uint8Array;
  readonly clientKey?: Uint8Array;
  /** For a protocol with one key. */
  readonly key?: Uint8Array;
  /** For a protocol in which the bytes do not say. */
  readonly from?: 'client' | 'server';
}

/** Yields the packets up to any bad bytes, then throws a `MalformedError` that names their offset. */
export type CaptureReader = (bytes: Uint8Array, keys: CaptureKeys) => Iterable<CapturedPacket>;

// The types that every protocol's capture reader shares.

export interface CapturedPacket {
  readonly name: string;
  /** Null when the packet is encrypted. */
  readonly type: number | null;
  /** The offset in the input of the packet, or of the frame that holds it. */
  readonly offset: number;
  readonly size: number;
  /** Set only for a dialect other than the protocol's usual one. */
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
  /** The sender, for a protocol whose bytes do not show it. */
  readonly from?: 'client' | 'server';
}

/** Yields the packets up to any bad bytes, then throws a `MalformedError` that names their offset. */
export type CaptureReader = (bytes: Uint8Array, keys: CaptureKeys) => Iterable<CapturedPacket>;

const MAX_CACHED_LENGTH = 4_096;

/** Cached views of a buffer's first n bytes. Making a view costs more than copying a small packet. */
export class PrefixViews {
  private readonly bytes: Uint8Array;
  private readonly views: (Uint8Array | undefined)[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.views.length = MAX_CACHED_LENGTH;
  }

  first(length: number): Uint8Array {
    if (length >= MAX_CACHED_LENGTH) return this.bytes.subarray(0, length);
    return (this.views[length] ??= this.bytes.subarray(0, length));
  }
}

const LONGEST_KEPT = 4_096;

/**
 * Views of the first n bytes of one buffer. Making a view costs more than copying a small packet,
 * so the short ones are made once and kept.
 */
export class PrefixViews {
  private readonly bytes: Uint8Array;
  private readonly views: (Uint8Array | undefined)[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.views.length = LONGEST_KEPT;
  }

  first(length: number): Uint8Array {
    if (length >= LONGEST_KEPT) return this.bytes.subarray(0, length);
    return (this.views[length] ??= this.bytes.subarray(0, length));
  }
}

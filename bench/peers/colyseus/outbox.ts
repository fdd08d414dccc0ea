/** The bytes that wait for one client's next flush. */
export class Outbox {
  length = 0;
  private bytes = new Uint8Array(256);

  add(event: Uint8Array): void {
    const end = this.length + event.length;
    if (end > this.bytes.length) {
      const larger = new Uint8Array(2 * end);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(event, this.length);
    this.length = end;
  }

  /** Empties the outbox. The returned bytes are valid until the next `add`. */
  take(): Uint8Array {
    const waiting = this.bytes.subarray(0, this.length);
    this.length = 0;
    return waiting;
  }
}

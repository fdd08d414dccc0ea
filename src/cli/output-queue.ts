import { write, writeSync } from 'node:fs';

/** Bounds the queue while the disk is full or the reader is stuck. Further output is dropped. */
const MAX_QUEUED_BYTES = 16 * 2 ** 20;
const MAX_CHUNKS_PER_WRITE = 1_024;
const RETRY_MS = { busy: 10, failing: 250 };

export interface OutputQueueOptions {
  readonly descriptor: number;
  readonly beforeWrite: () => void;
  /** Called once the queue has drained, with the number of writes that were dropped. */
  readonly onDropped: (count: number) => void;
}

/** Writes to a file descriptor from the thread pool, in order, and retries whatever fails. */
export class OutputQueue {
  isWriting = false;
  private readonly options: OutputQueueOptions;
  private readonly chunks: Uint8Array[] = [];
  private bytes = 0;
  private dropped = 0;
  private isFailing = false;

  constructor(options: OutputQueueOptions) {
    this.options = options;
  }

  /** False if all is written, or if waiting would not help, as with a full disk or a closed pipe. */
  get isDraining(): boolean {
    return this.isWriting || (this.bytes > 0 && !this.isFailing);
  }

  push(chunk: Uint8Array): void {
    const isFull = this.bytes >= MAX_QUEUED_BYTES;
    if (isFull) this.dropped++;
    if (isFull || chunk.length === 0) return;
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes === chunk.length) queueMicrotask(() => this.writeNext());
  }

  /** One last try, for a process that is exiting. */
  flushSync(): void {
    try {
      this.options.beforeWrite();
      if (this.chunks.length > 0) writeSync(this.options.descriptor, Buffer.concat(this.chunks.splice(0)));
    } catch {}
  }

  private writeNext(): void {
    const [first] = this.chunks;
    // Write a large remainder on its own, so that retries do not keep joining more chunks to it.
    const isLarge = first.length >= 65_536;
    const bytes = Buffer.concat(this.chunks.splice(0, isLarge ? 1 : MAX_CHUNKS_PER_WRITE));
    this.isWriting = true;
    this.options.beforeWrite();
    write(this.options.descriptor, bytes, (error, count) => {
      const written = error ? 0 : count;
      this.isWriting = false;
      this.isFailing = error !== null && error.code !== 'EAGAIN';
      this.bytes -= written;
      if (written < bytes.length) this.chunks.unshift(bytes.subarray(written));
      if (error) setTimeout(() => this.writeNext(), this.isFailing ? RETRY_MS.failing : RETRY_MS.busy);
      else if (this.bytes > 0) this.writeNext();
      else if (this.dropped > 0) this.reportDropped();
    });
  }

  private reportDropped(): void {
    const { dropped } = this;
    this.dropped = 0;
    this.options.onDropped(dropped);
  }
}

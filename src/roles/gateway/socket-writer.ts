import { writeSync } from 'node:fs';
import type { Socket } from 'node:net';

/** Node's own field. It is null from the moment that the descriptor is closed, and so may be reused. */
type Handled = Socket & { _handle?: { fd?: number } | null };

/**
 * Writes to a socket's descriptor, past Node's stream, which on a socket that is cold in the cache costs half as
 * much again as the system call. Whatever the system does not take at once goes to the stream, which queues it.
 */
export class SocketWriter {
  protected readonly socket: Handled;
  private readonly handle: Handled['_handle'];
  /** Negative where sockets have none, as on Windows. */
  private readonly descriptor: number;
  private mayBeQueued = true;

  constructor(socket: Handled) {
    this.socket = socket;
    this.handle = socket._handle;
    this.descriptor = this.handle?.fd ?? -1;
  }

  /** Call it after writing to the stream by any other way. */
  expectQueue(): void {
    this.mayBeQueued = true;
  }

  /** Gives the number of bytes that are queued. `bytes` is not kept. */
  write(bytes: Uint8Array): number {
    const { socket } = this;
    if (this.mayBeQueued) this.mayBeQueued = socket.writableLength > 0 || this.descriptor < 0;
    const written = this.mayBeQueued || socket._handle !== this.handle ? 0 : this.writeNow(bytes);
    if (written === bytes.length) return 0;
    this.mayBeQueued = true;
    socket.write(Buffer.from(bytes.subarray(written)));
    return socket.writableLength;
  }

  private writeNow(bytes: Uint8Array): number {
    try {
      return writeSync(this.descriptor, bytes, 0, bytes.length);
    } catch {
      // The stream will wait out a full buffer, or report a broken connection.
      return 0;
    }
  }
}

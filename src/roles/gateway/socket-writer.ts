import { writeSync } from 'node:fs';
import type { Socket } from 'node:net';

/** Node's internal field. It becomes null when the descriptor is closed, after which the number may be reused. */
type Handled = Socket & { _handle?: { fd?: number } | null };

/**
 * Writes directly to a socket's descriptor, because Node's stream adds half the system call's cost on a cache-cold
 * socket. Whatever the kernel does not accept at once is queued on the stream.
 */
export class SocketWriter {
  protected readonly socket: Handled;
  private readonly handle: Handled['_handle'];
  /** Negative where sockets have no descriptor, as on Windows. */
  private readonly descriptor: number;
  private mayBeQueued = true;

  constructor(socket: Handled) {
    this.socket = socket;
    this.handle = socket._handle;
    this.descriptor = this.handle?.fd ?? -1;
  }

  /** Call it after any write that bypasses this class. */
  expectQueue(): void {
    this.mayBeQueued = true;
  }

  /** Returns the number of bytes that are queued. `bytes` is not kept. */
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

import { PrefixViews } from '../messages/prefix-views.ts';
import type { Transport } from './transport.ts';

const SIZE = 16_384;

/**
 * Copies outgoing bytes out of the cipher's memory, as a transport may keep what it is given. Nearly every
 * write goes straight to the system, so one buffer serves all connections until one of them does keep it.
 */
export class SendBuffer {
  private shared = new PrefixViews(Buffer.allocUnsafeSlow(SIZE));

  /** Gives the transport's backlog after the write. */
  write(transport: Transport, bytes: Uint8Array): number {
    const canShare = bytes.length <= SIZE && transport.backlog() === 0;
    const copy = canShare ? this.shared.first(bytes.length) : Buffer.allocUnsafeSlow(bytes.length);
    copy.set(bytes);
    transport.write(copy);
    const backlog = transport.backlog();
    if (canShare && backlog > 0) this.shared = new PrefixViews(Buffer.allocUnsafeSlow(SIZE));
    return backlog;
  }
}

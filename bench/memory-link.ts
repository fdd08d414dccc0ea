import type { Dial, StreamEvents } from '../src/client/stream.ts';
import type { Roles } from '../src/deploy/roles.ts';
import type { Transport } from '../src/roles/gateway/transport.ts';

/** Stands in for one socket. What the shard writes is counted, and passed on while the client is listening. */
export class MemoryLink implements Transport {
  bytesReceived = 0;
  isListening = true;
  address = '127.0.0.1';
  private client: StreamEvents | undefined;

  /** Called for the client's end. The address `login` selects the login port, and any other the world port. */
  dialer(roles: Pick<Roles, 'accept'>): Dial {
    return async (address, client) => {
      this.client = client;
      const server = roles.accept(address === 'login' ? 'login' : 'world', this);
      return { send: (bytes) => server?.data(bytes), close: () => server?.closed() };
    };
  }

  write(bytes: Uint8Array): number {
    this.bytesReceived += bytes.length;
    if (this.isListening) this.passOn(new Uint8Array(bytes));
    return 0;
  }

  // No backpressure is needed: what a client sends reaches the gateway at once.
  pause(): void {}

  resume(): void {}

  close(): void {
    queueMicrotask(() => this.client?.closed());
  }

  /** Delivers asynchronously, as a socket does: the gateway does not expect a reply during its own write. */
  private passOn(bytes: Uint8Array): void {
    queueMicrotask(() => this.client?.data(bytes));
  }
}

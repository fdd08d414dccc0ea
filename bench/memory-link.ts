import type { Dial } from '../src/client/stream.ts';
import type { Roles } from '../src/shard/roles.ts';

/** Stands in for one socket. What the shard writes is counted, and passed on while the client is listening. */
export class MemoryLink {
  bytesReceived = 0;
  isListening = true;
  private readonly roles: Roles;

  constructor(roles: Roles) {
    this.roles = roles;
  }

  /** The address is the name of a port: `login`, or anything else for the world's. */
  readonly dial: Dial = async (address, client) => {
    // Later, as with a socket: the gateway does not expect an answer in the middle of its own write.
    const close = (): void => queueMicrotask(() => client.closed());
    const server = this.roles.accept(address === 'login' ? 'login' : 'world', {
      address: '127.0.0.1',
      backlog: () => 0,
      write: (bytes) => {
        this.bytesReceived += bytes.length;
        if (this.isListening) passOn(bytes);
      },
      pause() {},
      resume() {},
      close,
    });
    function passOn(bytes: Uint8Array): void {
      const copy = new Uint8Array(bytes);
      queueMicrotask(() => client.data(copy));
    }
    return { send: (bytes) => server?.data(bytes), close: () => server?.closed() };
  };
}

import type { Dial } from './stream.ts';

/** What a browser's WebSocket and that of `ws` have in common. */
interface Socket {
  binaryType: string;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export function webSocketDialer(WebSocket: new (url: string) => Socket): Dial {
  return (url, events) =>
    new Promise((resolve, reject) => {
      const socket = new WebSocket(url);
      socket.binaryType = 'arraybuffer';
      socket.addEventListener('open', () =>
        resolve({ send: (bytes) => socket.send(bytes as Uint8Array<ArrayBuffer>), close: () => socket.close() }),
      );
      // Once the socket is open, rejecting does nothing, and 'close' follows the error.
      socket.addEventListener('error', () => reject(new Error(`cannot connect to ${url}`)));
      socket.addEventListener('message', ({ data }) => events.data(new Uint8Array(data as ArrayBuffer)));
      socket.addEventListener('close', () => events.closed());
    });
}

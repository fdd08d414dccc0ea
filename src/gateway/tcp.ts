import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Logger } from 'pino';
import type { Transport, TransportEvents } from './transport.ts';

export interface Listener {
  readonly port: number;
  close(): void;
}

/** Room for a burst of connections while a tick runs. The system may cap it lower. */
const BACKLOG = 4_096;

export type Accept = (transport: Transport) => TransportEvents | undefined;

export function listenTcp(host: string, port: number, accept: Accept, log: Logger): Promise<Listener> {
  const server = createServer({ noDelay: true }, (socket) => attach(socket, accept));
  return new Promise((resolve, reject) => {
    server.once('error', reject);
    server.listen({ host, port, backlog: BACKLOG }, () => {
      server.off('error', reject);
      server.on('error', (error) => log.error({ cause: error.message }, 'a connection could not be accepted'));
      resolve({ port: (server.address() as AddressInfo).port, close: () => server.close() });
    });
  });
}

function attach(socket: Socket, accept: Accept): void {
  // A reset is an ordinary way to leave, and 'close' follows every error.
  socket.on('error', () => {});
  const events = accept(new TcpTransport(socket));
  if (!events) return;
  socket.on('data', (chunk) => events.data(chunk));
  // On 'end' too, because 'close' would wait for a client that has stopped reading.
  socket.on('end', () => events.closed());
  socket.on('close', () => events.closed());
}

class TcpTransport implements Transport {
  readonly address: string;
  private readonly socket: Socket;

  constructor(socket: Socket) {
    this.address = socket.remoteAddress ?? 'unknown';
    this.socket = socket;
  }

  backlog(): number {
    return this.socket.writableLength;
  }

  write(bytes: Uint8Array): void {
    this.socket.write(bytes);
  }

  pause(): void {
    this.socket.pause();
  }

  resume(): void {
    this.socket.resume();
  }

  close(): void {
    this.socket.destroy();
  }
}

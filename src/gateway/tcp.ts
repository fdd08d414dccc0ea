import { createServer, type Server, type Socket } from 'node:net';
import type { Accept, Transport } from './transport.ts';

export function createTcpServer(accept: Accept): Server {
  return createServer({ noDelay: true }, (socket) => attach(socket, accept));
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

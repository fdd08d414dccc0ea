import { createServer, type Server, type Socket } from 'node:net';
import { SocketWriter } from './socket-writer.ts';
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

class TcpTransport extends SocketWriter implements Transport {
  readonly address: string;

  constructor(socket: Socket) {
    super(socket);
    this.address = socket.remoteAddress ?? 'unknown';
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

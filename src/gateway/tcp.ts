import { createServer, type Server, type Socket } from 'node:net';
import type { Logger } from 'pino';
import { AddressSet, plainAddress } from '../messages/addresses.ts';
import type { Settings } from '../settings/schema.ts';
import { readProxyHeader } from './proxy-header.ts';
import { SocketWriter } from './socket-writer.ts';
import type { Accept, Transport } from './transport.ts';

export function createTcpServer(accept: Accept, settings: Settings, log: Logger): Server {
  const proxies = new AddressSet(settings['net.proxy_protocol'] ? settings['net.trusted_proxies'] : []);
  return createServer({ noDelay: true }, (socket) => {
    // A reset is an ordinary way to leave, and 'close' follows every error.
    socket.on('error', () => {});
    const address = socket.remoteAddress ?? 'unknown';
    if (!proxies.has(address)) return attach(socket, address, accept);

    const refuse = (reason: string): void => {
      log.warn({ address, reason }, 'connection refused');
      socket.destroy();
    };
    const deadline = setTimeout(refuse, 1_000 * settings['limits.handshake_seconds'], 'its PROXY header never came');
    let received = Buffer.alloc(0);
    const readHeader = (chunk: Buffer): void => {
      received = Buffer.concat([received, chunk]);
      const header = attempt(() => readProxyHeader(received), refuse);
      if (!header) return;
      clearTimeout(deadline);
      socket.off('data', readHeader);
      attach(socket, header.address ?? address, accept, received.subarray(header.size));
    };
    socket.on('data', readHeader).on('close', () => clearTimeout(deadline));
  });
}

function attempt<Result>(read: () => Result, refuse: (reason: string) => void): Result | undefined {
  try {
    return read();
  } catch (error) {
    refuse((error as Error).message);
    return undefined;
  }
}

function attach(socket: Socket, address: string, accept: Accept, received?: Buffer): void {
  const events = accept(new TcpTransport(socket, plainAddress(address)));
  if (!events) return;
  socket.on('data', (chunk) => events.data(chunk));
  // On 'end' too, because 'close' would wait for a client that has stopped reading.
  socket.on('end', () => events.closed());
  socket.on('close', () => events.closed());
  if (received?.length) events.data(received);
}

class TcpTransport extends SocketWriter implements Transport {
  readonly address: string;

  constructor(socket: Socket, address: string) {
    super(socket);
    this.address = address;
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

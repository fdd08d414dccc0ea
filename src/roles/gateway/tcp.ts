import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import { AddressSet, plainAddress } from '../../base/addresses.ts';
import type { Settings } from '../../settings/schema.ts';
import { type ProxyHeader, readProxyHeader } from './proxy-header.ts';
import { SocketWriter } from './socket-writer.ts';
import type { Accept, Transport } from './transport.ts';

const KEEPALIVE_MS = 60_000;

/** Turns an accepted socket, which may be paused, into a connection. */
export function tcpHandler(settings: Settings, log: Logger): (socket: Socket, accept: Accept) => void {
  const proxies = new AddressSet(settings['net.proxy_protocol'] ? settings['net.trusted_proxies'] : []);
  return (socket, accept) => {
    // A reset is an ordinary way to leave, and 'close' follows every error.
    socket.on('error', () => {}).resume();
    const address = socket.remoteAddress ?? 'unknown';
    if (!proxies.has(address)) return attach(socket, address, accept);

    const refuse = (reason: string): void => {
      log.warn({ address, reason }, 'connection refused');
      socket.destroy();
    };
    awaitProxyHeader(socket, 1_000 * settings['limits.handshake_seconds'], refuse, (header, rest) =>
      attach(socket, header.address ?? address, accept, rest),
    );
  };
}

/** Calls `proceed` in the event that completes the header, so that no later bytes are missed. */
function awaitProxyHeader(
  socket: Socket,
  deadlineMs: number,
  refuse: (reason: string) => void,
  proceed: (header: ProxyHeader, rest: Buffer) => void,
): void {
  const deadline = setTimeout(refuse, deadlineMs, 'its PROXY header never came');
  let received = Buffer.alloc(0);
  const read = (chunk: Buffer): void => {
    received = Buffer.concat([received, chunk]);
    let header: ProxyHeader | undefined;
    try {
      header = readProxyHeader(received);
    } catch (error) {
      return refuse((error as Error).message);
    }
    if (!header) return;
    clearTimeout(deadline);
    socket.off('data', read);
    proceed(header, received.subarray(header.size));
  };
  socket.on('data', read).on('close', () => clearTimeout(deadline));
}

function attach(socket: Socket, address: string, accept: Accept, received?: Buffer): void {
  const events = accept(new TcpTransport(socket, plainAddress(address)));
  if (!events) return;
  // The only way to notice that a client which sends no keepalive of its own has gone.
  socket.setKeepAlive(true, KEEPALIVE_MS);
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

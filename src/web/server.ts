import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Settings } from '../settings/schema.ts';

const DEADLINE_CHECK_MS = 1_000;

export interface WebOptions {
  readonly settings: Settings;
  readonly isTicking: () => boolean;
  /** By path. */
  readonly upgrades: ReadonlyMap<string, (request: IncomingMessage, socket: Duplex, head: Buffer) => void>;
}

const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0];

/** The shard's HTTP port. */
export function createWebServer({ settings, isTicking, upgrades }: WebOptions): Server {
  const deadlineMs = 1_000 * settings['limits.sign_in_seconds'];
  const timeouts = {
    headersTimeout: deadlineMs,
    requestTimeout: deadlineMs,
    connectionsCheckingInterval: DEADLINE_CHECK_MS,
  };
  const server = createServer(timeouts, (request, response) => {
    const path = pathOf(request);
    if (upgrades.has(path)) answer(response, 426, 'connect with a WebSocket', { upgrade: 'websocket' });
    else if (path !== '/healthz') answer(response, 404, 'not found');
    else if (request.method !== 'GET' && request.method !== 'HEAD')
      answer(response, 405, 'use GET', { allow: 'GET, HEAD' });
    else if (isTicking()) answer(response, 200, 'ok');
    else answer(response, 503, 'ticks are not advancing');
  });
  server.maxConnections = settings['limits.connections'];

  server.on('upgrade', (request, socket, head) => {
    // Node has removed its own listener by now.
    socket.on('error', () => {});
    const upgrade = upgrades.get(pathOf(request));
    if (upgrade) upgrade(request, socket, head);
    else socket.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () => socket.destroy());
  });
  return server;
}

function answer(response: ServerResponse, status: number, text: string, headers: Record<string, string> = {}): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store', ...headers });
  response.end(`${text}\n`);
}

import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Settings } from '../settings/schema.ts';
import type { Accept, Transport } from './transport.ts';

/** A message is buffered whole, and may hold several frames. */
const LARGEST_FRAMES_PER_MESSAGE = 8;
const NORMAL_CLOSURE = 1_000;

export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer, address: string) => void;

/** Turns an HTTP upgrade into a connection whose binary messages carry the same byte stream as TCP. */
export function upgradeToWebSocket(accept: Accept, settings: Settings): Upgrade {
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    perMessageDeflate: false,
    autoPong: false,
    maxPayload: LARGEST_FRAMES_PER_MESSAGE * settings['limits.frame_bytes'],
  });
  return (request, socket, head, address) => {
    server.handleUpgrade(request, socket, head, (webSocket) => attach(webSocket, address, accept));
  };
}

function attach(webSocket: WebSocket, address: string, accept: Accept): void {
  webSocket.on('error', () => {});
  const events = accept(new WebSocketTransport(webSocket, address));
  if (!events) return;
  webSocket.on('message', (data, isBinary) => {
    if (isBinary) events.data(data as Buffer);
    else events.closed('it sent a text message, where binary ones belong');
  });
  // Not automatically, or a client that pings and never reads would fill a queue that no limit watches.
  webSocket.on('ping', (data) => webSocket.bufferedAmount === 0 && webSocket.pong(data));
  webSocket.on('error', (error) => events.closed(error.message));
  webSocket.on('close', () => events.closed());
}

class WebSocketTransport implements Transport {
  readonly address: string;
  private readonly webSocket: WebSocket;

  constructor(webSocket: WebSocket, address: string) {
    this.address = address;
    this.webSocket = webSocket;
  }

  backlog(): number {
    return this.webSocket.bufferedAmount;
  }

  write(bytes: Uint8Array): void {
    this.webSocket.send(bytes);
  }

  pause(): void {
    this.webSocket.pause();
  }

  resume(): void {
    this.webSocket.resume();
  }

  /** Says goodbye, but does not wait for an answer from a client that may have stopped reading. */
  close(): void {
    this.webSocket.close(NORMAL_CLOSURE);
    this.webSocket.terminate();
  }
}

import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { PrefixViews } from '../../base/prefix-views.ts';
import type { Settings } from '../../settings/schema.ts';
import { SocketWriter } from './socket-writer.ts';
import type { Accept, Transport } from './transport.ts';

/** A message is buffered whole, and may hold several frames. */
const MAX_FRAMES_PER_MESSAGE = 8;
/** Empty fragments take time to parse and raise no event, so this much framing counts as a packet. */
const FRAMING_BYTES_PER_PACKET = 1_024;
const NORMAL_CLOSURE = 1_000;
// RFC 6455, section 5.2.
const FINAL_BINARY_FRAME = 0x82;
const TWO_BYTE_LENGTH = 126;
const MAX_HEADER_BYTES = 4;
const MAX_DIRECT_FRAME_BYTES = 65_535;

const scratch = new PrefixViews(new Uint8Array(MAX_HEADER_BYTES + MAX_DIRECT_FRAME_BYTES));

/** A client must wait for the answer to its request before it sends more (RFC 6455, section 4.1). */
const NO_HEAD = Buffer.alloc(0);

type Upgrade = (request: IncomingMessage, socket: Socket, address: string, accept: Accept) => void;

/** Turns an HTTP upgrade into a connection whose binary messages carry the same byte stream as TCP. */
export function webSocketHandler(settings: Settings): Upgrade {
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    perMessageDeflate: false,
    autoPong: false,
    maxPayload: MAX_FRAMES_PER_MESSAGE * settings['limits.frame_bytes'],
  });
  return (request, socket, address, accept) => {
    server.handleUpgrade(request, socket, NO_HEAD, (webSocket) =>
      attach(new WebSocketTransport(webSocket, socket, address), socket, accept),
    );
  };
}

function attach(transport: WebSocketTransport, socket: Socket, accept: Accept): void {
  const { webSocket } = transport;
  webSocket.on('error', () => {});
  const events = accept(transport);
  if (!events) return;
  let framingBytes = 0;
  socket.on('data', (chunk: Buffer) => {
    framingBytes += chunk.length;
    if (framingBytes < FRAMING_BYTES_PER_PACKET) return;
    events.overhead(framingBytes / FRAMING_BYTES_PER_PACKET);
    framingBytes = 0;
  });
  webSocket.on('message', (data, isBinary) => {
    framingBytes -= (data as Buffer).length;
    if (isBinary) events.data(data as Buffer);
    else events.closed('it sent a text message, where binary ones belong');
  });
  webSocket.on('ping', (data) => {
    events.overhead(1);
    transport.pong(data);
  });
  webSocket.on('pong', () => events.overhead(1));
  webSocket.on('error', ({ code, message }: NodeJS.ErrnoException) =>
    events.closed(message, code?.startsWith('WS_ERR_UNSUPPORTED_') ? 'frame_bytes' : undefined),
  );
  webSocket.on('close', () => events.closed());
}

class WebSocketTransport extends SocketWriter implements Transport {
  readonly address: string;
  readonly webSocket: WebSocket;

  constructor(webSocket: WebSocket, socket: Socket, address: string) {
    super(socket);
    this.address = address;
    this.webSocket = webSocket;
  }

  /** Builds the frame here, because `WebSocket.send` would go through the stream in two writes. */
  override write(bytes: Uint8Array): number {
    const { length } = bytes;
    if (length > MAX_DIRECT_FRAME_BYTES || this.webSocket.readyState !== this.webSocket.OPEN) {
      this.webSocket.send(Buffer.from(bytes));
      this.expectQueue();
      return this.webSocket.bufferedAmount;
    }
    const header = length < TWO_BYTE_LENGTH ? 2 : MAX_HEADER_BYTES;
    const frame = scratch.first(header + length);
    frame[0] = FINAL_BINARY_FRAME;
    frame[1] = Math.min(length, TWO_BYTE_LENGTH);
    frame[2] = length >> 8;
    frame[3] = length;
    frame.set(bytes, header);
    return super.write(frame);
  }

  /** Skipped while output is queued, or a client that pings and never reads could grow the queue without limit. */
  pong(data: Buffer): void {
    if (this.webSocket.bufferedAmount === 0) this.webSocket.pong(data);
    this.expectQueue();
  }

  pause(): void {
    this.webSocket.pause();
  }

  resume(): void {
    this.webSocket.resume();
  }

  /** Sends a close frame, but does not wait for a reply from a client that may have stopped reading. */
  close(): void {
    this.webSocket.close(NORMAL_CLOSURE);
    this.webSocket.terminate();
  }
}

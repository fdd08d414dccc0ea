import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { WebSocket } from 'ws';
import type { Dial, Stream, StreamEvents } from '../../src/client/stream.ts';

/** Shared by all connections, since each read is handled before the next. */
const inbox = Buffer.alloc(262_144);

/** A bot's connection. It reads as cheaply as possible, so that the bots can keep up with the server. */
export class BotConnection {
  private isDiscarding = false;
  private upgraded: Socket | undefined;
  private plain: Socket | undefined;

  readonly dial: Dial = (address, events) =>
    address.startsWith('ws:') ? this.dialWebSocket(address, events) : this.dialTcp(address, events);

  /** From now on, incoming bytes are read and discarded. */
  discardInput(): void {
    this.isDiscarding = true;
    this.upgraded?.removeAllListeners('data').resume();
  }

  /** Stops reading, so that the server's send buffer fills. TCP only. */
  stopReading(): void {
    this.plain?.pause();
  }

  private async dialTcp(address: string, events: StreamEvents): Promise<Stream> {
    const [host, port] = address.split(':');
    const callback = (size: number): boolean => {
      if (!this.isDiscarding) events.data(Buffer.from(inbox.subarray(0, size)));
      return true;
    };
    const socket = connect({ host, port: Number(port), noDelay: true, onread: { buffer: inbox, callback } });
    this.plain = socket;
    await once(socket, 'connect');
    // 'close' follows every error.
    socket.on('error', () => {}).on('close', () => events.closed());
    return { send: (bytes) => socket.write(bytes), close: () => socket.destroy() };
  }

  private async dialWebSocket(url: string, events: StreamEvents): Promise<Stream> {
    const webSocket = new WebSocket(url, { perMessageDeflate: false });
    webSocket.on('upgrade', ({ socket }) => (this.upgraded = socket));
    webSocket.on('message', (data) => events.data(data as Buffer));
    await once(webSocket, 'open');
    webSocket.on('error', () => {}).on('close', () => events.closed());
    return { send: (bytes) => webSocket.send(bytes), close: () => webSocket.terminate() };
  }
}

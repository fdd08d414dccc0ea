// The process that is measured: one Colyseus server with one room.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { matchMaker, Server } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { tuneCollector } from '../../../src/deploy/heap.ts';
import type { Style } from '../workload.ts';
import { answerParent, setupFromParent } from './child.ts';
import { ClicksRoom } from './clicks-room.ts';
import { MessagesRoom } from './messages-room.ts';
import { PositionsRoom } from './positions-room.ts';
import type { RoomCounters, RoomSetup, WalkRoom } from './walk-room.ts';

export interface ServerSetup extends RoomSetup {
  readonly style: Style;
  readonly pingMs: number;
}

export interface ServerCounters extends RoomCounters {
  readonly port: number;
  readonly roomId: string;
}

const ROOMS: Record<Style, new () => WalkRoom<unknown>> = {
  positions: PositionsRoom,
  clicks: ClicksRoom,
  messages: MessagesRoom,
};

const { style, pingMs, ...roomSetup } = setupFromParent<ServerSetup>();

// aushard tunes the collector, so its peer gets the same.
tuneCollector();
// Every view's patch goes into one buffer, and an overflow means encoding again. Untouched pages cost no memory.
Encoder.BUFFER_SIZE = 16 * 2 ** 20;

const http = createServer();
// `ws` sets `noDelay` by itself.
const transport = new WebSocketTransport({ server: http, perMessageDeflate: false, pingInterval: pingMs });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(style, ROOMS[style]);
await server.listen(0, '127.0.0.1');

const { port } = http.address() as AddressInfo;
const { roomId } = await matchMaker.createRoom(style, roomSetup);
const room = matchMaker.getLocalRoomById(roomId) as WalkRoom<unknown>;
answerParent<ServerCounters>(() => ({ port, roomId, ...room.count() }));

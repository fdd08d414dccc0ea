// What a gateway process runs: the connections whose sockets the shard passes to it.
import type { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { pino } from 'pino';
import { IntList } from '../../base/int-list.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import { Link, remoteService } from '../../links/link.ts';
import { readMessages, writeMessage } from '../../links/message-stream.ts';
import { ByteWriter } from '../../protocols/common/codec/bytes.ts';
import { busyClock } from '../busy-clock.ts';
import { tuneCollector, usageOfProcess } from '../heap.ts';
import { hostGateway } from '../hosts/gateway.ts';
import { socketHandlers } from '../hosts/sockets.ts';
import { tickDuringPauses } from '../pauses.ts';
import {
  type Arrival,
  type GatewayProcessCalls,
  type GatewayProcessOptions,
  LINK_DESCRIPTOR,
  type TickThreadCalls,
} from './calls.ts';

/** Waking the tick's thread for each packet would cost it as much as reading the sockets itself. */
const GATHER_MS = 4;

const pipe = new Socket({ fd: LINK_DESCRIPTOR });
const packets = new ByteWriter();
const seatsAndSizes = new IntList();
const link = new Link({
  send(_, message) {
    // So that all arrives in order.
    sendPackets();
    writeMessage(pipe, message);
  },
  // The process ends, and another takes its place.
  onFault: (_, error) =>
    process.nextTick(() => {
      throw error;
    }),
});
const tickThread = link.peer<TickThreadCalls>();

function gather(seat: number, bytes: Uint8Array): void {
  if (packets.length === 0) setTimeout(sendPackets, GATHER_MS);
  packets.append(bytes);
  seatsAndSizes.push(seat);
  seatsAndSizes.push(bytes.length);
}

function sendPackets(): void {
  if (packets.length === 0) return;
  const gathered = { bytes: packets.bytes.subarray(0, packets.length), seatsAndSizes: seatsAndSizes.view() };
  packets.length = 0;
  seatsAndSizes.length = 0;
  tickThread.tell('packets', gathered);
}

function start({ number, settings, mayPause }: GatewayProcessOptions): void {
  const log = pino(
    { level: settings['log.level'], base: { gateway: number }, timestamp: false },
    { write: (line) => tickThread.tell('log', line) },
  );
  let worldPort = 0;
  const { accept, gateway, limitHits } = hostGateway({
    number,
    settings,
    log,
    busyClock,
    portOf: () => worldPort,
    connectionCounter: {
      arrive: (address, refuse) => void tickThread.call('arrive', address).then((limit) => limit && refuse(limit)),
      leave: (address) => tickThread.tell('leave', address),
    },
    realm: remoteService<LobbyRequests>((method, request) => tickThread.call('realm', { method, request })),
    zone: (message) =>
      message.kind === 'packet' ? gather(message.seat, message.bytes) : tickThread.tell('zone', message),
  });
  const sockets = socketHandlers(accept, settings, log);
  process.on('message', ({ listener, upgrade, ...arrival }: Arrival, socket?: Socket) => {
    // There is none if the client had gone already.
    if (!socket) return;
    worldPort = arrival.worldPort;
    if (upgrade) sockets.upgrade(listener, upgrade.request as IncomingMessage, socket, upgrade.address);
    else sockets.tcp(listener, socket);
  });

  // Otherwise silence means that the shard hangs, which clients should notice.
  const noteBatch = mayPause ? tickDuringPauses(gateway) : undefined;
  let reportedUpTo = busyClock();
  link.serve<Omit<GatewayProcessCalls, 'start'>>({
    deliver(batch) {
      noteBatch?.();
      gateway.deliver(batch);
      const busyMs = busyClock() - reportedUpTo;
      reportedUpTo += busyMs;
      return { busyMs, totals: gateway.totals(), limitHits, usage: usageOfProcess() };
    },
    told: (message) => gateway.receive(message),
    closeAll(reason) {
      process.removeAllListeners('message').on('message', (_, socket?: Socket) => socket?.destroy());
      gateway.closeAll(reason);
    },
  });
}

tuneCollector();
link.serve<Pick<GatewayProcessCalls, 'start'>>({ start });
readMessages(pipe, (message) => link.receive(message));
// systemd signals every process. Only the shard decides when its players go, by closing the pipe.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, () => {});
pipe.on('error', () => {}).on('close', () => setImmediate(() => process.exit()));

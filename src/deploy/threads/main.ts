// What a gateway thread runs: one world port, and the connections that come to it.

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { pino } from 'pino';
import { IntList } from '../../base/int-list.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { LinkMessage } from '../../links/link.ts';
import { Link, remoteService } from '../../links/link.ts';
import { ByteWriter } from '../../protocols/common/codec/bytes.ts';
import { listen } from '../../roles/gateway/listen.ts';
import { createTcpServer } from '../../roles/gateway/tcp.ts';
import { busyClock } from '../busy-clock.ts';
import { hostGateway } from '../hosts/gateway.ts';
import type { GatewayThreadCalls, ThreadOptions, TickThreadCalls } from './calls.ts';

/** Waking the tick's thread for each packet would cost it as much as reading the sockets itself. */
const GATHER_MS = 4;

const { number, port, settings } = workerData as ThreadOptions;
const parent = parentPort as MessagePort;
const packets = new ByteWriter();
const seatsAndSizes = new IntList();
const link = new Link({
  send(_, message) {
    // So that all arrives in order.
    sendPackets();
    parent.postMessage(message);
  },
  // The thread ends, and another takes its place.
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
  const gathered = { bytes: packets.copy(), seatsAndSizes: seatsAndSizes.view().slice() };
  packets.length = 0;
  seatsAndSizes.length = 0;
  tickThread.tell('packets', gathered);
}

const log = pino(
  { level: settings['log.level'], base: { gateway: number }, timestamp: false },
  { write: (line) => tickThread.tell('log', line) },
);
const { accept, gateway, limitHits } = hostGateway({
  number,
  settings,
  log,
  busyClock,
  portOf: () => port,
  connectionCounter: {
    arrive: (address, refuse) => void tickThread.call('arrive', address).then((limit) => limit && refuse(limit)),
    leave: (address) => tickThread.tell('leave', address),
  },
  realm: remoteService<LobbyRequests>((method, request) => tickThread.call('realm', { method, request })),
  zone: (message) =>
    message.kind === 'packet' ? gather(message.seat, message.bytes) : tickThread.tell('zone', message),
});
const server = createTcpServer((transport) => accept('world', transport), settings, log);
let reportedUpTo = busyClock();

link.serve<GatewayThreadCalls>({
  listen: () => listen(server, settings['net.host'], port, log).catch(({ code }: NodeJS.ErrnoException) => ({ code })),
  deliver(batch) {
    gateway.deliver(batch);
    const busyMs = busyClock() - reportedUpTo;
    reportedUpTo += busyMs;
    return { busyMs, totals: gateway.totals(), limitHits };
  },
  told: (message) => gateway.receive(message),
  closeAll(reason) {
    server.close();
    gateway.closeAll(reason);
  },
});
parent.on('message', (message: LinkMessage) => link.receive(message));

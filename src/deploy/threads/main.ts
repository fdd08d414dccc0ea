// What a gateway thread runs: one world port, and the connections that come to it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { pino } from 'pino';
import type { Batch } from '../../contracts/batch.ts';
import { noLimitHits } from '../../contracts/limits.ts';
import { createListeners } from '../../protocols/aupacket/adapter/index.ts';
import { Gateway } from '../../roles/gateway/gateway.ts';
import { listen } from '../../roles/gateway/listen.ts';
import { createTcpServer } from '../../roles/gateway/tcp.ts';
import { busyClock } from '../busy-clock.ts';
import type { ThreadOptions, ToThread } from './messages.ts';
import { Uplink } from './uplink.ts';

const { number, port, settings } = workerData as ThreadOptions;
const parent = parentPort as MessagePort;
const uplink = new Uplink(parent);
const log = pino(
  { level: settings['log.level'], base: { gateway: number }, timestamp: false },
  { write: (line) => uplink.post({ kind: 'log', line }) },
);
const limitHits = noLimitHits();
const gateway = new Gateway({
  number,
  limitHits,
  headcount: uplink,
  realm: uplink.realm,
  zone: uplink.zone,
  settings,
  log,
  clock: () => performance.now(),
  busyClock,
});
const door = createListeners({ settings, worldPort: () => port }).world;
const server = createTcpServer((transport) => gateway.accept(door, transport), settings, log);
let reportedUpTo = busyClock();

function deliver(batch: Batch): void {
  gateway.deliver(batch);
  const now = busyClock();
  uplink.post({ kind: 'delivered', busyMs: now - reportedUpTo, totals: gateway.totals(), limitHits });
  reportedUpTo = now;
}

parent.on('message', (message: ToThread) => {
  if (message.kind === 'batch') deliver(message.batch);
  else if (message.kind === 'answer') uplink.hear(message);
  else if (message.kind === 'told') gateway.receive(message.message);
  else {
    server.close();
    gateway.closeAll(message.reason);
  }
});

await listen(server, settings['net.host'], port, log).then(
  (chosen) => uplink.post({ kind: 'listening', port: chosen }),
  ({ code }: NodeJS.ErrnoException) => uplink.post({ kind: 'cannotListen', code }),
);

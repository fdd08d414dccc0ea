import { Worker } from 'node:worker_threads';
import type { Level, Logger } from 'pino';
import type { Batch } from '../../contracts/batch.ts';
import type { ConnectionCounter } from '../../contracts/connection-counter.ts';
import type { GatewayTotals } from '../../contracts/gateway.ts';
import type { Limit } from '../../contracts/limits.ts';
import { noLimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Handlers, LinkMessage } from '../../links/link.ts';
import { Link, type Peer } from '../../links/link.ts';
import { firstSeatOf } from '../../roles/gateway/gateway.ts';
import type { GatewayThreadCalls, ThreadOptions, TickThreadCalls } from './calls.ts';

/** Batches cannot be dropped, so a thread that is this far behind is ended. */
const MAX_SECONDS_BEHIND = 10;

/** What the tick's thread does for gateway threads. */
export interface Hosts {
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  readonly connectionCounter: ConnectionCounter;
  readonly log: Logger;
}

/** One life of a gateway thread, as the tick's thread sees it. */
export class GatewayThread {
  /** Resolves to its port, or rejects with the system's error. */
  readonly listening: Promise<number>;
  /** Resolves once it has ended for any reason, and its players have been let go. */
  readonly ended: Promise<void>;
  totals: GatewayTotals = { connections: 0, bytesIn: 0, bytesOut: 0 };
  limitHits = noLimitHits();
  /** For its latest batch. */
  busyMs = 0;
  /** Clients that have been sent here and have not come yet. */
  expected = 0;
  /** Why it ended, if it was not asked to. */
  failure: Error | undefined;
  isListening = false;
  private readonly options: ThreadOptions;
  private readonly hosts: Hosts;
  readonly peer: Peer<GatewayThreadCalls>;
  private readonly worker: Worker;
  /** Of each of its connections. */
  private readonly addresses: string[] = [];
  private readonly answering = new Set<Promise<unknown>>();
  /** Buffers that move to the thread with the next message, instead of being copied. */
  private readonly transfers: ArrayBuffer[] = [];
  private batchesBehind = 0;

  constructor(options: ThreadOptions, hosts: Hosts) {
    this.options = options;
    this.hosts = hosts;
    this.worker = new Worker(new URL('./main.js', import.meta.url), { workerData: options, execArgv: [] });
    const link = new Link({
      send: (_, message) => this.worker.postMessage(message, this.transfers.splice(0)),
      onFault: (call, err) => hosts.log.error({ call, err }, 'a call from a gateway thread failed'),
    });
    link.serve<TickThreadCalls>(this.handlers());
    this.peer = link.peer();
    this.worker.on('error', (error) => (this.failure = error));
    this.worker.on('message', (message: LinkMessage) => link.receive(message));
    this.ended = new Promise((resolve) => this.worker.once('exit', resolve)).then(() => {
      link.abandon(this.failure ?? new Error('the gateway thread has ended'));
      return this.tidyUp();
    });
    this.listening = this.peer.call('listen', {}).then((outcome) => {
      if (typeof outcome !== 'number') throw Object.assign(new Error(outcome.code), outcome);
      this.isListening = true;
      return outcome;
    });
  }

  get load(): number {
    return this.addresses.length + this.expected;
  }

  deliver({ bytes, deliveries, seats, urgent, closings, places }: Batch): void {
    if (!this.isListening) return;
    if (++this.batchesBehind * this.options.settings['world.tick_ms'] > MAX_SECONDS_BEHIND * 1_000) {
      this.failure = new Error(`it fell ${MAX_SECONDS_BEHIND} s behind`);
      void this.end();
      return;
    }
    const copy = { bytes: bytes.slice(), deliveries: deliveries.slice(), seats: seats.slice(), urgent: urgent.slice() };
    this.transfers.push(...Object.values(copy).map(({ buffer }) => buffer));
    this.peer.call('deliver', { ...copy, closings, places }).then(
      (figures) => {
        this.batchesBehind--;
        Object.assign(this, figures);
      },
      // The thread has ended, which `ended` reports.
      () => {},
    );
  }

  async end(): Promise<void> {
    this.isListening = false;
    await this.worker.terminate();
    await this.ended;
  }

  private handlers(): Handlers<TickThreadCalls> {
    const { addresses, answering, hosts } = this;
    return {
      arrive: (address) => {
        addresses.push(address);
        this.expected = Math.max(0, this.expected - 1);
        let passed: Limit | undefined;
        hosts.connectionCounter.arrive(address, (limit) => (passed = limit));
        return passed;
      },
      leave(address) {
        addresses.splice(addresses.lastIndexOf(address), 1);
        hosts.connectionCounter.leave(address);
      },
      realm({ method, request }) {
        const answer = Promise.resolve(hosts.realm[method](request as never));
        answering.add(answer);
        return answer.finally(() => answering.delete(answer));
      },
      packets: ({ bytes, seatsAndSizes }) => this.passOnPackets(bytes, seatsAndSizes),
      zone: hosts.zone,
      log: (line) => this.log(line),
    };
  }

  private passOnPackets(bytes: Uint8Array, seatsAndSizes: Int32Array): void {
    for (let at = 0, start = 0; at < seatsAndSizes.length; start += seatsAndSizes[at + 1], at += 2) {
      const packet = bytes.subarray(start, start + seatsAndSizes[at + 1]);
      this.hosts.zone({ kind: 'packet', seat: seatsAndSizes[at], bytes: packet });
    }
  }

  private log(line: string): void {
    const { log } = this.hosts;
    const { level, msg, ...details } = JSON.parse(line) as { level: number; msg: string };
    log[log.levels.labels[level] as Level](details, msg);
  }

  private async tidyUp(): Promise<void> {
    const { number, settings } = this.options;
    this.isListening = false;
    this.busyMs = 0;
    this.totals = { ...this.totals, connections: 0 };
    // A pending call may be an admission, whose player must be hung up with the rest.
    await Promise.allSettled(this.answering);
    for (const address of this.addresses.splice(0)) this.hosts.connectionCounter.leave(address);
    for (let seat = firstSeatOf(number, settings); seat < firstSeatOf(number + 1, settings); seat++) {
      this.hosts.zone({ kind: 'hangUp', seat });
    }
  }
}

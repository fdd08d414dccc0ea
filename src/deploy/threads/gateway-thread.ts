import { Worker } from 'node:worker_threads';
import type { Level, Logger } from 'pino';
import type { Batch } from '../../contracts/batch.ts';
import type { GatewayTotals } from '../../contracts/gateway.ts';
import type { Headcount } from '../../contracts/headcount.ts';
import { noLimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import { firstSeatOf } from '../../roles/gateway/gateway.ts';
import type { FromThread, Question, ThreadOptions, ToThread } from './messages.ts';

/** Batches cannot be dropped, so a thread that is this far behind is ended. */
const MOST_SECONDS_BEHIND = 10;

/** What the tick's thread does for gateway threads. */
export interface Hosts {
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  readonly headcount: Headcount;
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
  private readonly worker: Worker;
  /** Of each of its connections. */
  private readonly addresses: string[] = [];
  private readonly answering = new Set<Promise<void>>();
  private batchesBehind = 0;

  constructor(options: ThreadOptions, hosts: Hosts) {
    this.options = options;
    this.hosts = hosts;
    this.worker = new Worker(new URL('./main.js', import.meta.url), { workerData: options, execArgv: [] });
    this.worker.on('error', (error) => (this.failure = error));
    this.worker.on('message', (message: FromThread) => this.hear(message));
    this.ended = new Promise((resolve) => this.worker.once('exit', resolve)).then(() => this.tidyUp());
    this.listening = new Promise((resolve, reject) => {
      this.worker.on('message', (message: FromThread) => {
        if (message.kind === 'listening') resolve(message.port);
        if (message.kind === 'cannotListen') reject(Object.assign(new Error(message.code), { code: message.code }));
      });
      void this.ended.then(() => reject(this.failure));
    });
  }

  get load(): number {
    return this.addresses.length + this.expected;
  }

  post(message: ToThread): void {
    this.worker.postMessage(message);
  }

  deliver({ bytes, deliveries, seats, urgent, closings, places }: Batch): void {
    if (!this.isListening) return;
    if (++this.batchesBehind * this.options.settings['world.tick_ms'] > MOST_SECONDS_BEHIND * 1_000) {
      this.failure = new Error(`it fell ${MOST_SECONDS_BEHIND} s behind`);
      void this.end();
      return;
    }
    const copy = { bytes: bytes.slice(), deliveries: deliveries.slice(), seats: seats.slice(), urgent: urgent.slice() };
    const message: ToThread = { kind: 'batch', batch: { ...copy, closings, places } };
    this.worker.postMessage(
      message,
      Object.values(copy).map(({ buffer }) => buffer),
    );
  }

  async end(): Promise<void> {
    this.isListening = false;
    await this.worker.terminate();
    await this.ended;
  }

  private hear(message: FromThread): void {
    switch (message.kind) {
      case 'packets':
        return this.passOnPackets(message.bytes, message.seatsAndSizes);
      case 'zone':
        return this.hosts.zone(message.message);
      case 'delivered':
        this.batchesBehind--;
        this.busyMs = message.busyMs;
        this.totals = message.totals;
        this.limitHits = message.limitHits;
        return;
      case 'arrive':
      case 'realm':
        return this.answer(message.serial, message);
      case 'leave':
        this.addresses.splice(this.addresses.lastIndexOf(message.address), 1);
        return this.hosts.headcount.leave(message.address);
      case 'log':
        return this.log(message.line);
      default:
        this.isListening = message.kind === 'listening';
    }
  }

  private passOnPackets(bytes: Uint8Array, seatsAndSizes: Int32Array): void {
    for (let at = 0, start = 0; at < seatsAndSizes.length; start += seatsAndSizes[at + 1], at += 2) {
      const packet = bytes.subarray(start, start + seatsAndSizes[at + 1]);
      this.hosts.zone({ kind: 'packet', seat: seatsAndSizes[at], bytes: packet });
    }
  }

  private answer(serial: number, question: Question): void {
    const answered: Promise<void> = this.findAnswer(question)
      .then(
        (value) => this.post({ kind: 'answer', serial, value }),
        (error: Error) => this.post({ kind: 'answer', serial, error }),
      )
      .finally(() => this.answering.delete(answered));
    this.answering.add(answered);
  }

  private async findAnswer(question: Question): Promise<unknown> {
    if (question.kind === 'realm') return this.hosts.realm[question.method](question.request as never);
    this.addresses.push(question.address);
    this.expected = Math.max(0, this.expected - 1);
    let passed: string | undefined;
    this.hosts.headcount.arrive(question.address, (limit) => (passed = limit));
    return passed;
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
    // One of them may be an admission, which must be among those that are let go.
    await Promise.all(this.answering);
    for (const address of this.addresses.splice(0)) this.hosts.headcount.leave(address);
    for (let seat = firstSeatOf(number, settings); seat < firstSeatOf(number + 1, settings); seat++) {
      this.hosts.zone({ kind: 'hangUp', seat });
    }
  }
}

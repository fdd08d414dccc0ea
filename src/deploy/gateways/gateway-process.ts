import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { Level, Logger } from 'pino';
import type { Batch } from '../../contracts/batch.ts';
import type { ConnectionCounter } from '../../contracts/connection-counter.ts';
import { type Limit, noLimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import { type Handlers, Link, type Peer } from '../../links/link.ts';
import { readMessages, writeMessage } from '../../links/message-stream.ts';
import { firstSeatOf } from '../../roles/gateway/gateway.ts';
import {
  type Arrival,
  type GatewayFigures,
  type GatewayProcessCalls,
  type GatewayProcessOptions,
  LINK_DESCRIPTOR,
  type TickThreadCalls,
} from './calls.ts';

/** Batches cannot be dropped, so a gateway that is this far behind is ended. */
const MAX_SECONDS_BEHIND = 10;
const MAX_START_SECONDS = 60;
/** For a gateway to send its farewells, before it is killed. */
const FAREWELL_MS = 2_000;

/** What the tick's thread does for gateway processes. */
export interface Hosts {
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  readonly connectionCounter: ConnectionCounter;
  readonly log: Logger;
}

/** Node's internal fields of an accepted socket. */
type Accepted = Socket & { server?: unknown; _handle?: { readStop(): void; close(): void } | null };

/** One life of a gateway process, as the tick's thread sees it. A thread would not do: Node cannot pass it a socket. */
export class GatewayProcess {
  /** Rejects if it ends first. */
  readonly started: Promise<void>;
  /** Resolves to the cause, once it has ended for any reason and its players have been let go. */
  readonly ended: Promise<string>;
  readonly peer: Peer<GatewayProcessCalls>;
  /** As of its latest batch. */
  figures: GatewayFigures = {
    busyMs: 0,
    totals: { connections: 0, bytesIn: 0, bytesOut: 0 },
    limitHits: noLimitHits(),
    usage: { cpuMs: 0, rssMb: 0 },
  };
  isUp = false;
  /** Sockets that are waiting to be passed to it. */
  readonly arriving = new Set<Socket>();
  private readonly options: GatewayProcessOptions;
  private readonly hosts: Hosts;
  private readonly child: ChildProcess;
  private readonly pipe: Duplex;
  /** Of each of its connections. */
  private readonly addresses: string[] = [];
  private readonly answering = new Set<Promise<unknown>>();
  /** Node closes it when the gateway confirms that it has it, and so never if the gateway dies first. */
  private lastSent: Accepted['_handle'];
  private batchesBehind = 0;
  private failure: string | undefined;

  constructor(options: GatewayProcessOptions, hosts: Hosts) {
    this.options = options;
    this.hosts = hosts;
    this.child = spawn(process.execPath, [fileURLToPath(new URL('./main.js', import.meta.url))], {
      // Out of the terminal's reach, so that Ctrl+C stops the shard, which then stops it.
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc', 'overlapped'],
    });
    this.pipe = this.child.stdio[LINK_DESCRIPTOR] as Duplex;
    const link = new Link({
      send: (_, message) => writeMessage(this.pipe, message),
      onFault: (call, err) => hosts.log.error({ call, err }, 'a call from a gateway failed'),
    });
    link.serve<TickThreadCalls>(this.handlers());
    this.peer = link.peer();
    // 'close' follows, and tells the cause.
    this.pipe.on('error', () => {});
    this.child.on('error', ({ message }) => (this.failure ??= message));
    readMessages(this.pipe, (message) => link.receive(message));
    this.ended = new Promise<string>((resolve) =>
      // After the messages that have been read.
      this.child.once('close', (status, signal) => setImmediate(resolve, this.failure ?? signal ?? `status ${status}`)),
    ).then(async (cause) => {
      link.abandon(new Error(`a gateway process ended (${cause})`));
      await this.tidyUp();
      return cause;
    });
    const deadline = setTimeout(() => this.kill(`it took over ${MAX_START_SECONDS} s`), MAX_START_SECONDS * 1_000);
    this.started = this.peer
      .call('start', options)
      .then(() => void (this.isUp = true))
      .finally(() => clearTimeout(deadline));
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get load(): number {
    return this.addresses.length + this.arriving.size;
  }

  take(socket: Accepted, arrival: Arrival): void {
    // Or this process could read, and lose, what the client sends in reply to the gateway.
    const handle = socket._handle;
    handle?.readStop();
    // Or Node would follow the socket, and keep its server from closing.
    socket.server = undefined;
    this.arriving.add(socket.on('error', () => {}));
    this.child.send(arrival, socket, (error) => {
      this.arriving.delete(socket.destroy());
      if (error) handle?.close();
      else this.lastSent = handle;
    });
  }

  deliver(batch: Batch): void {
    if (!this.isUp) return;
    if (++this.batchesBehind * this.options.settings['world.tick_ms'] > MAX_SECONDS_BEHIND * 1_000)
      return this.kill(`it fell ${MAX_SECONDS_BEHIND} s behind`);
    this.peer.call('deliver', batch).then(
      (figures) => {
        this.batchesBehind--;
        this.figures = figures;
      },
      // The process has ended, which `ended` reports.
      () => {},
    );
  }

  async end(): Promise<void> {
    this.isUp = false;
    this.pipe.end();
    const deadline = setTimeout(() => this.child.kill('SIGKILL'), FAREWELL_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  private kill(cause: string): void {
    this.failure = cause;
    this.isUp = false;
    this.child.kill('SIGKILL');
  }

  private handlers(): Handlers<TickThreadCalls> {
    const { addresses, answering, hosts } = this;
    return {
      arrive: (address) => {
        addresses.push(address);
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
    this.isUp = false;
    for (const socket of this.arriving) socket.destroy();
    this.lastSent?.close();
    // A pending call may be an admission, whose player must be hung up with the rest.
    await Promise.allSettled(this.answering);
    for (const address of this.addresses.splice(0)) this.hosts.connectionCounter.leave(address);
    for (let seat = firstSeatOf(number, settings); seat < firstSeatOf(number + 1, settings); seat++) {
      this.hosts.zone({ kind: 'hangUp', seat, isDropped: true });
    }
  }
}

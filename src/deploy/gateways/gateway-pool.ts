import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { isDebuggable } from '../../base/debugging.ts';
import { UserError } from '../../base/errors.ts';
import type { Batch } from '../../contracts/batch.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import { type LimitHits, noLimitHits, sumLimitHits } from '../../contracts/limits.ts';
import type { Settings } from '../../settings/schema.ts';
import { type Usage, usageOfProcess } from '../heap.ts';
import type { SocketHandlers } from '../hosts/sockets.ts';
import type { OtherGateways } from '../roles.ts';
import type { Arrival, GatewayFigures } from './calls.ts';
import { GatewayProcess, type Hosts } from './gateway-process.ts';

const RESTART_MS = 1_000;
/**
 * Node passes one socket at a time, before any ban or limit has been applied to it. So a flood must not find a long queue.
 * A world connection may wait longer, as it lasts.
 */
const MAX_ARRIVING = { login: 16, world: 128 };
/** Each is sent every batch, and four already carry more players than one tick's thread does. */
const MAX_DEFAULT_GATEWAYS = 4;

/**
 * Half of the cores by default, which leaves the others for the tick, password hashes and the store. At a breakpoint
 * only a gateway process can keep players connected, so a shard that may pause has at least one.
 */
export const gatewayCount = (settings: Settings, cores = availableParallelism()): number =>
  settings['net.gateways'] ?? Math.min(MAX_DEFAULT_GATEWAYS, Math.max(isDebuggable() ? 1 : 0, Math.floor(cores / 2)));

/** The processes of `net.gateways`, which serve the sockets that this process accepts. One that fails is replaced. */
export class GatewayPool implements OtherGateways {
  readonly processes: GatewayProcess[] = [];
  private readonly settings: Settings;
  /** The counts of processes that have ended. */
  private readonly past = { bytesIn: 0, bytesOut: 0, cpuMs: 0, limitHits: noLimitHits() };
  /** For processes that start later. */
  private readonly lastOfKind = new Map<GatewayMessage['kind'], GatewayMessage>();
  private isStopping = false;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  async start(hosts: Hosts): Promise<void> {
    const indexes = Array.from({ length: gatewayCount(this.settings) }, (_, index) => index);
    await Promise.all(indexes.map((index) => this.launch(index, hosts).started)).catch(({ message }: Error) => {
      throw new UserError(`${message} while it was starting; set net.gateways to 0 to run without`);
    });
    for (const index of indexes) void this.keepRunning(index, hosts);
  }

  /** Passes AuPacket's sockets to the process with the fewest. `own` gets the rest, and those that none is ready for. */
  socketHandlers(own: SocketHandlers, worldPort: () => number): SocketHandlers {
    const pass = (socket: Socket, arrival: Omit<Arrival, 'worldPort'>): boolean => {
      const [emptiest] = this.processes.filter(({ isUp }) => isUp).sort((a, b) => a.load - b.load);
      const hasRoom = emptiest !== undefined && emptiest.arriving.size < MAX_ARRIVING[arrival.listener];
      if (hasRoom) emptiest.take(socket, { worldPort: worldPort(), ...arrival });
      return hasRoom;
    };
    return {
      tcp(listener, socket) {
        const isPassed = (listener === 'login' || listener === 'world') && pass(socket, { listener });
        if (!isPassed) own.tcp(listener, socket);
      },
      upgrade(listener, request, socket, address) {
        const { headers, method, url } = request;
        if (!pass(socket, { listener, upgrade: { request: { headers, method, url }, address } }))
          own.upgrade(listener, request, socket, address);
      },
    };
  }

  deliver(batch: Batch): void {
    for (const gateway of this.processes) gateway.deliver(batch);
  }

  receive(message: GatewayMessage): void {
    this.lastOfKind.set(message.kind, message);
    for (const gateway of this.processes) gateway.peer.tell('told', message);
  }

  /** By process: its work for the latest tick that it has finished. */
  busyMs(): number[] {
    return this.processes.map(({ figures, isUp }) => (isUp ? figures.busyMs : 0));
  }

  /** Those of the processes, added to `own`. */
  totalsWith(own: GatewayTotals): GatewayTotals {
    return {
      connections: own.connections + this.sum(({ totals }, isUp) => (isUp ? totals.connections : 0)),
      bytesIn: own.bytesIn + this.past.bytesIn + this.sum(({ totals }) => totals.bytesIn),
      bytesOut: own.bytesOut + this.past.bytesOut + this.sum(({ totals }) => totals.bytesOut),
    };
  }

  limitHits(): LimitHits {
    return sumLimitHits([this.past.limitHits, ...this.processes.map(({ figures }) => figures.limitHits)]);
  }

  /** Of this process and its gateways together. */
  usage(): Usage {
    const { cpuMs, rssMb } = usageOfProcess();
    return {
      cpuMs: cpuMs + this.past.cpuMs + this.sum(({ usage }) => usage.cpuMs),
      rssMb: rssMb + this.sum(({ usage }, isUp) => (isUp ? usage.rssMb : 0)),
    };
  }

  closeAll(reason: string): void {
    this.isStopping = true;
    for (const gateway of this.processes) gateway.peer.tell('closeAll', reason);
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.processes.map((gateway) => gateway.end()));
  }

  private sum(read: (figures: GatewayFigures, isUp: boolean) => number): number {
    return this.processes.reduce((total, { figures, isUp }) => total + read(figures, isUp), 0);
  }

  private launch(index: number, hosts: Hosts): GatewayProcess {
    const gateway = new GatewayProcess({ number: index + 1, settings: this.settings, mayPause: isDebuggable() }, hosts);
    this.processes[index] = gateway;
    for (const message of this.lastOfKind.values()) gateway.peer.tell('told', message);
    return gateway;
  }

  private async keepRunning(index: number, hosts: Hosts): Promise<void> {
    for (;;) {
      const last = this.processes[index];
      const cause = await last.ended;
      if (this.isStopping) return;
      hosts.log.error({ gateway: index + 1, cause }, 'a gateway process failed; its players were disconnected');
      await delay(RESTART_MS, undefined, { ref: false });
      if (this.isStopping) return;

      const { past } = this;
      const { limitHits, totals, usage } = last.figures;
      past.bytesIn += totals.bytesIn;
      past.bytesOut += totals.bytesOut;
      past.cpuMs += usage.cpuMs;
      past.limitHits = sumLimitHits([past.limitHits, limitHits]);
      // If it cannot start, `ended` says why.
      this.launch(index, hosts).started.catch(() => {});
    }
  }
}

import { setTimeout as delay } from 'node:timers/promises';
import { UsageError } from '../../base/errors.ts';
import type { Batch } from '../../contracts/batch.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import { type LimitHits, noLimitHits, sumLimitHits } from '../../contracts/limits.ts';
import type { Settings } from '../../settings/schema.ts';
import { cannotListen } from '../ports.ts';
import type { OtherGateways } from '../roles.ts';
import { GatewayThread, type Hosts } from './gateway-thread.ts';

const MAX_PORT = 65_535;
const RESTART_MS = 1_000;
/** Per tick. A client that has not come within a second or two is not coming. */
const EXPECTATION_KEPT = 0.97;

/** The threads of `net.gateways`, each with a world port. One that fails is replaced. */
export class GatewayThreads implements OtherGateways {
  readonly ports: number[] = [];
  private readonly settings: Settings;
  private readonly threads: GatewayThread[] = [];
  private readonly pastTraffic = { bytesIn: 0, bytesOut: 0 };
  private pastLimitHits = noLimitHits();
  /** For threads that start later. */
  private readonly lastOfKind = new Map<GatewayMessage['kind'], GatewayMessage>();
  private isStopping = false;

  constructor(settings: Settings) {
    this.settings = settings;
    if (settings['net.world_port'] + settings['net.gateways'] - 1 > MAX_PORT)
      throw new UsageError(`gateway threads take the ports from net.world_port up, past ${MAX_PORT}; lower it`);
  }

  async start(hosts: Hosts): Promise<void> {
    const { settings } = this;
    for (let index = 0; index < settings['net.gateways']; index++) {
      const port = settings['net.world_port'] && settings['net.world_port'] + index;
      this.ports[index] = await this.launch(index, port, hosts).listening.catch((error: unknown) => {
        throw cannotListen(error, 'net.world_port', port, settings);
      });
      void this.keepRunning(index, hosts);
    }
  }

  /** The port for one more client. */
  handOutPort(): number {
    const loads = this.threads.map((thread) => (thread.isListening ? thread.load : Number.POSITIVE_INFINITY));
    const index = loads.indexOf(Math.min(...loads));
    this.threads[index].expected++;
    return this.ports[index];
  }

  deliver(batch: Batch): void {
    for (const thread of this.threads) {
      thread.expected *= EXPECTATION_KEPT;
      thread.deliver(batch);
    }
  }

  receive(message: GatewayMessage): void {
    this.lastOfKind.set(message.kind, message);
    for (const thread of this.threads) thread.peer.tell('told', message);
  }

  /** By thread: its work for the latest tick that it has finished. */
  busyMs(): number[] {
    return this.threads.map(({ busyMs }) => busyMs);
  }

  /** Those of the threads, added to `own`. */
  totalsWith(own: GatewayTotals): GatewayTotals {
    const all = [own, { connections: 0, ...this.pastTraffic }, ...this.threads.map(({ totals }) => totals)];
    const sum = (name: keyof GatewayTotals): number => all.reduce((total, totals) => total + totals[name], 0);
    return { connections: sum('connections'), bytesIn: sum('bytesIn'), bytesOut: sum('bytesOut') };
  }

  limitHits(): LimitHits {
    return sumLimitHits([this.pastLimitHits, ...this.threads.map(({ limitHits }) => limitHits)]);
  }

  closeAll(reason: string): void {
    this.isStopping = true;
    for (const thread of this.threads) thread.peer.tell('closeAll', reason);
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.threads.map((thread) => thread.end()));
  }

  private launch(index: number, port: number, hosts: Hosts): GatewayThread {
    const thread = new GatewayThread({ number: index + 1, port, settings: this.settings }, hosts);
    this.threads[index] = thread;
    for (const message of this.lastOfKind.values()) thread.peer.tell('told', message);
    return thread;
  }

  private async keepRunning(index: number, hosts: Hosts): Promise<void> {
    const number = index + 1;
    for (;;) {
      const last = this.threads[index];
      await last.ended;
      if (this.isStopping) return;
      hosts.log.error({ gateway: number, err: last.failure }, 'a gateway thread failed; its players were disconnected');
      await delay(RESTART_MS, undefined, { ref: false });
      if (this.isStopping) return;

      this.pastTraffic.bytesIn += last.totals.bytesIn;
      this.pastTraffic.bytesOut += last.totals.bytesOut;
      this.pastLimitHits = sumLimitHits([this.pastLimitHits, last.limitHits]);
      const next = this.launch(index, this.ports[index], hosts);
      await next.listening.catch((error: Error) => {
        next.failure = error;
        return next.end();
      });
    }
  }
}

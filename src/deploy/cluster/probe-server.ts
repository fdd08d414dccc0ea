// The /metrics and /healthz of one process of a cluster.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { Gauge, Histogram, Registry } from 'prom-client';
import { UserError } from '../../base/errors.ts';
import type { Role } from '../../links/nats/member-records.ts';
import { WILDCARDS } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/schema.ts';
import { addProcessMetrics, TICK_BUCKETS } from '../../web/metrics.ts';
import { originReader } from '../../web/proxies.ts';
import { probeRoutes } from '../../web/routes/probes.ts';
import type { SiteEnv } from '../../web/site.ts';
import type { ClusterNode } from './node.ts';

const PORTS_TRIED = 200;
const MAX_CONNECTIONS = 64;
const REQUEST_TIMEOUT_MS = 10_000;

/** It answers from the moment that its process starts, also while that waits for NATS. */
export class ProbeServer {
  /** Undefined until the process has joined its cluster. */
  node: ClusterNode | undefined;
  private readonly settings: Settings;
  private readonly server: Server;
  private readonly registry = new Registry();
  private readonly ticks: Histogram;

  constructor(role: Role, settings: Settings) {
    // The realm reports the whole cluster under the usual names. These differ, so that a sum counts nothing twice.
    const registers = [this.registry];
    const info: Gauge = new Gauge({
      name: 'aushard_process_info',
      help: 'Always 1. Its labels say what this process is doing.',
      labelNames: ['role', 'zone'],
      registers,
      collect: () => {
        const { role: now = role, zone = '' } = this.node?.describe() ?? {};
        info.reset();
        info.set({ role: now, zone }, 1);
      },
    });
    const gauge = (name: string, help: string, read: () => number): void => {
      const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
    };
    gauge('aushard_process_healthy', "1 while this process's /healthz is 200.", () => Number(!this.ailment()));
    gauge(
      'aushard_process_players',
      'Players in this zone, or at this gateway.',
      () => this.node?.describe().players ?? 0,
    );
    this.ticks = new Histogram({
      name: 'aushard_process_tick_seconds',
      help: "This zone's or gateway's work for one tick.",
      buckets: TICK_BUCKETS,
      registers,
    });
    // The realm's are among the cluster's.
    if (role !== 'realm') addProcessMetrics(this.registry);

    const watch = {
      ailment: async () => this.ailment(),
      metrics: async () => `${(await this.node?.metrics?.()) ?? ''}${await this.registry.metrics()}`,
    };
    const originOf = originReader(settings);
    const app = new Hono<SiteEnv>()
      .use((context, next) => {
        context.set('origin', originOf(context.env.incoming));
        return next();
      })
      .route('/', probeRoutes({ settings, watch }));
    const listener = getRequestListener(app.fetch);
    this.settings = settings;
    this.server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (...exchange) => void listener(...exchange));
    this.server.maxConnections = MAX_CONNECTIONS;
  }

  /** Takes the first free port from `metrics.port` up, so that processes can share a host. Returns its origin. */
  async open(): Promise<string> {
    const { server, settings } = this;
    const [host, first] = [settings['metrics.host'], settings['metrics.port']];
    for (let port = first; !server.listening; port++) {
      await once(server.listen({ host, port }), 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
        if (code === 'EADDRINUSE' && port < Math.min(first + PORTS_TRIED - 1, 65_535)) return;
        throw new UserError(
          `cannot listen on ${host}:${port}: ${code ?? message}; check metrics.host and metrics.port`,
        );
      });
    }
    // A monitor's connection that cannot be accepted must not end the process.
    server.on('error', () => {});
    const name = WILDCARDS.includes(host) ? hostname() : host;
    return `http://${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
  }

  noteTick(ms: number): void {
    this.ticks.observe(ms / 1_000);
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private ailment(): string | undefined {
    return this.node ? this.node.describe().ailment : 'it has not joined the cluster yet';
  }
}

import type { Server } from 'node:net';
import { createTcpServer } from '../gateway/tcp.ts';
import type { Accept, Transport, TransportEvents } from '../gateway/transport.ts';
import { upgradeToWebSocket } from '../gateway/websocket.ts';
import type { Settings } from '../settings/schema.ts';
import { createWebServer } from '../web/server.ts';
import type { Site } from '../web/site.ts';
import { listenOn, type PortName } from './ports.ts';

export const WILDCARDS = ['0.0.0.0', '::'];

/** Where a browser finds the pages. */
export function siteOf(settings: Settings, port: number): string {
  const host = settings['net.public_host'];
  if (WILDCARDS.includes(host)) return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** The ports that clients and browsers connect to. */
export class Listeners {
  readonly ports: Record<PortName, number> = { login: 0, world: 0, http: 0 };
  private readonly site: Site;
  private readonly servers: Record<PortName, Server> & { http: ReturnType<typeof createWebServer> };

  constructor(site: Site, accept: (port: 'login' | 'world', transport: Transport) => TransportEvents | undefined) {
    const { log, settings } = site;
    const atLogin: Accept = (transport) => accept('login', transport);
    const atWorld: Accept = (transport) => accept('world', transport);
    const upgrades = new Map([
      ['/ws/login', upgradeToWebSocket(atLogin, settings)],
      ['/ws/world', upgradeToWebSocket(atWorld, settings)],
    ]);
    this.site = site;
    // The world's first, because the other two hand it out.
    this.servers = {
      world: createTcpServer(atWorld, settings, log),
      login: createTcpServer(atLogin, settings, log),
      http: createWebServer(site, upgrades),
    };
  }

  /** `worldPort` is that of a gateway thread, if those take the world's. */
  async open(worldPort?: number): Promise<void> {
    const { log, settings } = this.site;
    for (const [name, server] of Object.entries(this.servers) as [PortName, Server][])
      this.ports[name] = (name === 'world' && worldPort) || (await listenOn(server, name, settings, log));
  }

  close(): void {
    for (const server of Object.values(this.servers)) server.close();
    this.servers.http.closeAllConnections();
  }
}

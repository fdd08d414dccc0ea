import { Server as HttpServer } from 'node:http';
import type { Server } from 'node:net';
import { createTcpServer } from '../roles/gateway/tcp.ts';
import type { Accept, Transport, TransportEvents } from '../roles/gateway/transport.ts';
import { upgradeToWebSocket } from '../roles/gateway/websocket.ts';
import { type PortName, type Ports, portsToOpen } from '../settings/ports.ts';
import type { Settings } from '../settings/schema.ts';
import { createFfxiv1Server } from '../web/ffxiv1/server.ts';
import { createWebServer } from '../web/server.ts';
import type { Site } from '../web/site.ts';
import type { ListenerName } from './adapters.ts';
import { listenOn } from './ports.ts';

export const WILDCARDS = ['0.0.0.0', '::'];

/** Where a browser finds the pages. */
export function siteOf(settings: Settings, port: number): string {
  if (settings['net.public_url'] !== '') return new URL(settings['net.public_url']).origin;
  const host = settings['net.public_host'];
  if (WILDCARDS.includes(host)) return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** The ports that clients and browsers connect to. */
export class Listeners {
  readonly ports: Ports = { login: 0, world: 0, http: 0 };
  private readonly site: Site;
  private readonly servers: (readonly [PortName, number, Server])[];

  constructor(site: Site, accept: (door: ListenerName, transport: Transport) => TransportEvents | undefined) {
    const { log, settings } = site;
    const at = (door: ListenerName): Accept => accept.bind(undefined, door);
    const upgrades = new Map([
      ['/ws/login', upgradeToWebSocket(at('login'), settings)],
      ['/ws/world', upgradeToWebSocket(at('world'), settings)],
    ]);
    const serverFor = (name: PortName): Server => {
      if (name === 'http') return createWebServer(site, upgrades, this.ports);
      return name === 'ffxiv1_http' ? createFfxiv1Server(site) : createTcpServer(at(name), settings, log);
    };
    this.site = site;
    this.servers = portsToOpen(settings).map(([name, port]) => [name, port, serverFor(name)]);
  }

  /** `worldPort` is that of a gateway thread, if those take the world's. */
  async open(worldPort?: number): Promise<void> {
    const { log, settings } = this.site;
    for (const [name, port, server] of this.servers)
      this.ports[name] = (name === 'world' && worldPort) || (await listenOn(server, name, port, settings, log));
  }

  close(): void {
    for (const [, , server] of this.servers) {
      server.close();
      if (server instanceof HttpServer) server.closeAllConnections();
    }
  }
}

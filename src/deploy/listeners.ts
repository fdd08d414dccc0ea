import { Server as HttpServer } from 'node:http';
import { createServer, type Server } from 'node:net';
import { type PortName, type Ports, portsToOpen } from '../settings/ports.ts';
import { createFfxiv1Server } from '../web/ffxiv1/server.ts';
import { createWebServer, type Upgrades } from '../web/server.ts';
import type { Site } from '../web/site.ts';
import type { SocketHandlers } from './hosts/sockets.ts';
import { listenOn } from './ports.ts';

/** The ports that clients and browsers connect to. */
export class Listeners {
  readonly ports: Ports = { login: 0, world: 0, http: 0 };
  private readonly site: Site;
  private readonly servers: (readonly [PortName, number, Server])[];

  constructor(site: Site, sockets: SocketHandlers) {
    const { settings } = site;
    const upgrades: Upgrades = new Map(
      (['login', 'world'] as const).map((name) => [`/ws/${name}`, (...given) => sockets.upgrade(name, ...given)]),
    );
    const serverFor = (name: PortName): Server => {
      if (name === 'http') return createWebServer(site, upgrades, this.ports);
      if (name === 'ffxiv1_http') return createFfxiv1Server(site);
      return createServer({ noDelay: true, pauseOnConnect: true }, (socket) => sockets.tcp(name, socket));
    };
    this.site = site;
    this.servers = portsToOpen(settings).map(([name, port]) => [name, port, serverFor(name)]);
  }

  async open(): Promise<void> {
    const { log, settings } = this.site;
    for (const [name, port, server] of this.servers)
      this.ports[name] = await listenOn(server, name, port, settings, log);
  }

  close(): void {
    for (const [, , server] of this.servers) {
      server.close();
      if (server instanceof HttpServer) server.closeAllConnections();
    }
  }
}

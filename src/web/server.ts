import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { Hono } from 'hono';
import type { Ports } from '../settings/ports.ts';
import { createGuardedServer } from './guarded-server.ts';
import { isFromThisSite, originReader } from './proxies.ts';
import { accountRoutes } from './routes/accounts.ts';
import { apiRoutes } from './routes/api.ts';
import { consoleRoutes } from './routes/console.ts';
import { dfcRoutes } from './routes/dfc.ts';
import { exportRoutes } from './routes/export.ts';
import { playRoutes } from './routes/play.ts';
import { probeRoutes } from './routes/probes.ts';
import { serveTerrain } from './routes/terrain.ts';
import { isBanned, type Site, type SiteEnv } from './site.ts';

/** WebSocket upgrade handlers, by path. */
export type Upgrades = ReadonlyMap<string, (request: IncomingMessage, socket: Socket, address: string) => void>;

/** The shard's HTTP port. */
export function createWebServer(site: Site, upgrades: Upgrades, ports: Ports): Server {
  const originOf = originReader(site.settings);
  const server = createGuardedServer(site, createRoutes(site, upgrades, ports));
  server.on('upgrade', (request, socket: Socket, head) => {
    // Node has removed its own error listener by now.
    socket.on('error', () => {});
    const upgrade = upgrades.get((request.url ?? '').split('?')[0]);
    const origin = originOf(request);
    const refuse = (status: string): void =>
      void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`, () => socket.destroy());
    if (!upgrade) return refuse('404 Not Found');
    if (head.length > 0) return refuse('400 Bad Request');
    if (!isFromThisSite(request, origin, site.settings)) return refuse('403 Forbidden');
    // The gateway looks for a ban on the client's own address.
    if (origin.unlistedProxy === undefined) return upgrade(request, socket, origin.address);
    isBanned(origin, site).then(
      (banned) => (banned ? refuse('403 Forbidden') : upgrade(request, socket, origin.address)),
      () => refuse('503 Service Unavailable'),
    );
  });
  return server;
}

function createRoutes(site: Site, upgrades: Upgrades, ports: Ports): Hono<SiteEnv> {
  const terrain = serveTerrain(site.content.map);
  const app = new Hono<SiteEnv>()
    .get('/', (context) => context.redirect('/play', 303))
    .route('/', probeRoutes(site))
    .route('/', accountRoutes(site))
    .route('/api', apiRoutes(site))
    .route('/export', exportRoutes(site))
    .route('/play', playRoutes(site, terrain))
    .route('/console', consoleRoutes(site, terrain.url));
  if (site.settings['dfc.port'] !== undefined) app.route('/dfc', dfcRoutes(site, ports));
  for (const path of upgrades.keys())
    app.all(path, (context) => context.text('connect with a WebSocket\n', 426, { upgrade: 'websocket' }));
  return app;
}

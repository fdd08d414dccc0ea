// What every HTTP port has before its own routes: limits, bans, headers, the check on other sites, and the assets.
import { createServer, type Server } from 'node:http';
import type { Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { AddressSet, plainAddress } from '../messages/addresses.ts';
import { BusyError, UserError } from '../messages/errors.ts';
import { createHeadcount } from '../messages/headcount.ts';
import { loadAssets, sendAsset } from './assets.ts';
import { originReader } from './proxies.ts';
import type { Site, SiteEnv } from './site.ts';

const DEADLINE_CHECK_MS = 1_000;
/** A monitor must not go blind because its neighbour was banned. */
const PROBES = ['/healthz', '/metrics'];

const safeHeaders = (formTargets: string): Record<string, string> => ({
  // Nothing loads from elsewhere, and no text from a player can become a script.
  'content-security-policy': `default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action ${formTargets}; frame-ancestors 'none'`,
  'x-content-type-options': 'nosniff',
  // With no-referrer, our own forms would send a null origin.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
});

/** `formTargets` is where a form may lead, redirects included, as sources of a content security policy. */
export function createGuardedServer(site: Site, routes: Hono<SiteEnv>, formTargets = "'self'"): Server {
  const { settings } = site;
  const proxies = new AddressSet(settings['net.trusted_proxies']);
  const headers = Object.entries(safeHeaders(formTargets));
  const deadlineMs = 1_000 * settings['limits.sign_in_seconds'];
  const timeouts = {
    headersTimeout: Math.min(deadlineMs, 1_000 * settings['limits.handshake_seconds']),
    requestTimeout: deadlineMs,
    connectionsCheckingInterval: DEADLINE_CHECK_MS,
  };
  const listener = getRequestListener(createApp(site, routes, originReader(proxies)).fetch);
  const server = createServer(timeouts, (request, response) => {
    for (const [name, value] of headers) response.setHeader(name, value);
    void listener(request, response);
  });
  server.maxConnections = settings['limits.connections'];
  server.on('drop', () => site.limitHits.connections++);
  server.on('connection', socketLimiter(site, proxies));
  return server;
}

/** A proxy's sockets are many people's. Those that become WebSockets meet the gateway's limit, by their real address. */
function socketLimiter({ limitHits, settings }: Site, proxies: AddressSet): (socket: Socket) => void {
  const headcount = createHeadcount(settings);
  return (socket) => {
    const address = plainAddress(socket.remoteAddress ?? 'unknown');
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code === 'ERR_HTTP_REQUEST_TIMEOUT') limitHits.handshake_seconds++;
    });
    if (proxies.has(address)) return;
    socket.once('close', () => headcount.leave(address));
    headcount.arrive(address, (limit) => {
      limitHits[limit]++;
      socket.destroy();
    });
  };
}

function createApp(site: Site, routes: Hono<SiteEnv>, originOf: ReturnType<typeof originReader>): Hono<SiteEnv> {
  const assets = loadAssets();
  const largestBody = site.settings['limits.http_body_bytes'];
  const app = new Hono<SiteEnv>({ strict: false })
    .use(async (context, next) => {
      context.set('origin', originOf(context.env.incoming));
      const isProbe = PROBES.includes(context.req.path);
      if (!isProbe && (await site.realm.isAddressBanned({ address: context.get('origin').address })))
        return context.text('this address is banned\n', 403);
      const changesNothing = context.req.method === 'GET' || context.req.method === 'HEAD';
      return changesNothing || isFromThisSite(context)
        ? next()
        : context.text('requests from another site are refused\n', 403);
    })
    .post(
      '*',
      bodyLimit({
        maxSize: largestBody,
        onError(context) {
          site.limitHits.http_body_bytes++;
          return context.text(`a body can have ${largestBody} bytes\n`, 413);
        },
      }),
    )
    .get('/assets/:name', (context) => {
      const asset = assets.get(context.req.param('name'));
      return asset ? sendAsset(context, asset) : context.notFound();
    })
    .route('/', routes);

  return app.onError((error, context) => {
    if (error instanceof BusyError) return context.json({ error: error.message }, 503);
    if (error instanceof UserError) return context.text('the shard cannot save just now; try again later\n', 503);
    // The route and not the path, which may hold the setup key.
    if (!context.env.incoming.destroyed || context.env.incoming.complete)
      site.log.error({ route: context.req.routePath, err: error }, 'a web request failed');
    return context.text("the request failed; the shard's log says why\n", 500);
  });
}

/** Browsers say where a request was made. Programs that say nothing have no cookie to be tricked out of. */
function isFromThisSite(context: Context<SiteEnv>): boolean {
  const [origin, site] = [context.req.header('origin'), context.req.header('sec-fetch-site')];
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return false;
  return (
    origin === undefined || (URL.canParse(origin) && new URL(origin).host === context.get('origin').host?.toLowerCase())
  );
}

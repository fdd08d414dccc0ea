// What every HTTP port has before its own routes: limits, bans, headers, the cross-site check, and the assets.
import { createServer, IncomingMessage, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { BusyError, UserError } from '../base/errors.ts';
import { loadAssets, sendAsset } from './assets.ts';
import { isFromThisSite, type OriginReader, originReader } from './proxies.ts';
import { RequestLimiter } from './request-limiter.ts';
import { isBanned, type Site, type SiteEnv } from './site.ts';

const DEADLINE_CHECK_MS = 1_000;
/** Longer than proxies hold an idle connection (Caddy: 120 s), or they would send on one that is being closed. */
const KEEP_ALIVE_MS = 130_000;
/** Exempt from bans, so that a monitor keeps working if it shares a banned address. */
const PROBES = ['/healthz', '/metrics'];

const safeHeaders = (formTargets: string): Record<string, string> => ({
  // Nothing loads from elsewhere, and no text from a player can become a script.
  'content-security-policy': `default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action ${formTargets}; frame-ancestors 'none'`,
  'x-content-type-options': 'nosniff',
  // With no-referrer, our own forms would send a null origin.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
});

/** Node would pass every Upgrade request to the WebSocket listener. This makes it ignore others, such as HTTP/2. */
class Request extends IncomingMessage {
  private offersUpgrade?: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade === true && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offersUpgrade: boolean) {
    this.offersUpgrade = offersUpgrade;
  }
}

/** `formTargets` is the content security policy's `form-action`, which also applies to redirects. */
export function createGuardedServer(site: Site, routes: Hono<SiteEnv>, formTargets = "'self'"): Server {
  const { settings } = site;
  const originOf = originReader(settings);
  const limiter = new RequestLimiter(site);
  const headers = Object.entries(safeHeaders(formTargets));
  const deadlineMs = 1_000 * settings['limits.sign_in_seconds'];
  const options = {
    IncomingMessage: Request,
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: Math.min(deadlineMs, 1_000 * settings['limits.handshake_seconds']),
    requestTimeout: deadlineMs,
    connectionsCheckingInterval: DEADLINE_CHECK_MS,
  };
  const listener = getRequestListener(createApp(site, routes, originOf).fetch);
  const server = createServer(options, (request, response) => {
    for (const [name, value] of headers) response.setHeader(name, value);
    limiter.admitRequest(request, response, originOf(request).address, () => void listener(request, response));
  });
  server.maxConnections = settings['limits.connections'];
  server.on('drop', () => site.limitHits.connections++);
  server.on('connection', (socket) => limiter.admitSocket(socket));
  return server;
}

function createApp(site: Site, routes: Hono<SiteEnv>, originOf: OriginReader): Hono<SiteEnv> {
  const assets = loadAssets();
  const largestBody = site.settings['limits.http_body_bytes'];
  const app = new Hono<SiteEnv>({ strict: false })
    .use(async (context, next) => {
      context.set('origin', originOf(context.env.incoming));
      const isProbe = PROBES.includes(context.req.path);
      if (!isProbe && (await isBanned(context.get('origin'), site)))
        return context.text('this address is banned\n', 403);
      const changesNothing = context.req.method === 'GET' || context.req.method === 'HEAD';
      return changesNothing || isFromThisSite(context.env.incoming, context.get('origin'), site.settings)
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
    // Log the route, not the path, which may hold the setup key.
    if (!context.env.incoming.destroyed || context.env.incoming.complete)
      site.log.error({ route: context.req.routePath, err: error }, 'a web request failed');
    return context.text("the request failed; the shard's log says why\n", 500);
  });
}

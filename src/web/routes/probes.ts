// The health and metrics routes, for monitors.
import { createHash, timingSafeEqual } from 'node:crypto';
import { Hono } from 'hono';
import { prometheusContentType } from 'prom-client';
import { isLocalShard, isLoopback, isLoopbackHost } from '../../settings/resolve.ts';
import type { Site, SiteEnv, Watch } from '../site.ts';
import { bearerOf } from './api.ts';

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

type Probed = Pick<Site, 'settings'> & { readonly watch: Pick<Watch, 'ailment' | 'metrics'> };

export const healthRoute = ({ watch }: Probed): Hono<SiteEnv> =>
  new Hono<SiteEnv>().get('/healthz', async (context) => {
    const trouble = await watch.ailment();
    return context.text(`${trouble ?? 'ok'}\n`, trouble ? 503 : 200);
  });

export function probeRoutes(site: Probed): Hono<SiteEnv> {
  const { settings, watch } = site;
  const token = settings['metrics.token'];
  return new Hono<SiteEnv>().route('/', healthRoute(site)).get('/metrics', async (context) => {
    const { address, host = 'localhost' } = context.get('origin');
    // A non-loopback Host header reveals a proxy that adds no forwarding header, or DNS rebinding.
    if (token === '' && !(isLocalShard(settings) && isLoopback(address) && isLoopbackHost(host))) {
      return context.text('set metrics.token: this shard can be reached from beyond loopback\n', 403);
    }
    const shown = bearerOf(context);
    if (token !== '' && !timingSafeEqual(digestOf(shown), digestOf(token))) {
      return context.text('send metrics.token as Authorization: Bearer\n', 401, { 'www-authenticate': 'Bearer' });
    }
    return context.body(await watch.metrics(), 200, { 'content-type': prometheusContentType });
  });
}

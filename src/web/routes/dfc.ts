// Issues the one-time key that DFC's client sends instead of a password.
import { Hono } from 'hono';
import type { Ports } from '../../settings/ports.ts';
import { type Site, type SiteEnv, visitorOf } from '../site.ts';

/** `ports` is filled in later, as the listeners open. */
export function dfcRoutes(site: Site, ports: Ports): Hono<SiteEnv> {
  const { realm, settings } = site;
  return new Hono<SiteEnv>().post('/key', async (context) => {
    const visitor = await visitorOf(context, site);
    if (!visitor) return context.json({ error: 'sign in first: POST /login, and send the cookie that it sets' }, 401);
    if (visitor.maintenanceNotice) return context.json({ error: visitor.maintenanceNotice }, 503);
    const { key } = await realm.issueKey(visitor.principal);
    const expiresInSeconds = settings['auth.ticket_seconds'];
    return context.json({ key, host: settings['net.public_host'], port: ports.dfc, expiresInSeconds });
  });
}

import { Hono } from 'hono';
import { html } from 'hono/html';
import { sendAsset } from '../assets.ts';
import type { Pass } from '../contracts.ts';
import { playTablesOf } from '../game-tables.ts';
import { appPage, cardPage } from '../markup.ts';
import { type Site, type SiteEnv, visitorOf } from '../site.ts';
import type { ServedTerrain } from './terrain.ts';

export function playRoutes(site: Site, terrain: ServedTerrain): Hono<SiteEnv> {
  const { content, realm, settings } = site;
  // Ahead of time, because with the game's own tables it takes several ticks.
  const tables = playTablesOf(content, settings, terrain.url);
  return new Hono<SiteEnv>()
    .use(async (context, next) => {
      const visitor = await visitorOf(context, site);
      if (!visitor)
        return context.req.path === '/play'
          ? context.redirect('/login', 303)
          : context.json({ error: 'sign in first' }, 401);
      context.set('visitor', visitor);
      return next();
    })
    .get('/', (context) => {
      const [worldName, notice] = [settings['aupacket.world_name'], context.get('visitor').maintenanceNotice];
      if (!notice) return context.html(appPage(worldName, 'play'));
      const body = html`<p>${notice}</p><a class="button" href="/play">Try again</a>`;
      return context.html(cardPage(worldName, 'Maintenance', body), 503);
    })
    .get('/tables', (context) => sendAsset(context, site.tables?.summary?.playTables ?? tables))
    .route('/terrain', terrain.routes)
    .post('/pass', async (context) => {
      const { account, gmLevel, principal } = context.get('visitor');
      return context.json({ account, gmLevel, ...(await realm.issuePass(principal)) } satisfies Pass);
    });
}

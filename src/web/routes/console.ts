import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { AUDIT_OUTCOMES, AUDIT_SOURCES } from '../../contracts/audit.ts';
import { GM_COMMAND_NAMES } from '../../contracts/gm-commands.ts';
import type { AskInspector } from '../../contracts/inspector.ts';
import { SANCTION_KINDS, type Visitor } from '../../contracts/web.ts';
import { entityFor, mayUse, rowsFor, statusFor } from '../console-access.ts';
import { appPage, cardPage } from '../markup.ts';
import { type Site, type SiteEnv, visitorOf } from '../site.ts';
import { BAD_BODY, lineIn } from './api.ts';
import { clipRoutes } from './clips.ts';
import { economyRoutes } from './economy.ts';

const MAX_SEARCH_LENGTH = 200;

const naturalIn = (text = ''): number => (/^\d{1,15}$/.test(text) ? Number(text) : 0);

function refusalOf({ account, gmLevel, isPasswordExposed }: Visitor): string | undefined {
  if (gmLevel === 0) return `The console needs a GM level, and ${account} has none.`;
  if (!isPasswordExposed) return undefined;
  return (
    `The password of ${account} has been sent by a game client, whose cipher can be read. ` +
    `Set a new one with "aushard account password ${account} --password-stdin", and add --game to set another for the game.`
  );
}

/** Each request is checked anew, so a demotion, a ban or a logout shuts an open console at once. */
export function consoleRoutes(site: Site, terrainUrl: string | undefined): Hono<SiteEnv> {
  const { realm, settings, askInspector, watch } = site;
  const worldName = settings['aupacket.world_name'];
  return new Hono<SiteEnv>()
    .use(async (context, next) => {
      if (context.req.path === '/console/') return context.redirect('/console', 303);
      const visitor = await visitorOf(context, site);
      const isPage = context.req.path === '/console';
      if (!visitor)
        return isPage ? context.redirect('/login?next=console', 303) : context.json({ error: 'sign in first' }, 401);
      const error = refusalOf(visitor);
      if (error) {
        const body = html`<p>${error}</p><a class="button" href="/login?next=console">Sign in as someone else</a>`;
        return isPage
          ? context.html(await cardPage(worldName, 'For GMs only', body), 403)
          : context.json({ error }, 403);
      }
      const { gmLevel } = visitor;
      const access = { gmLevel, commands: GM_COMMAND_NAMES.filter((name) => settings[`gm.${name}`] <= gmLevel) };
      const route = context.req.path.replace(/^\/console\/api\/|\/\d.*$/g, '');
      if (!isPage && !mayUse(access, route))
        return context.json({ error: `GM level ${gmLevel} does not allow that` }, 403);
      context.set('visitor', visitor);
      context.set('access', access);
      return next();
    })
    .get('/', (context) => context.html(appPage(`Console - ${worldName}`, 'console')))
    .get('/api/status', async (context) => {
      const overview = await askInspector('overview', {});
      const samples = await watch.samples({ after: naturalIn(context.req.query('after')) });
      const { account } = context.get('visitor');
      return context.json(
        statusFor({
          ...overview,
          ...context.get('access'),
          account,
          worldName,
          terrainUrl,
          budgetMs: settings['world.tick_ms'],
          maxClipMinutes: settings['clips.most_minutes'],
          samples,
          ailment: await watch.ailment(),
        }),
      );
    })
    .get('/api/slow-ticks', async (context) => context.json(await watch.slowTicks()))
    .get('/api/map', async (context) => {
      await sendMap(context.env.outgoing, askInspector, naturalIn(context.req.query('instance')));
      return RESPONSE_ALREADY_SENT;
    })
    .get('/api/layout', async (context) =>
      context.json(await askInspector('layout', { instance: naturalIn(context.req.query('instance')) })),
    )
    .get('/api/entity/:id', async (context) => {
      const details = await askInspector('entity', { id: naturalIn(context.req.param('id')) });
      return details
        ? context.json(entityFor(context.get('access'), details))
        : context.json({ error: 'it is not in the world' }, 404);
    })
    .get('/api/players', async (context) => {
      const { online, rows } = await askInspector('players', { search: context.req.query('search') ?? '' });
      return context.json({ online, rows: rowsFor(context.get('access'), rows) });
    })
    .get('/api/suspects', async (context) =>
      context.json(rowsFor(context.get('access'), await askInspector('suspects', {}))),
    )
    .get('/api/sanctions/:kind', async (context) => {
      const kind = SANCTION_KINDS.find((known) => known === context.req.param('kind'));
      if (!kind) return context.json({ error: `ask for one of ${SANCTION_KINDS.join(', ')}` }, 404);
      const { search = '', from } = context.req.query();
      return context.json(await realm.listSanctions({ kind, search, from: from || undefined }));
    })
    .get('/api/guilds', async (context) =>
      context.json(await realm.listGuilds({ search: context.req.query('search') ?? '' })),
    )
    .get('/api/guilds/:id', async (context) => {
      const guild = await realm.describeGuild({ id: naturalIn(context.req.param('id')) });
      return guild ? context.json(guild) : context.json({ error: 'there is no such guild' }, 404);
    })
    .get('/api/history', async (context) => {
      const { character = '', item, search, before } = context.req.query();
      const of = item === undefined ? { character } : { item };
      const page = await realm.history({ of, search, before: naturalIn(before) || undefined });
      return page ? context.json(page) : context.json({ error: `there is no character named ${character}` }, 404);
    })
    .get('/api/audit', async (context) => {
      const { before, outcome, search, since, source, until, who } = context.req.query();
      const page = await realm.searchAudit({
        who: who?.slice(0, MAX_SEARCH_LENGTH),
        search: search?.slice(0, MAX_SEARCH_LENGTH),
        source: AUDIT_SOURCES.find((known) => known === source),
        outcome: AUDIT_OUTCOMES.find((known) => known === outcome),
        since,
        until: until || undefined,
        before: naturalIn(before) || undefined,
      });
      return context.json(page);
    })
    .route('/api/economy', economyRoutes(site))
    .route('/api/clips', clipRoutes(site))
    .post('/api/command', async (context) => {
      const line = await lineIn(context);
      if (line === undefined) return context.json({ error: BAD_BODY }, 400);
      const [{ account }, { address }] = [context.get('visitor'), context.get('origin')];
      return context.json(await realm.runCommand({ account, address, line }));
    });
}

/** Streams all pages in one response, since a request costs more than a page. A slow reader buffers only one page. */
async function sendMap(response: ServerResponse, askInspector: AskInspector, instance: number): Promise<void> {
  let page = await askInspector('map', { from: 0, instance });
  response.writeHead(200, { 'content-type': 'application/octet-stream' });
  try {
    while (page.next !== 0 && !response.destroyed) {
      const { words, next } = page;
      await new Promise((resolve) => response.write(Buffer.from(words.buffer, 0, words.byteLength), resolve));
      page = await askInspector('map', { from: next, instance });
    }
    response.end(Buffer.from(page.words.buffer, 0, page.words.byteLength));
  } catch {
    // Too late for a status. A cut-off response tells the page that this is not the whole map.
    response.destroy();
  }
}

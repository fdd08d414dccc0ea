import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import type { AskInspector } from '../../contracts/inspector.ts';
import { SANCTION_KINDS, type Visitor } from '../../contracts/web.ts';
import type { Status } from '../contracts.ts';
import { appPage, cardPage } from '../markup.ts';
import { type Site, type SiteEnv, visitorOf } from '../site.ts';
import { clipRoutes } from './clips.ts';

const MAX_COMMAND_LENGTH = 1_000;

const naturalIn = (text = ''): number => (/^\d{1,15}$/.test(text) ? Number(text) : 0);

function refusalOf({ account, gmLevel, isPasswordExposed }: Visitor): string | undefined {
  if (gmLevel < MAX_GM_LEVEL) return `The console needs GM level ${MAX_GM_LEVEL}, and ${account} has level ${gmLevel}.`;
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
      context.set('visitor', visitor);
      return next();
    })
    .get('/', (context) => context.html(appPage(`Console - ${worldName}`, 'console')))
    .get('/api/status', async (context) => {
      const overview = await askInspector('overview', {});
      const samples = await watch.samples({ after: naturalIn(context.req.query('after')) });
      const { account } = context.get('visitor');
      return context.json({
        ...overview,
        account,
        worldName,
        terrainUrl,
        budgetMs: settings['world.tick_ms'],
        maxClipMinutes: settings['clips.most_minutes'],
        samples,
        ailment: await watch.ailment(),
      } satisfies Status);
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
      return details ? context.json(details) : context.json({ error: 'it is not in the world' }, 404);
    })
    .get('/api/players', async (context) =>
      context.json(await askInspector('players', { search: context.req.query('search') ?? '' })),
    )
    .get('/api/suspects', async (context) => context.json(await askInspector('suspects', {})))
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
    .route('/api/clips', clipRoutes(site))
    .post('/api/command', async (context) => {
      const line = await context.req.json<{ line?: unknown } | null>().then(
        (body) => body?.line,
        () => undefined,
      );
      if (typeof line !== 'string' || !line.startsWith('/') || line.length > MAX_COMMAND_LENGTH) {
        return context.json({ error: `send {"line": "/command"}, of ${MAX_COMMAND_LENGTH} characters at most` }, 400);
      }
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

// The link by which a person downloads their data. Only a POST gives it, so a link preview gets none.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Hono } from 'hono';
import { html } from 'hono/html';
import type { AccountLink, ExportPart } from '../../contracts/web.ts';
import { closedPage, LINK_CLOSED } from '../forms.ts';
import { cardPage } from '../markup.ts';
import { hideLinkFromReferer, type Site, type SiteEnv } from '../site.ts';

export function exportRoutes(site: Site): Hono<SiteEnv> {
  const { realm, settings } = site;
  const worldName = settings['aupacket.world_name'];
  return new Hono<SiteEnv>().use(hideLinkFromReferer).on(['GET', 'POST'], '/:account/:key', async (context) => {
    const link = { kind: 'export', ...context.req.param() } as const;
    if (!(await realm.isLinkOpen(link))) return closedPage(context, worldName, ...LINK_CLOSED);
    if (context.req.method === 'POST')
      return context.body(streamOf(site, link), 200, {
        'content-type': 'application/json; charset=utf-8',
        'content-disposition': `attachment; filename="account-${link.account}.json"`,
      });
    const body = html`<p>What this shard stores about the account ${link.account}, as a JSON file.</p>
<form method="post"><button type="submit" class="primary">Download</button></form>`;
    return context.html(await cardPage(worldName, 'Your data', body));
  });
}

/** Asks for a part only when the client has taken the last. A failure cuts the download off. */
function streamOf({ realm }: Site, link: AccountLink): ReadableStream<Uint8Array> {
  let cursor: ExportPart['next'];
  return new ReadableStream({
    async pull(controller) {
      // In one process nothing else here waits, so the tick would not get a turn.
      await nextTurn();
      const part = await realm.readExport({ link, cursor });
      if (!part) return controller.error(new Error('the link expired during the download'));
      controller.enqueue(Buffer.from(part.text));
      cursor = part.next;
      if (!cursor) controller.close();
    },
  });
}

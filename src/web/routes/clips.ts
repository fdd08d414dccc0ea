import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { readIndex } from '../../client/spectator/clip.ts';
import { type ClipRequests, HEADER_FILE, INDEX_FILE } from '../../contracts/clips.ts';
import type { Site, SiteEnv } from '../site.ts';
import { TAR_END, tarEntry } from '../tar.ts';

const NO_CLIP = { error: 'there is no such clip, or it has no such file' };

/** Part of the console's routes, which check who asks. */
export function clipRoutes({ clips }: Site): Hono<SiteEnv> {
  return new Hono<SiteEnv>()
    .get('/', async (context) => context.json(await clips.list({})))
    .get('/:id{[0-9]{1,9}}/download', async (context) => {
      const id = Number(context.req.param('id'));
      const header = await clips.read({ id, file: HEADER_FILE });
      if (!header) return context.json(NO_CLIP, 404);
      const response = context.env.outgoing.writeHead(200, {
        'content-type': 'application/x-tar',
        'content-disposition': `attachment; filename="clip-${id}.tar"`,
      });
      // A failure is too late for a status. The response is cut off, which tells the browser that it is not whole.
      await pipeline(archiveOf(clips, id, header), response).catch(() => {});
      return RESPONSE_ALREADY_SENT;
    })
    .get('/:id{[0-9]{1,9}}/files/:file', async (context) => {
      const bytes = await clips.read({ id: Number(context.req.param('id')), file: context.req.param('file') });
      if (!bytes) return context.json(NO_CLIP, 404);
      return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'application/octet-stream' });
    });
}

/** The clip's folder, a file at a time. Of a running clip, it has what was written when it began. */
async function* archiveOf(clips: ClipRequests, id: number, header: Uint8Array): AsyncGenerator<Uint8Array> {
  const entryOf = (file: string, bytes: Uint8Array): Uint8Array => tarEntry(`clip-${id}/${file}`, bytes, Date.now());
  const index = (await clips.read({ id, file: INDEX_FILE })) ?? new Uint8Array(0);
  yield entryOf(HEADER_FILE, header);
  yield entryOf(INDEX_FILE, index);
  for (const { file } of readIndex(index)) {
    const bytes = await clips.read({ id, file });
    if (!bytes) throw new Error(`a file of clip ${id} is missing`);
    yield entryOf(file, bytes);
  }
  yield TAR_END;
}

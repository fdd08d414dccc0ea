import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { readIndex } from '../../client/spectator/clip.ts';
import { type ClipRequests, HEADER_FILE, INDEX_FILE } from '../../contracts/clips.ts';
import type { Site, SiteEnv } from '../site.ts';
import { TAR_END, tarEntry } from '../tar.ts';

const NO_CLIP = { error: 'there is no such clip, or it has no such file' };

/** Mounted under the console's routes, which check that the visitor is a GM. */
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
      // It is too late to send an error status. The truncated response tells the browser that the download failed.
      await pipeline(archiveOf(clips, id, header), response).catch(() => {});
      return RESPONSE_ALREADY_SENT;
    })
    .get('/:id{[0-9]{1,9}}/files/:file', async (context) => {
      const bytes = await clips.read({ id: Number(context.req.param('id')), file: context.req.param('file') });
      if (!bytes) return context.json(NO_CLIP, 404);
      return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'application/octet-stream' });
    });
}

/**
 * Streams the clip's folder as a tar archive. For a running clip, it holds what was written when the download began.
 */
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

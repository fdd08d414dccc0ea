import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { createTarPacker, type TarPackController } from 'modern-tar';
import { readIndex } from '../../client/spectator/clip.ts';
import { type ClipRequests, HEADER_FILE, INDEX_FILE } from '../../contracts/clips.ts';
import type { Site, SiteEnv } from '../site.ts';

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
      const { readable, controller } = createTarPacker();
      packClip(controller, clips, id, header).catch((error: unknown) => controller.error(error));
      // It is too late to send an error status. The truncated response tells the browser that the download failed.
      await pipeline(readable, response).catch(() => {});
      return RESPONSE_ALREADY_SENT;
    })
    .get('/:id{[0-9]{1,9}}/files/:file', async (context) => {
      const bytes = await clips.read({ id: Number(context.req.param('id')), file: context.req.param('file') });
      if (!bytes) return context.json(NO_CLIP, 404);
      return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'application/octet-stream' });
    });
}

/** Writes the clip's folder to `tar`. For a running clip, that is what was on disk when the download began. */
async function packClip(tar: TarPackController, clips: ClipRequests, id: number, header: Uint8Array): Promise<void> {
  const add = async (file: string, bytes: Uint8Array): Promise<void> => {
    const body = tar.add({ name: `clip-${id}/${file}`, size: bytes.length }).getWriter();
    await body.write(bytes);
    await body.close();
  };
  const index = (await clips.read({ id, file: INDEX_FILE })) ?? new Uint8Array(0);
  await add(HEADER_FILE, header);
  await add(INDEX_FILE, index);
  for (const { file } of readIndex(index)) {
    const bytes = await clips.read({ id, file });
    if (!bytes) throw new Error(`a file of clip ${id} is missing`);
    await add(file, bytes);
  }
  tar.finalize();
}

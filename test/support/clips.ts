import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadClip } from '../../src/client/spectator/clip.ts';
import { transcribe } from '../../src/client/spectator/transcript.ts';

/** Clips, as an operator makes and fetches them. `request` takes a route under `/console/api/`, and is signed in. */
export function clipsAt(request: (route: string, options?: object) => Promise<Response>) {
  async function command(line: string): Promise<string> {
    const response = await request('command', { method: 'POST', body: JSON.stringify({ line }) });
    return (await response.json()).lines[0];
  }
  async function start(line: string) {
    const reply = await command(line);
    if (!/^Clip \d+ of /.test(reply)) throw new Error(reply);
    return Number(reply.split(' ')[1]);
  }
  const load = (id: number) =>
    loadClip(async (file) => {
      const response = await request(`clips/${id}/files/${file}`);
      const bytes = new Uint8Array(await response.arrayBuffer());
      return response.ok ? bytes : undefined;
    });
  return {
    command,
    load,
    /** These two give the clip's number, once its camera is running. */
    ofPlace: ({ x, z }, radius = 8_000) => start(`/clip_at 10 ${radius} ${x},${z}`),
    ofPlayer: (name: string) => start(`/clip ${name}`),
    /** Stops it, and gives its paths and lines. */
    async finish(id: number) {
      await command(`/clip_stop ${id}`);
      return transcribe(await load(id));
    },
  };
}

/** For a `webShard`. Without a GM's cookie, it sets up the first GM. */
export async function clipsOf(shard, cookie?: string) {
  const signedIn = { cookie: cookie ?? (await shard.setUpGm()) };
  return clipsAt((route, options) => shard.request(`/console/api/${route}`, { ...signedIn, ...options }));
}

export const clipInFolder = (folder: string) => loadClip((file) => readFile(join(folder, file)).catch(() => undefined));

/** The destinations of a path, in order. */
export const destinationsOf = (path) =>
  path.flatMap(({ to }, index) => (to && (to.x !== path[index - 1]?.to?.x || to.z !== path[index - 1].to.z) ? to : []));

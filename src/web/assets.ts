// Files that are the same for everyone, kept in memory and compressed once.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';

export interface Asset {
  readonly type: string;
  readonly etag: string;
  readonly plain: Uint8Array<ArrayBuffer>;
  readonly gzipped: Uint8Array<ArrayBuffer>;
}

export function assetOf(bytes: Uint8Array, type: string): Asset {
  const etag = `W/"${createHash('sha256').update(bytes).digest('base64url')}"`;
  return { type, etag, plain: new Uint8Array(bytes), gzipped: new Uint8Array(gzipSync(bytes)) };
}

/** Loads the built files of `pages/`, by file name. */
export function loadAssets(): ReadonlyMap<string, Asset> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('aushard/package.json')), 'dist/assets');
  return new Map(
    readdirSync(folder).map((name) => [
      name,
      assetOf(readFileSync(join(folder, name)), getMimeType(name) ?? 'application/octet-stream'),
    ]),
  );
}

/** By default the browser revalidates on each use, so that an upgrade shows at once. */
export function sendAsset(
  context: Context,
  { type, etag, plain, gzipped }: Asset,
  caching = 'private, no-cache',
): Response {
  const headers = { etag, 'cache-control': caching, vary: 'accept-encoding' };
  if (context.req.header('if-none-match') === etag) return context.body(null, 304, headers);
  if (!/\bgzip\b/.test(context.req.header('accept-encoding') ?? ''))
    return context.body(plain, 200, { ...headers, 'content-type': type });
  return context.body(gzipped, 200, { ...headers, 'content-type': type, 'content-encoding': 'gzip' });
}

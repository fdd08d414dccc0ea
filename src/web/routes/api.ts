// The HTTP API, by which bots and cron run GM commands.
import { type Context, Hono } from 'hono';
import { MAX_COMMAND_LENGTH } from '../../contracts/gm-commands.ts';
import type { Site, SiteEnv } from '../site.ts';

export const BAD_BODY = `send {"line": "/command"}, of ${MAX_COMMAND_LENGTH} characters at most`;

/** Returns undefined for a bad body. */
export async function lineIn(context: Context<SiteEnv>): Promise<string | undefined> {
  const line = await context.req.json<{ line?: unknown } | null>().then(
    (body) => body?.line,
    () => undefined,
  );
  return typeof line === 'string' && line.startsWith('/') && line.length <= MAX_COMMAND_LENGTH ? line : undefined;
}

export const bearerOf = (context: Context<SiteEnv>): string =>
  /^Bearer +(\S+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';

export function apiRoutes({ realm }: Site): Hono<SiteEnv> {
  return new Hono<SiteEnv>().post('/command', async (context) => {
    const [line, token] = [await lineIn(context), bearerOf(context)];
    if (line === undefined) return context.json({ error: BAD_BODY }, 400);
    const outcome = await realm.runApiCommand({ token, line, address: context.get('origin').address });
    if (outcome.ok) {
      const { lines, ok } = outcome.reply;
      return context.json({ ok, reply: lines.join('\n') }, ok ? 200 : 422);
    }
    if (outcome.reason === 'throttled')
      return context.json({ error: 'too many wrong tokens; wait five minutes' }, 429, { 'retry-after': '300' });
    const error = 'send a token from /token_create as Authorization: Bearer; /tokens lists those that are valid';
    return context.json({ error }, 401, { 'www-authenticate': 'Bearer' });
  });
}

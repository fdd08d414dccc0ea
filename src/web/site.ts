// What the routes share.
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import type { Logger } from 'pino';
import type { ClipRequests } from '../contracts/clips.ts';
import type { AskInspector, SlowTicks } from '../contracts/inspector.ts';
import type { LimitHits } from '../contracts/limits.ts';
import type { Visitor, WebRequests } from '../contracts/web.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import type { Asset } from './assets.ts';
import type { Access, Sample } from './contracts.ts';
import type { Origin } from './proxies.ts';

export const SESSION_COOKIE = 'aushard_session';

export interface Site {
  readonly settings: Settings;
  readonly content: Content;
  /** It has a summary once they have been reloaded. */
  readonly tables?: { readonly summary: { readonly playTables: Asset } | undefined };
  readonly log: Logger;
  readonly realm: WebRequests;
  readonly clips: ClipRequests;
  readonly askInspector: AskInspector;
  readonly watch: Watch;
  readonly limitHits: LimitHits;
}

/** The shard's health and figures. Asynchronous, because in a cluster they come from the realm. */
export interface Watch {
  samples(request: { after: number }): Promise<Sample[]>;
  /** In Prometheus's format. */
  metrics(): Promise<string>;
  slowTicks(): Promise<SlowTicks>;
  /** What is wrong, if anything. */
  ailment(): Promise<string | undefined>;
}

export interface SiteEnv {
  Bindings: HttpBindings;
  Variables: { origin: Origin; visitor: Visitor; access: Access };
}

export async function isBanned({ address, unlistedProxy }: Origin, { realm }: Site): Promise<boolean> {
  if (unlistedProxy !== undefined && (await realm.isAddressBanned({ address: unlistedProxy }))) return true;
  return realm.isAddressBanned({ address });
}

export async function visitorOf(context: Context<SiteEnv>, { realm }: Site): Promise<Visitor | undefined> {
  const token = getCookie(context, SESSION_COOKIE);
  return token === undefined ? undefined : realm.identify({ token });
}

/** For pages whose path is a secret. Unlike no-referrer, this policy still lets their forms send an origin. */
export const hideLinkFromReferer: MiddlewareHandler<SiteEnv> = (context, next) => {
  context.env.outgoing.setHeader('referrer-policy', 'strict-origin');
  return next();
};

import { Hono } from 'hono';
import type { Site, SiteEnv } from '../site.ts';

export const dfcRoutes: (site: Site) => Hono<SiteEnv> = () => new Hono<SiteEnv>();

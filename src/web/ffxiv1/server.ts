import type { Server } from 'node:http';
import type { Site } from '../site.ts';

export const createFfxiv1Server: (site: Site) => Server = () => {
  throw new Error('not written yet');
};

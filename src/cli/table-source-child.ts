// The process in which `/reload` reads the tables.
import { once } from 'node:events';
import { piecesOf } from './table-pieces.ts';
import type { LoadRequest } from './table-source.ts';

process.on('disconnect', () => process.exit());
const [request] = (await once(process, 'message')) as [LoadRequest];
for (const piece of piecesOf(request)) {
  process.send?.(piece);
  await once(process, 'message');
}

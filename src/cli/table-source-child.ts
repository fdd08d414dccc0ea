// The process in which `/reload` reads the tables.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { piecesOf } from './table-pieces.ts';
import type { LoadRequest } from './table-source.ts';

process.on('disconnect', () => process.exit());
const [request] = (await once(process, 'message')) as [LoadRequest];
try {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // The reload matters more than its priority.
}
for (const piece of piecesOf(request)) {
  process.send?.(piece);
  await once(process, 'message');
}

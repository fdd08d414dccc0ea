// How long `node_data` takes to load. Run it with `node dist/bench/terrain-load.js`.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { Random } from '../src/base/random.ts';
import { RECORD_BYTES, readNodeData } from '../src/tables/maps/node-data.ts';
import { Problems } from '../src/tables/problems.ts';
import { MAP_SECTORS, Terrain } from '../src/terrain/terrain.ts';
import { withScratchFolder } from './scratch-folder.ts';

const RUNS = 5;
const FIRST_FLAGS_BYTE = 9;

function measure(file: string, sectors: number): string {
  const random = new Random(1);
  const record = Buffer.alloc(RECORD_BYTES);
  for (let sector = 0; sector < sectors; sector++) {
    record.writeUInt32LE(sector % MAP_SECTORS, 0);
    record.writeUInt32LE(Math.floor(sector / MAP_SECTORS), 4);
    for (let at = FIRST_FLAGS_BYTE; at < RECORD_BYTES; at += 4) record[at] = Number(random.below(5) === 0);
    appendFileSync(file, record);
  }
  const times = Array.from({ length: RUNS }, () => {
    const [terrain, startedAt] = [new Terrain(), performance.now()];
    readNodeData(file, terrain, new Problems());
    if (terrain.sectorCount !== sectors) throw new Error('not all sectors were read');
    return performance.now() - startedAt;
  });
  return `${sectors} sectors load in ${median(times).toFixed(0)} ms, the median of ${RUNS} runs`;
}

await withScratchFolder(async (folder) => {
  for (const sectors of [20_000, 200_000]) console.log(measure(join(folder, `${sectors}`), sectors));
});

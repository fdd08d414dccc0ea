import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { circle } from '../../src/base/shape.ts';
import { addChunk } from '../../src/terrain/chunks.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { MAP_TILES, Terrain, Tile } from '../../src/terrain/terrain.ts';
import { exposedTo } from '../../src/web/pages/play/scene/shelter.ts';
import { serveTerrain } from '../../src/web/routes/terrain.ts';
import { drawMap, tile } from '../support/maps.ts';
import { starter } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

function smallMap() {
  const map = drawMap('#~. .~#', -400);
  map.terrain.set(MAP_TILES - 1, MAP_TILES - 1, Tile.rock, 300);
  map.regions.set(300, { name: 'Far End', isSafe: false });
  return map;
}

const tablesOf = async (shard, cookie) => (await shard.request('/play/tables', { cookie })).json();

test(
  'the chunks add up to the terrain, for those who are signed in',
  withWebShard(
    async (shard) => {
      const cookie = await shard.signUp('ann');
      const { terrainUrl } = await tablesOf(shard, cookie);
      const get = (path) => shard.request(terrainUrl + path, { cookie });
      const { chunks, regionNames } = await (await get('')).json();
      const terrain = new Terrain();
      for (const chunk of chunks) {
        const response = await get(`/${chunk}`);
        assert.match(response.headers.get('cache-control'), 'immutable');
        addChunk(terrain, await response.arrayBuffer());
      }
      assert.equal([[...terrain.sectors()], regionNames], [[...smallMap().terrain.sectors()], { 300: 'Far End' }]);
      const refused = [get('/0'), get('/99999999999'), get('/x'), get(`0/${chunks[0]}`), shard.request(terrainUrl)];
      assert.equal(await Promise.all(refused.map(outcomeOf)), [404, 404, 404, 404, 401]);
      assert.match(await (await shard.request('/metrics')).text(), '\naushard_instances 0\n');
    },
    {},
    { content: { ...starter, map: smallMap() } },
  ),
);

test('any change to the terrain changes its address, and a world with none has no address', () => {
  const maps = [smallMap(), smallMap(), smallMap(), smallMap(), smallMap()];
  maps[2].terrain.set(MAP_TILES - 1, MAP_TILES - 1, Tile.wall);
  maps[3].terrain.set(MAP_TILES - 1, MAP_TILES - 1, Tile.rock, 301);
  maps[4].regions.set(300, { name: 'Near End', isSafe: false });
  const urls = maps.map((map) => serveTerrain(map).url);
  assert.equal([urls[0] === urls[1], new Set(urls).size, serveTerrain(undefined).url], [true, 4, undefined]);
});

test('a telegraph is drawn up to a pillar and past its sides, and water shelters nobody', () => {
  const outlineOn = (drawing) => exposedTo(circle(tile(0, 0), 3_000), new Obstacles(drawMap(drawing).terrain));
  const east = outlineOn('..#').filter(({ x }) => x > 200);
  const slopeOf = ({ x, z }) => Math.abs(z - 200) / (x - 200);
  const isShort = ({ x }) => Math.abs(x - 800) < 5;
  assert.equal(
    east.map(isShort),
    east.map((end) => slopeOf(end) < 1 / 3),
  );
  assert.equal([east.some(isShort), outlineOn('..~')], [true, undefined]);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { type LoadResult, loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { countRoutes, fareOf, leadsTo } from '../../src/tables/portal.ts';
import { tileOf } from '../../src/terrain/terrain.ts';
import { villageOf } from '../../systems/session/villages.ts';
import { destinationsOf } from '../../systems/travel/portals.ts';
import { Arena, distance } from '../support/arena.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { assertProblems, contentOf, lines, load, writeFolder } from './folders.ts';

const FILES = {
  'portalobjects.txt': lines('ObjectID|Position|PointName', '7|1,2,3|나루', '8|4,5,6|Pit'),
  'teleportpoint.ini': lines(
    '[나루]',
    'RadiusMin=10',
    'RadiusMax=20',
    'Group=a',
    'TargetGroup=a',
    'TargetGroup=b',
    'UseType=5',
    '[Pit]',
    'Group=b',
    'RegionType=1',
    'SpecialType=2',
  ),
  'teleportfee.txt': lines('start_portal|finish_portal|cost', '나루|Pit|30 '),
  'regionglossary.txt': lines('나루|Ferry', '마을|Town'),
  'regiontemplate.ini': lines('[1]', 'Name=마을', 'Type=786929', '[2]', 'Name=Moor', 'Type=786932'),
  'bindingobjects.txt': lines(
    'ObjectID|Position|BindingType|CharRaceType|TownName',
    '1|7,8,9|1|4294967295|마을',
    '2|7,8,9|2|1|마을',
    '3|1,1,1|1|-1|Moor',
    '4|2,2,2|1|3|Moor',
  ),
};

/** One open sector of `node_data`, all in one region. */
function sectorOf(x: number, z: number, region: number) {
  const record = Buffer.alloc(1_032, Buffer.from([0, 0, region, region >> 8]));
  record.writeUInt32LE(x, 0);
  record.writeUInt32LE(z, 4);
  return record;
}

test('T-TRAVEL-1, T-TRAVEL-2: objects place points, groups make routes, and the glossary names them', () => {
  const { content, warnings, errors } = load(FILES);
  const [ferry, pit] = content.portals.values();
  assert.equal([warnings, errors], [[], []]);
  assert.equal(ferry, {
    id: 7,
    name: '나루',
    label: 'Ferry',
    position: { x: 1, y: 2, z: 3 },
    minRadius: 10,
    maxRadius: 20,
    groups: ['a'],
    targetGroups: ['a', 'b'],
    races: 5,
    isClosed: false,
    isArena: false,
    fares: [{ to: 'Pit', gold: 30 }],
  });
  assert.equal([pit.label, pit.isClosed, pit.isArena, countRoutes(content.portals)], ['Pit', true, true, 1]);
});

test('T-TRAVEL-3: resurrection points and the regions of node_data meet under their English names', () => {
  const { map, resurrectionPoints } = contentOf({ ...FILES, node_data: sectorOf(400, 400, 1) });
  assert.equal(
    resurrectionPoints.map(({ region, race }) => `${region} ${race}`),
    ['Town 0', 'Moor 0', 'Moor 3'],
  );
  assert.equal(
    [1, 2].map((number) => map.regions.get(number)),
    [
      { name: 'Town', isSafe: true },
      { name: 'Moor', isSafe: false },
    ],
  );
  assert.is(contentOf(FILES).map, undefined);
});

test('a later folder changes one fare, moves a portal and renames a point', () => {
  const { portals } = contentOf(FILES, {
    'teleportfee.csv': lines('start_portal,finish_portal,cost', 'Pit,나루,9'),
    'portalobjects.txt': lines('ObjectID|Position|PointName', '9|0,0,0|Pit'),
    'regionglossary.csv': lines('Pit;Deep, dark pit'),
  });
  const [ferry, pit] = portals.values();
  assert.equal(
    [[...portals.keys()], pit.label, fareOf(ferry, pit), fareOf(pit, ferry)],
    [[7, 9], 'Deep, dark pit', 30, 9],
  );
});

test('loose ends are counted, and bad values are errors with their place', () => {
  const { warnings, errors } = load(FILES, {
    'portalobjects.txt': lines('ObjectID|Position|PointName', '9|0,0,0|Typo', '10|0,0|Far'),
    'teleportpoint.ini': lines('[Far]', 'RadiusMin=9', 'RadiusMax=5', '[Far]'),
    'teleportfee.txt': lines('start_portal|finish_portal|cost', 'Pit|Typo|1', 'Pit|Far|-1', 'Pit|Far|2'),
    'bindingobjects.txt': lines('ObjectID|Position|BindingType|TownName', '9|0,0,0|1|Typo'),
    'itemdatatable.txt': lines('TID|ItemType|Type|SubType|Destination', '1|1|4|2|', '2|1|4|2|1;2', '3|1|0|2|junk'),
  });
  assertProblems(
    warnings,
    /^itemdatatable.txt:2 scrolls .* do nothing: 1/,
    /^teleportfee.txt:2 fares .*"Typo"/,
    /^portalobjects.txt:2 portals .*"Typo"/,
    /^bindingobjects.txt:2 resurrection points .*"Typo"/,
  );
  assertProblems(
    errors,
    /^itemdatatable.txt:3 Destination/,
    /^teleportpoint.ini:2 RadiusMin .* above RadiusMax/,
    /^teleportpoint.ini:4 .* line 1 already/,
    /^teleportfee.txt:3 cost/,
    /^teleportfee.txt:4 .* line 3 already/,
    /^portalobjects.txt:3 Position/,
  );
});

test('a group that is spelt in two ways is a warning', () => {
  const { warnings } = load(FILES, { 'teleportpoint.ini': lines('[Pit]', 'Group=B') });
  assertProblems(warnings, /^teleportpoint.ini:0 groups that are spelt in two ways.*"b", "B"/);
});

test('each village of the starter world has a portal to the others, a resurrection point, and scrolls for sale', () => {
  const { content } = loadContent([STARTER_CONTENT]);
  const { terrain, regions } = content.map;
  const regionAt = ({ x, z }) => regions.get(terrain.regionAt(tileOf(x), tileOf(z)));
  const { obstacles } = new Arena({ content }).world;
  assert.is(countRoutes(content.portals), 12);
  for (const [index, { position, maxRadius }] of [...content.portals.values()].entries()) {
    const start = villageOf(resolveSettings(), index + 1);
    const point = content.resurrectionPoints[index];
    assert.equal([point.position, regionAt(start)], [start, { name: point.region, isSafe: true }]);
    for (const dx of [-maxRadius, 0, maxRadius])
      for (const dz of [-maxRadius, 0, maxRadius]) {
        const landing = { x: position.x + dx, z: position.z + dz };
        assert.ok(obstacles.isClear(start.x, start.z, landing.x, landing.z) && regionAt(landing) === regionAt(start));
      }
    assert.ok(content.shops.get(10 * index + 11).entries.some(({ tid }) => content.items.get(tid).scroll));
  }
});

const withTables = needsReference(test, 'tables');
let loaded: LoadResult | undefined;
const real = () =>
  (loaded ??= loadContent([referencePath('tables'), writeFolder({ node_data: sectorOf(0, 0, 1) })])).content;

withTables('T-TRAVEL-1, T-TRAVEL-2, T-TRAVEL-3: the game’s own tables give their known counts', () => {
  const { portals, resurrectionPoints, items, map } = real();
  const all = [...portals.values()];
  const routes = all.flatMap((start) => all.filter((end) => leadsTo(start, end)).map((end) => [start, end]));
  const fares = routes.flatMap(([start, end]) => start.fares.filter(({ to }) => to === end.name));
  const scrolls = [...items.values()].filter(({ scroll }) => scroll);
  const counted = [all, routes, fares, fares.filter(({ gold }) => gold === 0), all.filter(({ isArena }) => isArena)];
  assert.equal(
    [...counted, resurrectionPoints, scrolls].map(({ length }) => length),
    [277, 390, 183, 34, 19, 63, 46],
  );
  assert.is(routes.filter(([start]) => start.id === 132_646_586).length, 4);
  const safe = [...map.regions.values()].filter(({ isSafe }) => isSafe).map(({ name }) => name);
  assert.equal([map.regions.size, safe.length, new Set(safe).size, safe.includes('Anchorville')], [300, 31, 31, true]);
});

// From Cien, as no portal leads into the Dragon Scions' land.
withTables('a player with no GM crosses the game’s own world, by portals and short walks', () => {
  const arena = new Arena({ content: { ...real(), spawnPoints: [], npcs: [] } });
  const villages = [1, 2, 3, 4].map((race) => villageOf(arena.world.settings, race));
  const ann = arena.join(villages[3], { tid: 1_724, gold: 1e6 });
  const all = [...real().portals.values()];
  const WALK = 10_000;
  const portalsNear = (place) => all.filter(({ position }) => distance(position, place) < WALK);
  for (const village of villages.slice(0, 3)) {
    const ways = new Map(portalsNear(ann.position).map((portal) => [portal, []]));
    for (const [start, way] of ways) {
      for (const end of destinationsOf(arena.world, ann.entity, start))
        if (!ways.has(end)) ways.set(end, [...way, [start, end]]);
      for (const next of portalsNear(start.position)) if (!ways.has(next)) ways.set(next, way);
    }
    const last = portalsNear(village).find((portal) => ways.has(portal));
    assert.ok(last, `no way leads to ${JSON.stringify(village)}`);
    for (const [start, end] of ways.get(last)) {
      const opened = ann.heard('portalOpened').length;
      ann.send({ kind: 'openPortal', portalId: start.id });
      arena.until(() => ann.heard('portalOpened').length > opened, 600_000);
      assert.is(ann.ask({ kind: 'travel', portalId: start.id, endName: end.name }).at(-1).kind, 'tripEnded');
    }
    ann.runTo(village);
    arena.until(() => distance(ann.position, village) < 1, 600_000);
  }
});

test.run();

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { Tile, tileOf } from '../../src/terrain/terrain.ts';
import { objectLayer, tiledMap, wallLayer } from '../support/maps.ts';
import { assertProblems, contentOf, type Files, lines, load, writeFolder } from './folders.ts';

const SIGNS = { [Tile.open]: '.', [Tile.water]: '~', [Tile.rock]: 'o', [Tile.wall]: '#' };
const ORIGIN = tileOf(0);

/** The tiles from 0, 0 on. */
function drawingOf({ terrain }, width = 3, depth = 2) {
  const row = (z) => Array.from({ length: width }, (_, x) => SIGNS[terrain.tileAt(ORIGIN + x, ORIGIN + z)]).join('');
  return Array.from({ length: depth }, (_, z) => row(z)).join(' ');
}
const mapOf = (text: string, files: Files = {}) => contentOf({ 'maps/a.tmj': text, ...files }).map;
const box = (x, y, width, height, fields) => ({
  x: 16 * x,
  y: 16 * y,
  width: 16 * width,
  height: 16 * height,
  ...fields,
});

/** `tiles` has the four bytes of some, by index. */
function record(x: number, z: number, tiles: Record<number, number[]> = {}) {
  const bytes = Buffer.alloc(1_032);
  bytes.writeUInt32LE(x, 0);
  bytes.writeUInt32LE(z, 4);
  for (const [index, tile] of Object.entries(tiles)) bytes.set(tile, 8 + 4 * Number(index));
  return bytes;
}

test('R-TERRAIN-1: a tile of node_data is blocked by its ground flag alone, and has a 16-bit region', () => {
  const tiles = { 170: [9, 0x01, 0x02, 0x01], 171: [0xff, 0xfe, 0, 0], 186: [0, 0x03, 0, 0] };
  const { terrain } = contentOf({ node_data: Buffer.concat([record(799, 0), record(325, 389, tiles)]) }).map;
  const [x, z] = [tileOf(-475_955), tileOf(-66_219)];
  assert.equal(
    [terrain.tileAt(x, z), terrain.tileAt(x + 1, z), terrain.tileAt(x, z + 1), terrain.regionAt(x, z)],
    [Tile.rock, Tile.open, Tile.rock, 258],
  );
});

test('a damaged node_data is an error with its record', () => {
  const errorsOf = (bytes) => load({ node_data: Buffer.concat([record(1, 1), bytes]) }).errors;
  assertProblems(errorsOf(record(2, 2).subarray(0, 100)), /^node_data:0 record 2, at byte 1032, is cut off after 100/);
  assertProblems(errorsOf(record(800, 2)), /record 2, at byte 1032, is for sector 800, 2/);
});

test('a map is drawn over node_data, and the regions of both keep their names', () => {
  const map = mapOf(tiledMap([wallLayer('.#'), objectLayer(box(1, 0, 1, 1, { name: 'Keep' }))]), {
    node_data: record(400, 400, { 0: [0, 1, 7, 0] }),
    'regiontemplate.ini': lines('[7]', 'Name=Moor', '[60000]', 'Name=Beyond'),
  });
  const names = [0, 1].map((x) => map.regions.get(map.terrain.regionAt(ORIGIN + x, ORIGIN)).name);
  assert.equal([drawingOf(map), names], ['o#. ...', ['Moor', 'Keep']]);
});

const FLIPPED = 0x8000_0000;
const IDS = [1, 0, 2, 0, 3 + FLIPPED, 4];
const TILESET = {
  tiles: [
    { id: 0, type: 'water' },
    { id: 1, class: 'Rock' },
    { id: 2, type: 'wall' },
  ],
};

test('every layer format gives the same tiles, with an embedded or an external tileset, finite or infinite', () => {
  const bytes = Buffer.from(new Uint32Array(IDS).buffer);
  const packed = { '': bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes) };
  const formats = [
    { data: IDS },
    ...Object.entries(packed).map(([compression, data]) => ({ compression, data: data.toString('base64') })),
  ];
  for (const { data, ...format } of formats) {
    const [layer, cells] = [
      { type: 'tilelayer', name: 'Ground', ...format },
      { width: 3, height: 2, data },
    ];
    const finite = tiledMap([{ ...layer, ...cells }], {}, { tilesets: [{ firstgid: 1, ...TILESET }] });
    const infinite = tiledMap(
      [{ ...layer, chunks: [{ x: -16, y: -32, ...cells }] }],
      { originX: 6_400, originZ: '12800' },
      { tilesets: [{ firstgid: 1, source: '..\\art\\set.tsj' }] },
    );
    for (const text of [finite, infinite])
      assert.is(drawingOf(mapOf(text, { 'art/set.tsj': JSON.stringify(TILESET) })), '~.o .#.');
  }
});

test('a map, a tileset and a template are read as XML too', () => {
  const base64 = deflateSync(Buffer.from(new Uint32Array(IDS).buffer)).toString('base64');
  const forms = [
    `<data encoding="csv">\n${IDS.join(',\r\n')}\n</data>`,
    `<data encoding="base64" compression="zlib">\n ${base64}\n </data>`,
    `<data>${IDS.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('')}</data>`,
    `<data encoding="csv"><chunk x="0" y="0" width="3" height="2">${IDS.join()}</chunk></data>`,
  ];
  const files = {
    'maps/set.tsx':
      '<tileset><tile id="0" type="water"/><tile id="1" class="rock"/><tile id="2" type="wall"/></tileset>',
    'maps/door.tx': `<template><object name="gate" type="door" width="32" height="16">
      <properties><property name="open" type="bool" value="true"/></properties></object></template>`,
  };
  for (const data of forms) {
    const text = `<?xml version="1.0"?><map orientation="orthogonal" tilewidth="16" tileheight="16">
      <properties><property name="originX" type="float" value="-4e+02"/><property name="originZ" value="0"/></properties>
      <tileset firstgid="1" source="set.tsx"/>
      <group offsetx="16"><layer width="3" height="2">${data}</layer><layer width="3" height="2"><data encoding="csv"/></layer></group>
      <objectgroup><object name="Tom &amp; Jo" x="24" y="8"><point/></object><object template="door.tx" x="16" y="32"/>
      <object type="rock" x="16" y="16"><polygon points="0,0 20,0 0,20"/></object></objectgroup></map>`;
    const { map } = contentOf({ ...files, 'maps/a.tmx': text });
    assert.equal([drawingOf(map), [...map.places]], ['~.o o#.', [['Tom & Jo', { x: 200, y: 0, z: 200 }]]]);
    assert.equal(map.doors, [{ name: 'gate', tileX: ORIGIN, tileZ: ORIGIN + 2, width: 2, depth: 1, isOpen: true }]);
  }
});

test('objects are walls, regions, places and doors', () => {
  const things = objectLayer(
    box(0, 0, 1, 1, { name: 'Inn', properties: [{ name: 'safe', value: true }] }),
    box(0, 0, 3, 2, { name: 'Shire' }),
    box(1, 0, 2, 1, { type: 'water' }),
    box(0, 1, 2, 1, { name: 'gate', class: 'door' }),
    { name: 'well', point: true, x: 8, y: 24 },
  );
  const map = mapOf(tiledMap([things], { height: 5 }));
  assert.is(drawingOf(map), '.~~ ...');
  assert.equal(
    [0, 1].map((x) => map.regions.get(map.terrain.regionAt(ORIGIN + x, ORIGIN))),
    [
      { name: 'Inn', isSafe: true },
      { name: 'Shire', isSafe: false },
    ],
  );
  assert.equal([...map.places], [['well', { x: 200, y: 5, z: 600 }]]);
  assert.equal(map.doors, [{ name: 'gate', tileX: ORIGIN, tileZ: ORIGIN + 1, width: 2, depth: 1, isOpen: false }]);
});

test("a later folder's map replaces the one of its name, and draws over the others", () => {
  const { map } = contentOf(
    { 'maps/a.tmj': tiledMap([wallLayer('#.. ...')]), 'maps/b.tmj': tiledMap([wallLayer('.## ...')]) },
    { 'maps/A.json': tiledMap([wallLayer('... #..'), objectLayer(box(2, 0, 1, 1, { type: 'open' }))]) },
  );
  assert.is(drawingOf(map), '.#. #..');
});

test('a damaged or oversized map is an error with its place', () => {
  const wall = wallLayer('## ##');
  const bomb = { ...wall, compression: 'zlib', data: deflateSync(Buffer.alloc(1e6)).toString('base64') };
  const cases: [string, RegExp][] = [
    ['{\n"layers": [\n1 2', /:3 this is not valid JSON/],
    ['<map>\n<layer>\n</map>', /:3 this is not valid XML/],
    ['<group>'.repeat(100_000), /this is not valid XML/],
    ['<tile/>'.repeat(500_000), /over 500000 tags/],
    [tiledMap([wall], {}, { properties: [] }), /no property originX/],
    [tiledMap([wall], { originZ: 450 }), /originZ is 450; make it a multiple of 400: 400/],
    [tiledMap([wall], {}, { orientation: 'isometric' }), /only orthogonal/],
    [tiledMap([wall], {}, { tilesets: [{ firstgid: 1, source: 'gone.tsj' }] }), /tileset "gone.tsj": cannot read/],
    [tiledMap([{ ...wall, width: 3 }]), /layer "Walls": it has 4 cells, and not the 6/],
    [tiledMap([{ ...wall, data: [1, 1, 1, 'x'] }]), /layer "Walls": cell 1, 1:/],
    [tiledMap([{ ...wall, width: 1e5, height: 1e5 }]), /layer "Walls": 100000 by 100000 is over/],
    [tiledMap([bomb]), /layer "Walls": its data is damaged \(it has more than the 4 cells/],
    [tiledMap([wall], { originX: 2_559_600 }), /cell 1, 0: it is more than 2560000 from/],
    [
      tiledMap([objectLayer(box(0, 0, 17, 1, { id: 4, name: 'gate', type: 'door' }))]),
      /object 4 "gate": it is 17 by 1/,
    ],
  ];
  for (const [text, expected] of cases) assertProblems(load({ 'maps/a.tmj': text }).errors, expected);
});

test("the starter world's maps leave with its spawn points, without a warning", () => {
  const folder = writeFolder({});
  cpSync(STARTER_CONTENT, folder, { recursive: true });
  assert.ok(loadContent([folder]).content.map.places.has('crypt gate'));
  for (const file of ['spawndatatable.txt', 'spawninstancetable.txt'].map((name) => join(folder, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('anchorville_', 'elsewhere_'));
  const { content, warnings, errors } = loadContent([folder]);
  assert.equal([content.map, warnings, errors], [undefined, [], []]);
});

test.run();

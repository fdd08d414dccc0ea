import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { planZones } from '../../src/deploy/cluster/zone-plan.ts';
import { faultInAreas, readAreas } from '../../src/settings/areas.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { json } from '../support/command-line.ts';
import { starter } from '../support/stepped-shard.ts';

const settings = resolveSettings();

test('content zones gives each village of the starter world a zone, with nothing near a border', async () => {
  const { zones } = await json('content', 'zones', '--count', '4');
  assert.equal(
    zones.map(({ creatures, npcs, nearBorder }) => [creatures, npcs, nearBorder]),
    range(4).map(() => [90, 4, 0]),
  );
});

test('any number of zones covers the map once, and holds every creature', () => {
  for (const count of [1, 2, 3, 5, 8, 13, 30]) {
    const zones = planZones(starter, settings, count);
    assert.is(faultInAreas(zones.map(({ setting }) => setting)), undefined);
    assert.equal([zones.length, zones.reduce((sum, { creatures }) => sum + creatures, 0)], [count, 360]);
  }
  assert.throws(() => planZones(starter, settings, 256), /too few places for 256 zones/);
});

test('a cut gives up a little balance for empty ground', () => {
  const pointAt = (x: number) => ({ ...starter.spawnPoints[0], position: { x, y: 0, z: 0 }, radius: 100, count: 10 });
  const spawnPoints = range(100).map((index) => pointAt(1_000 * index + (index < 45 ? 0 : 30_000)));
  const [west] = planZones({ ...starter, npcs: [], spawnPoints }, settings, 2);
  assert.equal([west.creatures, west.nearBorder, readAreas([west.setting])[0].maxX], [450, 0, 59_500]);
});

test('zones that overlap, leave a gap, share a name or cannot be read are refused, with the cause', () => {
  const cases = {
    'a and b overlap': ['a: x < 10', 'b: x >= 0'],
    'none holds x 0, z 0': ['a: x < 0', 'b: x >= 0 z < 0'],
    'two are named A': ['a: x < 0', 'A: x >= 0'],
    '"a: y < 0" does not have that form': ['a: y < 0'],
    'a has no width on the map': ['a: x < 0 x >= 5', 'b'],
  };
  for (const [cause, texts] of Object.entries(cases)) assert.is(faultInAreas(texts), cause);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Tracker } from '../../src/scripting/testing/tracker.ts';

test('a long fight of many keeps a bounded number of samples, which still span it', () => {
  const tracker = new Tracker();
  const crowd = Array.from({ length: 600 }, () => ({ position: { x: 0, z: 0 }, hp: 1, maxHp: 1 }));
  const living = new Map(crowd.map((one) => [one, 'enemy']));
  for (let now = 0; now <= 60_000; now += 100) {
    for (const one of crowd) one.position.x = now;
    if (now === 60_000) crowd[0].hp = 0;
    tracker.noteCreatures(now, living);
  }
  const tracks = [...tracker.tracks.values()].map(({ samples }) => samples);
  assert.ok(tracks.flat().length <= 100_000);
  assert.equal(
    [tracks[0][0], tracks[0].at(-1)],
    [
      [0, 0, 0, 1, 1],
      [60_000, 60_000, 0, 0, 1],
    ],
  );
  assert.equal([...tracker.omissions], ['creatures after the first 500']);
});

test.run();

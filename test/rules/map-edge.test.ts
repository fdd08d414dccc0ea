import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isOnMap, MAP_EDGE } from '../../src/tables/content.ts';
import { Arena, at, range, TOUGH } from '../support/arena.ts';
import { puppetDuel } from '../support/scripted.ts';

test('a chase that aims past a player at the edge of the map stays on the map', () => {
  const arena = new Arena({
    dice: 0,
    growth: TOUGH,
    sword: { range: 9_000 },
    monsters: [{ maxHp: 1e6, runSpeed: 60_000, home: at(MAP_EDGE - 3_000) }],
  });
  const [worm] = arena.monsters;
  const ann = arena.join(at(MAP_EDGE));
  ann.strikeOnce(worm);
  ann.runTo(at(MAP_EDGE, 3_000));
  const places = range(100).map(() => {
    arena.step();
    return worm.position;
  });
  const destinations = ann.heard('moved', worm).map(({ to }) => to);
  assert.equal(
    [...places, ...destinations].filter((point) => !isOnMap(point)),
    [],
  );
  assert.ok(ann.hitsBy(worm).length > 0);
});

test('a monster that flees from where it stands, or towards the edge, ends up on the map', () => {
  for (const x of [0, MAP_EDGE - 10]) {
    const { arena, grub, ann, inRun } = puppetDuel({}, {}, { at: { x, z: 0 } });
    ann.teleport({ x, z: 0 });
    arena.step(500);
    inRun(({ act, me }) => act.flee(me, x === 0 ? me : { x: 0, z: 0 }, { distance: 400 }));
    arena.step(2_000);
    // In a world with terrain the edge is a wall, and a move ends 20 short of it.
    if (x === 0) assert.is(Math.round(Math.hypot(grub.position.x, grub.position.z)), 400);
    else assert.is(grub.position.x, MAP_EDGE - 20);
  }
});

test.run();

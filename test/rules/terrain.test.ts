import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { knockBack } from '../../systems/ai/script-actions.ts';
import { addThreat } from '../../systems/ai/threat.ts';
import { setDoor } from '../../systems/movement/doors.ts';
import { travelTo } from '../../systems/movement/paths.ts';
import { Arena, always, assertWithin, at, DUMMY, distance, item, TOUGH } from '../support/arena.ts';
import { cast, duel, HIT, outcomeOf, skillHits } from '../support/arena-skills.ts';
import { drawMap } from '../support/maps.ts';

const BOW = { range: 2_500 };

/** Ann stands at `a`, and a monster at `m`, if the drawing has one. */
function arenaOn(drawing, monster = {}, options = {}) {
  const map = drawMap(drawing);
  const monsters = map.places.has('m') ? [{ home: map.places.get('m'), ...monster }] : [];
  const arena = new Arena({ map, monsters, growth: TOUGH, dice: 0, ...options });
  return {
    arena,
    ann: arena.join(map.places.get('a')),
    worm: arena.monsters[0],
    place: (name) => map.places.get(name),
  };
}

test('R-TERRAIN-1: water stops a walker, a wall stops sight too, and what no map covers is open', () => {
  const { obstacles } = arenaOn('a~. .#.').arena.world;
  const across = (z) => [obstacles.isClear(200, z, 1_000, z), obstacles.hasSight(200, z, 1_000, z)];
  assert.equal([200, 600, 90_000].map(across), [
    [false, true],
    [false, false],
    [true, true],
  ]);
});

test('R-SIGHT-1: a skill is cast across water but not through a wall, and misses one who gets behind a wall', () => {
  const bolt = { 1: [HIT, { damage_a: 10, cast_time: 1_000, range: 30 }] };
  const outcomes = ['a~m', 'a#m', 'aDm'].map((middle) => {
    const map = drawMap(`##### #${middle}# #####`);
    const { arena, join, monster } = duel(bolt, { map, monsters: [{ home: map.places.get('m') }] });
    const swing = (isOpen) =>
      map.doors.length > 0 && setDoor(arena.world, arena.world.obstacles.doors.byName.get('door'), 0, isOpen);
    const bob = join(map.places.get('a'));
    swing(true);
    const hasBegun = outcomeOf(cast(bob, 1, monster)) === 'begun';
    swing(false);
    arena.wait(2_000);
    return [hasBegun, skillHits(bob).some(({ damage }) => damage > 0)];
  });
  assert.equal(outcomes, [
    [true, true],
    [false, false],
    [true, false],
  ]);
});

test('R-TERRAIN-2: a click or a knock-back ends before the first blocked tile, and the player is told where', () => {
  const { arena, ann, place } = arenaOn('a.~.b');
  const [moved] = ann.ask({ kind: 'move', destination: place('b'), running: true });
  arena.wait(5_000);
  assert.equal([moved.to, ann.position], [at(780, 200), at(780, 200)]);
  ann.teleport(place('b'));
  arena.step();
  knockBack(arena.world, ann.entity, at(9_000, 200), 5_000);
  assert.equal(ann.position, at(1_220, 200));
});

test('R-TERRAIN-2: a claim in or beyond a wall is refused, and one round a corner is not', () => {
  const { arena, ann } = arenaOn('a#. ...');
  const claim = (from, to) => {
    ann.teleport(from);
    arena.wait(1_500);
    ann.ask({ kind: 'move', claim: to, running: true });
    return distance(ann.position, to) === 0;
  };
  assert.equal(
    [at(410, 200), at(810, 200), at(200, 200), at(600, 410)].map((to) => claim(at(390, 200), to)),
    [false, false, true, true],
  );
});

test('R-TERRAIN-2: nobody slips between two walls that touch at a corner', () => {
  const { arena, ann, place } = arenaOn('a# #b');
  ann.runTo(place('b'));
  arena.wait(2_000);
  assert.ok(ann.position.x < 400 && ann.position.z < 400);
});

test('R-TERRAIN-4: one who was saved in a wall, or is sent into one, stands beside it', () => {
  const { arena, ann } = arenaOn('#### a### ####');
  assert.equal(arena.join(at(500, 600)).position, at(380, 600));
  ann.teleport(at(1_500, 600));
  arena.step();
  assert.equal(ann.position, at(1_620, 600));
});

test('R-TERRAIN-5: homes and loot lie on open ground', () => {
  const drops = Array.from({ length: 20 }, () => always(7));
  const { arena, ann } = arenaOn(
    '##### #am## #####',
    { radius: 700, count: 30, maxHp: 1, drops },
    { dice: undefined, items: [item(7)] },
  );
  ann.attack(arena.monsters[0]);
  arena.until(() => arena.piles.length > 0);
  for (const { position } of [...arena.monsters, ...arena.piles])
    assert.ok(arena.world.obstacles.isOpenAt(position.x, position.z));
});

const HOOK = `
  .........
  .#######.
  ...a#m...
  .#######.
  ....#....`;

test('R-PATH-1 and R-PATH-3: a monster goes round a wall to its attacker, and home again', () => {
  const { arena, ann, worm, place } = arenaOn(HOOK);
  addThreat(arena.world, worm.entity, ann.entity, 1);
  arena.until(() => ann.hitsBy(worm).length > 0, 25_000);
  assert.ok(worm.position.x < 1_600);
  ann.leave();
  const leftAt = arena.now;
  assert.ok(arena.until(() => distance(worm.position, place('m')) === 0) - leftAt > 15_000, 'it ran');
});

test('R-PATH-1: a player runs round a wall to its target, or is told that it cannot', () => {
  const { arena, ann, worm } = arenaOn(HOOK, DUMMY, { sword: BOW });
  ann.attack(worm);
  arena.until(() => ann.hitsBy(ann).length > 0);
  assert.ok(ann.position.x > 3_000, 'it shot only once it could see');

  const sealed = arenaOn('.### a#m# .###', DUMMY);
  sealed.ann.ask({ kind: 'attack', targetId: sealed.worm.id });
  assert.equal(sealed.ann.notices, ['There is no way to Worm from here.']);
});

const ISLAND = '~~~....... ~a~......m ~~~.......';

test('R-PATH-2: an archer shoots across water, but a monster with no path to it evades and resets', () => {
  const { arena, ann, worm, place } = arenaOn(ISLAND, {}, { sword: { range: 3_500 } });
  ann.attack(worm);
  arena.wait(9_000);
  const outcomes = ann.hitsBy(ann).map(({ outcome }) => outcome);
  assert.equal([outcomes[0], new Set(outcomes.slice(1))], ['hit', new Set(['evaded'])]);
  ann.stop();
  arena.wait(12_000);
  assert.equal([worm.hp, worm.position], [worm.stats.maxHp, place('m')]);
});

test('R-PATH-2: not even the first hit from there kills it', () => {
  const { arena, ann, worm } = arenaOn(ISLAND, { maxHp: 2 }, { sword: { range: 3_500 } });
  ann.attack(worm);
  arena.wait(40_000);
  assert.equal([ann.heard('died'), ann.hitsBy(ann).some(({ damage }) => damage === 1)], [[], true]);
});

test('R-PATH-1: an archer walks to the shore if that brings it into reach', () => {
  const { arena, ann, worm } = arenaOn('......~~~ a.....~m~ ......~~~', DUMMY, { sword: { range: 1_000 } });
  ann.attack(worm);
  arena.until(() => ann.hitsBy(ann).length > 0, 5_000);
});

test('R-PATH-4: a search too large for one tick is spread over several, and holds up no chase', () => {
  const wall = `${'.'.repeat(400)} ${`${'#'.repeat(400)} `}${'.'.repeat(400)}`;
  const map = drawMap(wall);
  const arena = new Arena({ map, monsters: [{ home: at(80_000, 200), runSpeed: 60_000 }] });
  const [worm] = arena.monsters;
  travelTo(arena.world, worm.entity, at(80_000, 1_000), true);
  const setOffAt = arena.until(() => worm.position.x !== 80_000);
  assertWithin(setOffAt, 250, 5_000, 'the wait');
  arena.until(() => distance(worm.position, at(80_000, 1_000)) === 0);
});

test('R-DOOR: a closed door stops walkers and sight, turns aside those under way, and traps nobody', () => {
  const { arena, ann, worm, place } = arenaOn('####### #a.D.m# #######', {}, { sword: BOW });
  const door = arena.world.obstacles.doors.byName.get('door');
  assert.is(ann.ask({ kind: 'attack', targetId: worm.id }).at(-1).kind, 'notice');
  setDoor(arena.world, door, 0, true);
  const bob = arena.join(at(1_550, 600));
  ann.runTo(place('m'));
  arena.step();
  setDoor(arena.world, door, 0, false);
  arena.wait(5_000);
  assert.equal([ann.position.x, bob.position.x], [1_180, 1_620]);
});

test.run();

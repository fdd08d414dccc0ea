import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import { startAttack } from '../../systems/combat/attacks.ts';
import { dropGroundItem } from '../../systems/loot/ground-items.ts';
import { Arena, at, DUMMY, distance, range, TOUGH, VIEW_LAG_MS } from '../support/arena.ts';

const idsOf = (things) => new Set(things.map(({ id }) => id));
const withLimit = (players: number, options = {}) =>
  new Arena({ settings: { 'world.players_in_view': players, 'limits.players': 400 }, ...options });

/** They all enter in one tick. */
function crowd(arena, places) {
  const players = places.map((place) => arena.admit(place));
  for (const player of players) player.send({ kind: 'enter' });
  arena.wait(VIEW_LAG_MS);
  return players;
}

test('R-VIEW-6: a newcomer sees the nearest of a crowd, though their own views are full', () => {
  const arena = withLimit(5);
  const line = crowd(
    arena,
    range(300).map((index) => at(5_000 - 10 * index)),
  );
  const ann = arena.join(at(0));
  assert.equal(ann.view, idsOf(line.slice(-5)));
  assert.equal(
    line.filter((player) => player.view.size !== 5 || player.sees(ann)),
    [],
  );
});

test('R-VIEW-6: one who leaves or teleports away vanishes at once for those whom it did not see, and is replaced', () => {
  const arena = withLimit(2);
  const heap = crowd(arena, [at(100), at(110), at(120), at(130)]);
  const ann = arena.join(at(-3_000));
  heap[0].teleport(at(50_000));
  heap[1].leave();
  arena.step();
  assert.not.ok(ann.sees(heap[0]) || ann.sees(heap[1]));
  arena.wait(VIEW_LAG_MS);
  assert.equal(ann.view, idsOf(heap.slice(2)));
});

test('R-VIEW-6: a party member and a trade partner are seen past any crowd', () => {
  const arena = withLimit(4);
  crowd(
    arena,
    range(20).map(() => at(0)),
  );
  crowd(
    arena,
    range(20).map(() => at(1_400)),
  );
  const [ann, bob, cat] = [at(0), at(7_000), at(1_400)].map((place) => arena.join(place));
  const members = [ann, bob].map(({ entity }) => publicSheetOf(arena.world, entity));
  const news = { kind: 'party', party: { id: 1, members, sharing: { exp: 'byLevel', loot: 'inTurn' } } };
  arena.world.commands.push({ kind: 'order', serial: 0, order: { kind: 'news', playerIds: [ann.id, bob.id], news } });
  cat.ask({ kind: 'trade', request: { kind: 'ask', otherId: ann.id } });
  assert.equal(
    ann.timeline
      .slice(-8)
      .map(({ kind }) => kind)
      .filter((kind) => /appeared|traded/.test(kind))
      .slice(-2),
    ['appeared', 'traded'],
  );
  ann.ask({ kind: 'trade', request: { kind: 'accept' } });
  arena.wait(10_000);
  assert.equal(
    [ann.sees(bob), bob.sees(ann), ann.sees(cat), cat.sees(ann), ann.view.size],
    [true, true, true, true, 4],
  );
});

test('R-VIEW-6: an attacker, a target and own loot are seen, and junk hides no monster', () => {
  const monsters = [at(3_000), at(3_500), ...range(5).map(() => at(10))].map((home) => ({ ...DUMMY, home }));
  const settings = { 'world.monsters_in_view': 3, 'world.items_in_view': 2 };
  const arena = new Arena({ settings, monsters, growth: TOUGH });
  const drop = (place, ownerId) => dropGroundItem(arena.world, { tid: 11, count: 1 }, place, { ownerId });
  const [attacker, target] = arena.monsters
    .filter(({ position }) => position.x >= 3_000)
    .sort((a, b) => a.position.x - b.position.x);
  const ann = arena.join(at(3_500));
  ann.attack(target);
  arena.step();
  ann.teleport(at(0));
  arena.wait(2_000);
  assert.equal([ann.sees(attacker), ann.sees(target)], [false, true]);

  startAttack(arena.world, attacker.entity, ann.entity);
  for (const _ of range(10)) drop(at(0), 0);
  drop(at(1_900), ann.id);
  arena.step();
  assert.equal([ann.sees(attacker), ann.sees(arena.piles.at(-1)), ann.view.size], [true, true, 5]);
  arena.wait(2_000);
  assert.equal([ann.sees(attacker), ann.sees(arena.piles.at(-1)), ann.view.size], [true, true, 5]);
});

test('R-VIEW-6: a player who enters in a heap sees its own loot and the NPC beside it', () => {
  const settings = { 'world.monsters_in_view': 3, 'world.items_in_view': 3 };
  const arena = new Arena({ settings, monsters: range(5).map(() => ({ ...DUMMY, home: at(1_000) })), npcs: [{}] });
  for (const [x, ownerId] of [...range(5).map(() => [1_000, 0]), [1_500, 1]])
    dropGroundItem(arena.world, { tid: 11, count: 1 }, at(x), { ownerId });
  arena.step();
  const ann = arena.join(at(1_000));
  arena.wait(2_000);
  assert.equal([ann.sees(arena.piles.at(-1)), ann.sees(arena.npcs[0]), ann.view.size], [true, true, 6]);
});

test('R-VIEW-5: a large view is rebuilt over several ticks too', () => {
  const arena = new Arena({ monsters: range(450).map(() => ({ ...DUMMY, home: at(0) })) });
  const ann = arena.join(at(0));
  arena.wait(VIEW_LAG_MS);
  ann.view.clear();
  arena.world.commands.push({ kind: 'rebuildView', playerId: ann.id, known: new Map() });
  const sizes = range(3).map(() => {
    arena.step();
    return ann.view.size;
  });
  assert.equal(sizes, [200, 400, 450]);
});

test('R-VIEW-5: a large view arrives over several ticks, nearest first', () => {
  const monsters = range(700).map((index) => ({ ...DUMMY, home: at(100 * index) }));
  const arena = new Arena({ settings: { 'world.view_radius': 100_000 }, monsters });
  const ann = arena.join(at(0));
  const sizes = range(4).map(() => {
    const { size } = ann.view;
    assert.equal(ann.view, idsOf(arena.monsters.filter(({ position }) => position.x < 100 * size)));
    arena.step();
    return size;
  });
  assert.equal(sizes, [200, 400, 500, 500]);
});

test('R-VIEW-7: a newcomer must be clearly nearer, so one who paces at the edge of a full view does not flicker', () => {
  const arena = withLimit(1);
  const [ann, bob] = crowd(arena, [at(0), at(-2_000)]);
  const cat = arena.join(at(2_500));
  for (const x of [1_350, 2_500, 1_350, 1_250, 2_800, 1_250]) {
    cat.runTo(at(x));
    arena.wait(4_000);
    assert.is(ann.sees(bob), ann.heard('appeared', cat).length === 0);
    assert.is(ann.heard('appeared', cat).length, Number(x === 1_250 || x === 2_800));
  }
});

test('R-VIEW-7: a view of those who stand still becomes the nearest, at ten a second', () => {
  const arena = withLimit(100);
  const [ann] = crowd(arena, [at(0)]);
  crowd(
    arena,
    range(100).map(() => at(5_000)),
  );
  const near = crowd(
    arena,
    range(100).map(() => at(500)),
  );
  arena.wait(10_000);
  assert.equal(ann.view, idsOf(near));
});

test('R-VIEW-7: in a milling crowd, views stay full and near, and hardly anyone comes back at once', () => {
  const [arena, random] = [withLimit(40), new Random(1)];
  const players = crowd(
    arena,
    range(200).map(() => at(0)),
  );
  for (const tick of range(400)) {
    for (const player of players.filter((_, index) => (index + tick) % 30 === 0))
      player.runTo(at(random.whole(-1_500, 1_500), random.whole(-1_500, 1_500)));
    arena.step();
    assert.ok(players.every(({ view }) => view.size === 40));
  }
  const [ann] = players;
  const meanDistance = (others) =>
    others.reduce((sum, { position }) => sum + distance(position, ann.position), 0) / others.length;
  assert.ok(meanDistance(players.filter((other) => ann.sees(other))) < meanDistance(players));
  const leavings = players.flatMap((player) => player.heard('vanished').map((event) => ({ ...event, player })));
  const returns = leavings.filter(({ about, player, time }) =>
    player.heard('appeared', { id: about }).some((back) => back.time >= time && back.time < time + 1_000),
  );
  assert.ok(leavings.length > 1_000 && leavings.length <= 200 * 2 * (16 + 2 * 21), `${leavings.length} left`);
  assert.ok(returns.length < leavings.length / 100, `${returns.length} came back`);
});

test.run();

import { defineComponent, defineSystem, Monster, not, Player, Position } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { commanding } from '../support/commanding.ts';
import { GRUB } from '../support/scripted.ts';

const Tag = defineComponent({ name: 'tag', fields: { n: 1, isOn: false, text: '' } });

test('rows and neighbours agree with a plain search while monsters come, die, move and are tagged', () => {
  let checked = 0;
  const system = defineSystem({
    name: 'churn',
    run({ world, look, act, random }) {
      const everyone = look.monsters({ x: 0, z: 0 }, 1e6);
      // `look` finds none until the tick in which they were added is over.
      if (everyone.length === 0) return;
      for (const monster of everyone) {
        if (random.chance(0.05)) world[random.chance(0.5) ? 'add' : 'remove'](monster, Tag);
        if (random.chance(0.1)) act.moveTo(monster, random.near({ x: 0, z: 0 }, 1_500));
        if (random.chance(0.01)) act[random.chance(0.5) ? 'kill' : 'despawn'](monster);
      }
      if (random.chance(0.3)) act.spawn(GRUB, { x: 0, z: 0 }, { radius: 1_000, with: random.chance(0.5) ? [Tag] : [] });

      const byRow = (list) => list.map((monster) => world.rowOf(monster)).sort((a, b) => a - b);
      const plain = everyone.filter((monster) => !world.has(monster, Tag));
      const rows = world.rows(Monster, not(Tag));
      assert.equal([[...rows], byRow(world.query(Monster, not(Tag)))], [byRow(plain), byRow(plain)]);
      const near = world.neighbours(400, Monster, not(Tag));
      for (const row of rows) {
        const me = world.entityAt(row);
        const others = plain.filter((other) => other !== me && look.distance(me, other) <= 400);
        assert.equal(
          [...near.found.subarray(0, near.of(row))].sort((a, b) => a - b),
          byRow(others),
        );
        if (near.of(row, 1) === 0) continue;
        assert.is(
          look.distance(me, world.entityAt(near.found[0])),
          Math.min(...others.map((other) => look.distance(me, other))),
        );
        checked++;
      }
    },
  });
  const arena = createArena({ scripts: [system] });
  arena.addGroup(GRUB, 30, { radius: 1_000, respawnSeconds: 1 });
  arena.step(20_000);
  assert.ok(checked > 1_000);
});

test("columns are the same data as records, and the engine's are copies", () => {
  const { ann, inCommand } = commanding();
  inCommand(({ player, world }) => {
    world.add(player, Tag);
    const [row] = world.rows(Player, Tag);
    const columns = world.columns(Tag);
    assert.equal(Object.keys(columns), ['n', 'isOn']);
    columns.n[row] += 2;
    columns.isOn[row] = 1;
    world.columns(Position).x[row] = 999;
  });
  inCommand(({ player, world }) => assert.is(world.columns(Position).x[world.rowOf(player)], 200));
  const Edited = defineComponent({ name: 'tag', fields: { n: 7, isOn: false, text: 'new' } });
  assert.equal([ann.get(Edited), ann.position.x], [{ n: 3, isOn: true, text: 'new' }, 200]);
  const Kept = defineComponent({ name: 'kept', saved: true });
  assert.throws(() => inCommand(({ world }) => world.columns(Kept)), /kept is saved, so it has no columns/);
  assert.throws(() => inCommand(({ world }) => world.rows(not(Tag))), /a query needs a component/);
});

test('moveAll steers each monster to its own place, passes over a NaN, and refuses a bad row whole', () => {
  const { arena, inCommand } = commanding();
  const grubs = arena.addGroup(GRUB, 3, { radius: 0 });
  const steer = (rowsOf, xs) =>
    inCommand(({ world, act }) => {
      const toX = [];
      for (const [index, row] of [...world.rows(Monster)].entries()) toX[row] = xs[index];
      act.moveAll(rowsOf(world), toX, new Float64Array(toX.length));
    });
  assert.throws(
    () => steer((world) => [...world.rows(Monster), ...world.rows(Player)], [1, 1, 1]),
    /not the row of a living monster/,
  );
  // An action's refusals are reported once in 10 s.
  arena.step(10_000);
  assert.throws(() => steer((world) => world.rows(Monster), [1, 1e12, 1]), /must be on the map/);
  steer((world) => world.rows(Monster), [300, Number.NaN, -100]);
  arena.step(1_000);
  assert.equal(
    grubs.map(({ position }) => position.x),
    [300, 0, -100],
  );
});

test.run();

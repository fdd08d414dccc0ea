import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, at, PREY } from '../support/arena.ts';

const homesAt = (rate: number, monsters) => {
  const { monsters: placed, world } = new Arena({ monsters, settings: { 'rates.spawn_count': rate } });
  return placed.map(({ entity }) => world.components.Position.x[entity]);
};

test('R-RATE-2: the spawn count rate multiplies what can be hunted, empties no point and moves no home', () => {
  const points = [{ count: 10, radius: 500 }, { count: 1 }, { count: 0 }, { count: 4, attackable: false }];
  assert.equal(
    [0.1, 1, 2.5].map((rate) => homesAt(rate, points).length),
    [1 + 1 + 4, 10 + 1 + 4, 25 + 3 + 4],
  );
  assert.ok(homesAt(1, points).every((x) => homesAt(2.5, points).includes(x)));
  assert.throws(() => homesAt(10, [{ count: 300_000 }]), /lower rates.spawn_count/);
});

test('R-RATE-3: the respawn time rate multiplies the wait, and can be changed in play', () => {
  const waitOf = (settings, value?: number) => {
    const arena = new Arena({ monsters: [{ ...PREY, home: at(50), respawnSeconds: 20 }], dice: 0, settings });
    const [player, [prey]] = [arena.join(), arena.monsters];
    if (value)
      arena.world.commands.push({ kind: 'order', serial: 1, order: { kind: 'setRate', rate: 'respawnTime', value } });
    player.send({ kind: 'attack', targetId: prey.id });
    const goneAt = arena.until(() => !player.view.has(prey.id));
    return arena.until(() => player.view.has(prey.id)) - goneAt;
  };
  assert.equal([waitOf({}), waitOf({ 'rates.respawn_time': 0.5 }), waitOf({}, 2)], [20_000, 10_000, 40_000]);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, at, DUMMY } from '../support/arena.ts';

test('R-REGEN-1: every 10 s a resting player regains 1.5 % plus 5 of HP and MP, up to the maximum, and no SP', () => {
  const arena = new Arena({ growth: { maxHp: 1_066, maxMp: 200 } });
  const ann = arena.join(at(0), { hp: 1_020, mp: 0, sp: 1 });
  const start = arena.now;
  const points = [9_950, 10_000, 19_950, 20_000, 30_000].map((ms) => {
    arena.stepTo(start + ms);
    return [ann.state.hp, ann.state.mp, ann.state.sp];
  });
  assert.equal(points, [
    [1_020, 0, 1],
    [1_040, 8, 1],
    [1_040, 8, 1],
    [1_060, 16, 1],
    [1_066, 24, 1],
  ]);
  assert.is(ann.heard('statsChanged', ann).length, 3);
});

test('R-REGEN-1: a swing, even a miss, stops regeneration for 10 s and no longer', () => {
  const hpAfter20s = (swingAt) => {
    const arena = new Arena({ dice: 0.99, monsters: [DUMMY] });
    const ann = arena.join(at(0), { hp: 50 });
    const start = arena.now;
    arena.stepToJustBefore(start + swingAt);
    ann.strikeOnce(arena.monsters[0]);
    arena.stepTo(start + 20_000);
    return ann.hp;
  };
  // The first misses the turn at 10 s, and the second that at 20 s.
  assert.equal([hpAfter20s(9_950), hpAfter20s(10_050)], [56, 56]);
});

test('R-REGEN-1: a player under attack does not regenerate, even if every hit misses', () => {
  const arena = new Arena({ dice: 0, monsters: [{}] });
  const ann = arena.join(at(0), { hp: 50, mp: 0 });
  ann.strikeOnce(arena.monsters[0]);
  arena.loadDice(0.99);
  arena.wait(35_000);
  assert.equal([ann.hp, ann.state.mp], [50, 0]);
  arena.wait(15_000);
  assert.ok(ann.hp > 50);
});

test('R-REGEN-2: a wounded monster stays wounded while it fights', () => {
  const arena = new Arena({ dice: 0, monsters: [{ ...DUMMY, maxHp: 100 }] });
  arena.join().strikeOnce(arena.monsters[0]);
  arena.wait(29_000);
  assert.is(arena.monsters[0].hp, 85);
});

test.run();

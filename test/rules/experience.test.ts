import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, at, PREY, range } from '../support/arena.ts';

const EXP_TO_LEAVE = new Map([
  [1, 7],
  [2, 27],
  [3, 60],
  [50, 99],
]);

function kill(monster, { state = {}, rate = 1, expToLeave = EXP_TO_LEAVE } = {}) {
  const arena = new Arena({
    dice: 0,
    monsters: [{ ...PREY, ...monster }],
    expToLeave,
    settings: { 'rates.exp': rate },
  });
  const [ann, bob] = [arena.join(at(0), state), arena.join()];
  ann.slay(arena.monsters[0]);
  return { ann, bob, progress: [ann.state.level, ann.state.exp] };
}

test('R-EXP-1: the killer alone gains and is told, whatever the gap in levels', () => {
  for (const [level, monsterLevel] of [
    [1, 90],
    [50, 1],
  ]) {
    const { ann, bob, progress } = kill({ exp: 6, level: monsterLevel }, { state: { level } });
    assert.equal([progress, bob.state.exp, bob.heard('notice')], [[level, 6], 0, []]);
    assert.match(ann.heard('notice')[0].text, /\b6\b/);
  }
});

test('R-EXP-1: the rate scales the gain, and halves round up', () => {
  const gain = (exp, rate) => kill({ exp }, { rate, expToLeave: new Map([[1, 1e9]]) }).progress[1];
  assert.equal([gain(14, 0), gain(14, 0.1), gain(5, 0.5), gain(45, 0.7), gain(14, 100)], [0, 1, 3, 32, 1_400]);
});

test("R-EXP-2: experience counts within the level, and reaching the level's row leaves it", () => {
  assert.equal(kill({ exp: 6 }).progress, [1, 6]);
  assert.equal(kill({ exp: 7 }).progress, [2, 0]);
  assert.equal(kill({ exp: 44 }).progress, [3, 10]);
  assert.equal(kill({ exp: 3 }, { state: { level: 2, exp: 25 } }).progress, [3, 1]);
});

test('R-EXP-3: two levels in one kill bring new stats, full HP and MP, and one announcement', () => {
  const { ann, bob } = kill({ exp: 44 }, { state: { hp: 5, mp: 0 } });
  assert.equal([ann.stats.str, ann.stats.attackRating, ann.hp, ann.state.mp], [19, 8, 136, 42]);
  assert.equal([ann.heard('levelledUp', ann).length, bob.heard('levelledUp', ann).length], [1, 1]);
});

test('R-EXP-3: a kill with no level-up neither heals nor announces', () => {
  const { ann } = kill({ exp: 6 }, { state: { hp: 5 } });
  assert.equal([ann.hp, ann.heard('levelledUp')], [5, []]);
});

test('R-EXP-4: a level with no row cannot be left, and nor can level 120', () => {
  assert.equal(kill({ exp: 10_000 }).progress, [4, 0]);
  const expToLeave = new Map(range(200).map((index) => [index + 1, 1]));
  assert.is(kill({ exp: 10_000 }, { expToLeave }).progress[0], 120);
});

test('R-EXP-4: nothing piles up at the last level, and what an earlier version piled up goes', () => {
  for (const exp of [0, 50_000]) {
    const { ann, progress } = kill({ exp: 6 }, { state: { level: 4, exp } });
    assert.equal([progress, ann.notices], [[4, 0], ['You are at the highest level, so 6 experience is not kept.']]);
  }
});

test.run();

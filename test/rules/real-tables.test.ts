import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { loadContent } from '../../src/tables/load.ts';
import { rollLoot } from '../../systems/loot/loot-roll.ts';
import { Arena, assertNear, at } from '../support/arena.ts';
import { cast, knowing, skillHits } from '../support/arena-skills.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const GREEN_WORM = 450;
const ROCKBOLE = 671;
const RATES = { exp: 1, gold: 1, drop: 1 };

const withTables = needsReference(test, 'tables');
let loaded;
const real = () => (loaded ??= loadContent([referencePath('tables')]).content);

function arenaWith(tid) {
  const spawnPoints = [{ name: 'alone', tid, position: at(200), radius: 0, count: 1, respawnSeconds: 5 }];
  return new Arena({ content: { ...real(), spawnPoints, npcs: [] } });
}

withTables("R-FIGHT-3, R-FIGHT-4, R-FIGHT-11: the game's own Knight and Green Worm fight as the arena's do", () => {
  const [theirs, ours] = [arenaWith(GREEN_WORM), new Arena({ monsters: [{}] })].map((arena) => {
    const ann = arena.join();
    const [worm] = arena.monsters;
    ann.slay(worm);
    const reaches = [ann.stats.range + worm.stats.hitRange, worm.stats.range + ann.stats.hitRange];
    return { reaches, hits: ann.heard('struck').map(({ time, by, damage }) => [time, by, damage]) };
  });
  assert.equal(theirs.reaches, [255, 224]);
  assert.equal(theirs, ours);
});

withTables('R-CHAR-4, R-CHAR-6, R-STAT-3: all ten templates can be created, armed, and run 600 and walk 200', () => {
  const arena = arenaWith(GREEN_WORM);
  for (const tid of [96, 1, 6, 4, 8, 3, 377, 460, 9, 1724]) {
    assert.ok(
      arena.create(tid).items.some(({ worn }) => worn),
      `template ${tid}`,
    );
    const { runSpeed, walkSpeed, attackSpeed, range: reach } = arena.join(at(0), { tid, items: [] }).stats;
    assert.equal([runSpeed, walkSpeed, attackSpeed, reach], [6_000, 2_000, 60, 100], `template ${tid}`);
  }
});

withTables("R-EXP-4: with the game's own table, experience leads no further than level 101", () => {
  const arena = arenaWith(GREEN_WORM);
  const ann = arena.join(at(0), { exp: 2 ** 50 });
  ann.slay(arena.monsters[0]);
  assert.is(ann.state.level, 101);
});

withTables(
  'R-LOOT-1, R-LOOT-3, R-LOOT-4, R-LOOT-5, R-LOOT-6, R-LOOT-7: a Rockbole drops what its tables add up to',
  () => {
    const content = real();
    const rockbole = content.characters.get(ROCKBOLE);
    const kills = 100_000;
    const random = new Random(671);
    const gold = new Set();
    const dropped = new Map();
    for (let kill = 0; kill < kills; kill++) {
      const [money, ...piles] = rollLoot(content, rockbole, 3, RATES, random);
      gold.add(money.count);
      for (const { tid } of piles) dropped.set(tid, (dropped.get(tid) ?? 0) + 1);
    }
    // Four standard deviations, for counts no more spread out than Poisson's.
    const expect = (tids, perKill) => {
      const times = tids.reduce((sum, tid) => sum + (dropped.get(tid) ?? 0), 0);
      assertNear(times, kills * perKill, 4 * Math.sqrt(kills * perKill), `the drops of ${tids[0]}`);
    };
    const ofGroup = (id) => [...dropped.keys()].filter((tid) => content.items.get(tid).lootGroup === id);

    assert.equal(gold, new Set([30, 31, 32, 33, 34, 35]));
    expect([190], 0.7125);
    expect([193], 0.2375);
    assert.equal([ofGroup(16).length, ofGroup(1).length, ofGroup(15).length, ofGroup(4).length], [2, 26, 17, 0]);
    for (const tid of ofGroup(1)) expect([tid], 0.25 / 26);
    expect([8], 0.0012);
    expect(ofGroup(15), 0.004);
    expect([5_026], 0.0003);
    expect([...dropped.keys()], 2.0785 + 0.0003);

    // When every roll succeeds: the gold, 13 groups and the monster's own item.
    const luckiest = Object.assign(new Random(0), { fraction: () => 0 });
    assert.is(rollLoot(content, rockbole, 3, RATES, luckiest).length, 15);
  },
);

withTables(
  'R-SKILL-9, R-SKILL-12: Dual Slash on a Boar, and Water Spout on a Lizardman, at both ends of their rolls',
  () => {
    for (const [skillTid, tid, level, target, expected] of [
      [
        1,
        96,
        4,
        11,
        [
          [33, 0],
          [38, 0],
        ],
      ],
      [
        20,
        6,
        16,
        296,
        [
          [68, 9],
          [100, 9],
        ],
      ],
    ] as any) {
      const ends = [0, 1 - 1e-9].map((dice) => {
        const arena = arenaWith(target);
        const ann = arena.join(at(0), { tid, level, mp: 30, skills: knowing(skillTid) });
        arena.loadDice(dice);
        cast(ann, skillTid, arena.monsters[0]);
        arena.until(() => skillHits(ann).length);
        const [physical, , water] = skillHits(ann)[0].parts;
        return [physical, water];
      });
      assert.equal(ends, expected);
    }
  },
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, assertWithin, at, BRUTE, DUMMY, PREY, range } from '../support/arena.ts';

const VILLAGE = at(-475_955, -66_219, 4_608.5);

test('R-DEATH-1: the killer is whoever struck last, and a monster dies once under two hits in one tick', () => {
  const arena = new Arena({ dice: 0, monsters: [{ maxHp: 50, exp: 5, minGold: 1, maxGold: 1 }] });
  const [worm] = arena.monsters;
  const [ann, bob, cat] = range(3).map(() => arena.join());
  for (const _ of range(3)) ann.strikeOnce(worm);
  bob.attack(worm);
  cat.slay(worm);
  arena.wait(2_000);
  const hits = ann.heard('struck', worm);
  assert.equal([hits.length, ann.heard('died', worm).length, arena.piles.length], [4, 1, 1]);
  assert.equal(
    [ann, bob, cat].filter(({ state }) => state.exp > 0).map(({ id }) => id),
    [hits[3].by],
  );
  assert.is.not(hits[3].by, ann.id);
});

test('R-DEATH-1: a corpse lies still for 20 s, and a latecomer sees it dead', () => {
  const arena = new Arena({ dice: 0, sword: { range: 4_000 }, monsters: [{ maxHp: 20, home: at(3_000) }] });
  const [worm] = arena.monsters;
  const ann = arena.join();
  const death = ann.slay(worm);
  const { position } = worm;
  assert.ok(position.x < 3_000);
  arena.stepToJustBefore(death + 19_950);
  const bob = arena.join();
  const [seen] = bob.heard('appeared', worm);
  assert.equal([seen.hp, seen.position, ann.sees(worm), ann.hitsBy(worm)], [0, position, true, []]);
  arena.step();
  assert.equal([ann.sees(worm), bob.sees(worm), arena.join().sees(worm)], [false, false, false]);
});

for (const [respawnSeconds, delayMs] of [
  [0, 5_000],
  [4, 5_000],
  [6, 6_000],
  [300, 300_000],
]) {
  test(`R-DEATH-2: with a spawn time of ${respawnSeconds} a monster is back home ${delayMs} ms after its corpse went`, () => {
    const arena = new Arena({ dice: 0, monsters: [{ maxHp: 20, home: at(1_000), respawnSeconds }] });
    const [worm] = arena.monsters;
    const ann = arena.join();
    ann.strikeOnce(worm);
    ann.runTo(at(0));
    arena.wait(3_000);
    const death = ann.slay(worm);
    assert.ok(worm.position.x < 500);
    arena.wait(20_000 + delayMs + 5_000);
    const { time, hp, position } = ann.heard('appeared', worm)[1];
    assert.equal([time - death - 20_000, hp, position], [delayMs, 20, at(1_000)]);
    assert.equal(worm.position, at(1_000));
  });
}

/** Ann lies dead beside her killer, a dummy and a pile of her own. Bob looks on. */
function afterDeath(options = {}) {
  const monsters = [BRUTE, DUMMY, { ...PREY, minGold: 5, maxGold: 5 }];
  const arena = new Arena({ dice: 0, monsters, ...options });
  const ann = arena.join(at(0), { exp: 3, gold: 70, mp: 1 });
  const bob = arena.join();
  ann.slay(arena.monsters[2]);
  const alive = ann.state;
  ann.fallTo(arena.monsters[0]);
  return { arena, ann, bob, alive, brute: arena.monsters[0] };
}

const VILLAGE_AT_HAND = { settings: { 'villages.human': [100, 0, 0] } };

test('R-DEATH-3: a player and its viewers are told of its death, and it loses nothing', () => {
  const { arena, ann, bob, alive } = afterDeath();
  arena.wait(5_000);
  assert.equal([ann.heard('died', ann).length, bob.heard('died', ann).length], [1, 1]);
  assert.equal([ann.state, arena.piles.length], [{ ...alive, hp: 0 }, 1]);
});

test('R-DEATH-3, R-MOVE-4, R-PICK-2, R-FIGHT-2: the dead do not move, fight, pick up or regenerate', () => {
  const { arena, ann, bob } = afterDeath();
  const { state } = ann;
  bob.timeline.length = 0;
  arena.wait(2_000);
  ann.runTo(at(-500), { claim: at(-100) });
  ann.attack(arena.monsters[1]);
  assert.not(ann.tryToTake(arena.piles[0]));
  arena.wait(60_000);
  assert.equal([ann.state, bob.heard('struck'), bob.heard('moved', ann)], [state, [], []]);
});

test('R-DEATH-3: a player killed on the run falls where it is', () => {
  const arena = new Arena({ dice: 0, monsters: [{ ...BRUTE, range: 2_000 }] });
  const ann = arena.join();
  ann.strikeOnce(arena.monsters[0]);
  ann.runTo(at(-5_000));
  arena.until(() => ann.hp === 0);
  const { position } = ann;
  arena.wait(2_000);
  assert.equal(ann.position, position);
});

test('R-DEATH-3: monsters forget a player who died, even one who is back at once', () => {
  const { arena, ann, brute } = afterDeath(VILLAGE_AT_HAND);
  ann.resurrect();
  arena.wait(25_000);
  assert.equal([ann.hp, ann.hitsBy(brute).length], [120, 1]);
});

test('R-DEATH-4: resurrection fills HP and MP and moves the player to its village', () => {
  const { arena, ann, bob } = afterDeath();
  const villager = arena.join(VILLAGE);
  ann.resurrect();
  arena.step();
  assert.equal([ann.hp, ann.state.mp, ann.position], [120, 32, VILLAGE]);
  assert.equal([ann.heard('resurrected', ann).length, ann.heard('placed', ann)[0].at], [1, VILLAGE]);
  assert.equal([bob.sees(ann), villager.heard('appeared', ann)[0].hp], [false, 120]);
});

test('R-DEATH-4: an orc is resurrected among orcs', () => {
  const { arena, ann } = afterDeath({ knight: { race: 2 } });
  ann.resurrect();
  arena.step();
  assert.equal(ann.position, at(136_249, 512_721, 11_765.5));
});

test('R-DEATH-4: the living cannot resurrect', () => {
  const arena = new Arena();
  const ann = arena.join(at(0), { hp: 1 });
  ann.resurrect();
  arena.step();
  assert.equal([ann.hp, ann.position, ann.heard('resurrected')], [1, at(0), []]);
});

test('R-DEATH-5: for 10 s after resurrection not even a provoked monster strikes', () => {
  const { arena, ann, brute } = afterDeath(VILLAGE_AT_HAND);
  ann.resurrect();
  arena.step();
  const risen = arena.now;
  assertWithin(ann.fallTo(brute) - risen, 10_000, 10_050);
  assert.is(ann.hitsBy(brute).length, 2);
});

test('R-DEATH-6: a player who left dead comes back alive and full, in its village', () => {
  const { arena, ann } = afterDeath();
  const { position, ...saved } = ann.state;
  ann.leave();
  arena.step();
  const back = arena.join(position, { ...saved, id: ann.id });
  assert.equal(back.state, { ...saved, hp: 120, mp: 32, position: VILLAGE });
});

test('R-DEATH-5, R-DEATH-6: such a player has its 10 s of safety from entering the game, and the living have none', () => {
  const [risen, living] = [0, 120].map((hp) => {
    const arena = new Arena({ dice: 0, monsters: [BRUTE], ...VILLAGE_AT_HAND });
    const ann = arena.admit(at(0), { hp });
    arena.wait(15_000);
    ann.send({ kind: 'enter' });
    arena.step();
    const entered = arena.now;
    return ann.fallTo(arena.monsters[0]) - entered;
  });
  assertWithin(risen, 10_000, 10_050);
  assertWithin(living, 0, 600);
});

test.run();

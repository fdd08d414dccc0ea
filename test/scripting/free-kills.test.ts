import { defineBehaviour, defineMonster, defineSystem } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { duel, GRUB, LEECH, STURDY } from '../support/scripted.ts';

const prize = defineMonster({ name: 'Prize', like: GRUB, stats: { minGold: 9, maxGold: 9 }, loot: [{ item: 714 }] });

/** How many piles the Prize drops, which a behaviour or a system has placed. */
function pilesFrom(define, place) {
  let isPlaced = false;
  const run = (context) => {
    if (!isPlaced) place(context);
    isPlaced = true;
  };
  const arena = createArena({ scripts: [prize, define(run)] });
  const ann = arena.addPlayer(STURDY);
  arena.addMonster(LEECH);
  arena.step();
  ann.hit(
    arena.monsters.find(({ name }) => name === 'Prize'),
    1_000,
  );
  arena.step();
  return arena.events('dropped').length;
}

test("what a behaviour places drops nothing unless it says so, and a system's spawns drop unless it says not", () => {
  const behaviour = (run) => defineBehaviour({ name: 'a', monsters: [LEECH], run });
  const system = (run) => defineSystem({ name: 'a', run });
  const summon =
    (options) =>
    ({ act, monsters }) =>
      act.summon(monsters[0], prize, 1, options);
  const spawn =
    (options) =>
    ({ act }) =>
      act.spawn(prize, { x: 0, z: 0 }, options);
  const cases = [
    [behaviour, summon(), false],
    [behaviour, summon({ rewards: true }), true],
    [behaviour, spawn(), false],
    [behaviour, spawn({ rewards: true }), true],
    [system, spawn(), true],
    [system, spawn({ rewards: false }), false],
  ];
  assert.equal(
    cases.map(([define, place]) => pilesFrom(define, place) > 0),
    cases.map(([, , pays]) => pays),
  );
});

/** Whether ten hits of 20, two seconds apart and from 1,500 away, kill a grub with that behaviour. */
function diesToArcher(definition) {
  const { arena, grub, ann } = duel(definition);
  ann.teleport({ x: 1_500, z: 0 });
  for (let hits = 0; hits < 10; hits++) {
    arena.step(2_000);
    ann.hit(grub, 20);
  }
  return !grub.isAlive;
}

test('a monster that a script has rooted for good evades an archer, unless the script fights for it', () => {
  const rooted = (more, boost = {}) => ({
    run(context) {
      for (const me of context.monsters)
        if (!context.look.isFighting(me)) context.act.boost(me, { speed: 0, ...boost });
      more?.(context);
    },
  });
  const shoots = ({ events, act }) => events.hit.forEach(([me, attacker]) => act.strike(me, attacker));
  const summons = ({ events, act }) => events.engaged.forEach((me) => act.summon(me, LEECH));
  assert.equal(
    [
      rooted(),
      rooted(shoots),
      rooted(summons),
      rooted(undefined, { forMs: 60_000 }),
      { ...rooted(), takesOver: true },
    ].map(diesToArcher),
    [false, true, true, true, true],
  );
});

test('a monster that is told to forget everyone is unhurt again', () => {
  const { arena, grub, ann } = duel({ run: ({ events, act }) => events.hit.forEach(([me]) => act.forget(me)) });
  ann.hit(grub, 60);
  arena.step(1_000);
  assert.equal([grub.hp, arena.events('evaded').length], [100, 1]);
});

test.run();

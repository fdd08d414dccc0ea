import { defineComponent, defineSystem, Player } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { gapsOf } from '../support/arena.ts';
import { GRUB, puppetDuel, textsOf, timesOf } from '../support/scripted.ts';

/** Announces its word, unless `fails` says to throw. */
const crier = (word, fails = () => false) =>
  defineSystem({
    name: 'crier',
    run({ act, clock }) {
      if (fails(clock.now)) throw new Error(`${word} failed`);
      act.announce(word);
    },
  });
const always = () => true;

function arenaWith(...scripts) {
  const arena = createArena({ scripts, tolerateFaults: true });
  return {
    arena,
    faults: (pattern) => arena.events('fault').filter(({ text }) => pattern.test(text)),
    heardIn(ms) {
      const before = arena.events('announced').length;
      arena.step(ms);
      return [...new Set(textsOf(arena.events('announced').slice(before)))];
    },
  };
}

test('a script that was switched off is tried again, after pauses that double up to ten minutes', () => {
  const { arena, faults } = arenaWith(crier('only', always));
  arena.step(2_000_000);
  const pauses = gapsOf(timesOf(faults(/switched off/))).map((ms) => Math.floor(ms / 1_000));
  assert.equal(pauses, [10, 20, 40, 80, 160, 320, 600, 600]);
});

test('one whose trouble has passed runs again, and its next pause is short again', () => {
  const { arena, heardIn } = arenaWith(crier('only', (now) => now % 1_000_000 < 15_000));
  for (const start of [0, 1_000_000]) {
    arena.step(start + 30_000 - arena.now);
    assert.equal([arena.events('announced').some(({ ms }) => ms >= start), heardIn(1_000)], [false, ['only']]);
  }
});

test('a behaviour that runs again takes its monsters over again', () => {
  const { arena, grub, ann, inRun } = puppetDuel({ takesOver: true }, { tolerateFaults: true });
  ann.hit(grub, 1);
  for (let throws = 0; throws < 5; throws++) inRun(() => JSON.parse('{'));
  arena.until(() => grub.target === ann, 1_000);
  arena.step(10_000);
  inRun(({ act, me }) => act.stop(me));
  arena.step(2_000);
  assert.equal([grub.isFighting, grub.target], [true, undefined]);
});

test('new versions that keep throwing fall back to the last good one, until one is mended', () => {
  const { arena, heardIn, faults } = arenaWith(crier('good'));
  arena.step();
  // Replaced before it has thrown often enough to be rejected.
  arena.reload([crier('bad', always)]);
  arena.step();
  for (const word of ['worse', 'worst']) {
    arena.reload([crier(word, always)]);
    assert.equal(heardIn(30_000), ['good']);
  }
  arena.reload([crier('mended')]);
  assert.equal([heardIn(100), faults(/falls back/).length, faults(/switched off/)], [['mended'], 2, []]);
});

test('if the last good version fails as well, it is the newest that is tried again', () => {
  const isDown = (now) => now >= 1_000 && now < 5_000;
  const { arena, heardIn } = arenaWith(crier('old', isDown));
  arena.step();
  arena.reload([crier('new', isDown)]);
  arena.step(2_000);
  assert.equal(heardIn(15_000), ['new']);
});

test('a version that has run for an hour is paused, and not traded for an old one', () => {
  const { arena, heardIn } = arenaWith(crier('old'));
  arena.step();
  arena.reload([crier('new', (now) => now > 3_601_000 && now < 3_602_000)]);
  arena.step(3_600_000);
  assert.equal(heardIn(15_000), ['new']);
});

test('the last good version gets its components back, though the bad one changed their fields', () => {
  const marker = (fields, isBroken) => {
    const Mark = defineComponent({ name: 'mark', fields });
    return defineSystem({
      name: 'marker',
      run({ world, act }) {
        for (const player of world.query(Player)) {
          world.add(player, Mark);
          if (isBroken) throw new Error('broken');
          act.announce(JSON.stringify(world.get(player, Mark)));
        }
      },
    });
  };
  const { arena, heardIn } = arenaWith(marker({ old: 1 }));
  arena.addPlayer();
  arena.addMonster(GRUB);
  arena.reload([marker({ changed: 2 }, true)]);
  assert.equal(heardIn(1_000), ['{"old":1}']);
});

test.run();

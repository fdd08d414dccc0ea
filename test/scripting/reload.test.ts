import { defineBehaviour, defineComponent, defineSystem, Player } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { gapsOf } from '../support/arena.ts';
import { GRUB, STURDY, textsOf, timesOf } from '../support/scripted.ts';

/** Says its name, count and phase on a timer, in a fight. */
const counter = (name, { state = {}, everyMs = 1_000, ...changes } = {}) =>
  defineBehaviour({
    name,
    monsters: [GRUB],
    state: { count: 0, ...state },
    timers: ['beat'],
    phases: [{ fromHealth: 1 }, { fromHealth: 0.5 }],
    run({ fighting, timers, state: own, phases, act }) {
      for (const me of fighting) timers.beat.every(me, everyMs);
      for (const me of timers.beat.fired) act.say(me, `${name} ${++own.of(me).count} ${phases.of(me).fromHealth}`);
    },
    ...changes,
  });

function midFight(...scripts) {
  const arena = createArena({ scripts, tolerateFaults: true });
  const grub = arena.addMonster(GRUB);
  const ann = arena.addPlayer(STURDY);
  ann.hit(grub, 60);
  arena.step(2_500);
  const saidIn = (ms) => {
    const before = arena.events('said').length;
    arena.step(ms);
    return textsOf(arena.events('said').slice(before));
  };
  return { arena, grub, ann, saidIn };
}

test('state, timers and the phase survive a reload, and a changed period counts at once', () => {
  const { arena, saidIn } = midFight(counter('a'));
  arena.reload([counter('a', { everyMs: 700 })]);
  assert.equal(saidIn(1_000), ['a 3 0.5', 'a 4 0.5']);
  assert.equal([gapsOf(timesOf(arena.events('said'))), arena.events('enteredPhase').length], [[1_000, 700, 700], 2]);
});

test('a new field in its state keeps the others, and its timers', () => {
  const b = counter('b');
  const { arena, saidIn } = midFight(counter('a'), b);
  arena.reload([counter('a', { state: { extra: true } }), b]);
  assert.equal(saidIn(1_100), ['a 3 0.5', 'b 3 0.5']);
});

test('a behaviour can be added to a fight and taken out of it, and retaliation gets its monster back', () => {
  const { arena, grub, ann, saidIn } = midFight(counter('a', { takesOver: true }));
  assert.is(grub.target, undefined);
  arena.reload([counter('b')]);
  assert.equal([saidIn(1_100), grub.target === ann], [['b 1 0.5'], true]);
  arena.reload([counter('b', { monsters: [] })]);
  assert.equal(saidIn(2_000), []);
});

test('a version that keeps throwing falls back to the last good one, which keeps its state and its monsters', () => {
  const { arena, grub, ann, saidIn } = midFight(counter('a', { takesOver: true }), counter('b'));
  const run = () => {
    throw Object.create(null);
  };
  arena.reload([counter('a', { takesOver: true, run }), counter('b')]);
  assert.equal([saidIn(1_000), grub.target === ann], [['a 3 0.5', 'b 3 0.5'], false]);
  const faults = textsOf(arena.events('fault'));
  assert.equal([faults.length, /^a falls back to its last good version: .*threw 5 times/.test(faults[5])], [6, true]);
  arena.reload([counter('a')]);
  assert.equal(saidIn(1_000), ['a 4 0.5']);
});

test('a behaviour that is switched off or deleted leaves no boost or hold behind', () => {
  const holding = () =>
    counter('a', {
      run({ events, act, clock }) {
        if (clock.now > 3_000) throw new Error('broken');
        for (const me of events.engaged) {
          act.boost(me, { speed: 0 });
          act.stop(me, { forMs: 600_000 });
        }
      },
    });
  for (const next of [undefined, [], [counter('a', { monsters: [] })]]) {
    const { arena, grub, ann } = midFight(holding());
    ann.teleport({ x: 1_000, z: 0 });
    if (next) arena.reload(next);
    arena.until(() => grub.distanceTo(ann) < 300, 5_000);
  }
});

test('inserting a phase in mid-fight repeats none', () => {
  const { arena, saidIn } = midFight(counter('a'));
  arena.reload([counter('a', { phases: [1, 0.8, 0.5].map((fromHealth) => ({ fromHealth })) })]);
  assert.equal([saidIn(1_000), arena.events('enteredPhase').length], [['a 3 0.5'], 2]);
});

test('a throw now and then does not switch a script off', () => {
  const run = ({ clock }) => {
    if (clock.now % 15_000 === 0) throw new Error('rare');
  };
  const arena = createArena({ tolerateFaults: true, scripts: [defineSystem({ name: 'flaky', run })] });
  arena.step(150_000);
  assert.equal(
    textsOf(arena.events('fault')).map((text) => text.endsWith('Error: rare')),
    Array(10).fill(true),
  );
});

test("a system's state and components survive a reload, and an edited first value shows where none was written", () => {
  const tally = (first, fields = {}) => {
    const Score = defineComponent({ name: 'score', fields: { points: 0, ...fields } });
    return defineSystem({
      name: 'tally',
      state: { ticks: 0, first },
      run({ state, world, act }) {
        for (const player of world.query(Player)) {
          if (!world.has(player, Score)) world.add(player, Score);
          act.announce(`${++state.ticks} ${state.first} ${++world.get(player, Score).points}`);
        }
      },
    });
  };
  const arena = createArena({ scripts: [tally('old')] });
  arena.addPlayer();
  for (const next of [tally('old'), tally('new'), tally('new', { extra: 0 })]) {
    arena.reload([next]);
    arena.step();
  }
  assert.equal(textsOf(arena.events('announced')), ['1 old 1', '2 new 2', '3 new 3']);
});

test.run();

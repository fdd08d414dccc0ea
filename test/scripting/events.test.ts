import { attach, defineBehaviour, Stats } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { gapsOf } from '../support/arena.ts';
import { duel, GRUB, LEECH, puppetDuel, STURDY, textsOf, timesOf } from '../support/scripted.ts';

const FAR = { x: 50_000, z: 0 };
const PHASES = [1, 0.6, 0.3, 0.1].map((fromHealth) => ({ fromHealth }));

function eventLog() {
  const log = [];
  const run = ({ events }) => {
    for (const [kind, list] of Object.entries<any>(events)) for (const _ of list) log.push(kind);
  };
  return { log, run };
}

test('a behaviour runs once a tick for all of its awake monsters, and not at all while they sleep', () => {
  const counts = [];
  const arena = createArena({
    scripts: [
      defineBehaviour({ name: 'count', monsters: [GRUB], run: ({ monsters }) => void counts.push(monsters.length) }),
    ],
  });
  arena.addGroup(GRUB, 3);
  arena.addMonster(LEECH);
  arena.addMonster(GRUB, { at: FAR });
  arena.step(1_000);
  assert.equal(counts, []);
  const ann = arena.addPlayer();
  arena.step(150);
  assert.equal(counts, [3, 3, 3]);
  ann.leave();
  arena.step(10_000);
  assert.equal(counts, [3, 3, 3, 3]);
});

test('one life brings spawned, engaged, hit, evaded and died, and the next begins with spawned', () => {
  const { log, run } = eventLog();
  const { arena, grub, ann } = duel({ run }, {}, { respawnSeconds: 5 });
  for (const [damage, waitMs] of [
    [1, 31_000],
    [1, 100],
    [500, 26_000],
  ]) {
    arena.step();
    ann.hit(grub, damage);
    arena.step(waitMs);
  }
  assert.equal(
    log.filter((kind) => kind !== 'struck'),
    ['spawned', 'engaged', 'hit', 'evaded', 'engaged', 'hit', 'died', 'spawned'],
  );
});

test('the dead keep the handles that they had in life, and can still be looked at', () => {
  const heard = [];
  const { arena, grub, ann } = duel({
    state: { hits: 0 },
    run({ events, look, state, act }) {
      for (const [monster, attacker, damage] of events.hit) {
        state.of(monster).hits += damage;
        heard.push([monster, attacker]);
        if (look.name(attacker) === 'Bob') act.strike(monster, attacker, { damage: 1e6 });
      }
      for (const [monster, player] of events.killedPlayer)
        heard.push([monster, player], [look.name(player), look.isAlive(player)]);
      for (const [monster, killer] of events.died)
        heard.push([monster, killer], [state.of(monster).hits, look.health(monster)]);
    },
  });
  arena.addPlayer({ name: 'Bob' }).hit(grub, 3);
  arena.step(500);
  ann.hit(grub, 4);
  arena.step(500);
  ann.hit(grub, 500);
  arena.step(500);
  const [byBob, killed, victim, byAnn, died, corpse] = heard;
  assert.equal([killed, victim, died, corpse], [byBob, ['Bob', false], byAnn, [4, 0]]);
});

test('phases begin once each and in order, however large the hit, and start over after an evade', () => {
  const { arena, grub, ann, inRun } = puppetDuel({ phases: PHASES });
  const entered = () => arena.events('enteredPhase').map(({ amount }) => amount);
  assert.is(
    inRun(({ phases, me }) => phases.of(me)),
    PHASES[0],
  );
  ann.hit(grub, 70);
  arena.step(100);
  assert.equal([entered(), inRun(({ phases, me }) => phases.of(me))], [[0, 1, 2], PHASES[2]]);
  inRun(({ act, me }) => act.heal(me, 100));
  ann.hit(grub, 80);
  arena.step(100);
  assert.equal(entered(), [0, 1, 2]);

  arena.until(() => !grub.isFighting);
  inRun(({ act, me }) => act.heal(me, 100));
  ann.hit(grub, 1);
  arena.step(100);
  assert.equal(entered(), [0, 1, 2, 0]);
});

test('the engine clears state, timers, summons, boosts and wind-ups on an evade, a leash and a death', () => {
  const endings = {
    evade: ({ inRun }) => inRun(({ act, me }) => act.forget(me)),
    leash: ({ inRun }) => inRun(({ act, me }) => act.setHome(me, { x: 0, z: 10_001 })),
    death: ({ ann, grub }) => ann.hit(grub, 500),
  };
  for (const [name, end] of Object.entries(endings)) {
    const parts = puppetDuel({ state: { anger: 1 }, timers: ['later'] }, {}, { respawnSeconds: 5 });
    const { arena, grub, ann, inRun } = parts;
    ann.hit(grub, 1);
    arena.step(100);
    inRun(({ state, timers, act, me }) => {
      state.of(me).anger = 9;
      timers.later.once(me, 1e6);
      act.summon(me, LEECH, 2);
      act.boost(me, { damage: 50 });
      act.telegraph(me, { radius: 50_000, windUpMs: 3_000, damage: 5_000 });
    });
    end(parts);
    arena.step(1_000);
    assert.is(arena.events('despawned').length, 2, name);
    ann.teleport({ x: 0, z: 5_000 });
    arena.step(26_000);
    const left = inRun(({ state, timers, world, me }) => [
      state.of(me).anger,
      timers.later.isSet(me),
      world.get(me, Stats).maxDamage,
    ]);
    assert.equal(left, [1, false, 14], name);
    assert.not(
      arena.events('hit', grub).some(({ amount }) => amount > 1_000),
      name,
    );
  }
});

test('a repeating timer does not drift, a single one fires once, and jitter stays within its bounds', () => {
  const { arena } = duel({
    timers: ['steady', 'single', 'loose', 'never'],
    run({ monsters, events, timers, act }) {
      for (const me of monsters) timers.steady.every(me, 830);
      for (const me of events.spawned) {
        timers.single.once(me, 1_000);
        timers.loose.every(me, 1_000, { jitterMs: 300 });
        timers.never.once(me, 100);
        timers.never.cancel(me);
      }
      for (const [name, { fired }] of Object.entries<any>(timers)) for (const me of fired) act.say(me, name);
    },
  });
  const start = arena.now + 50;
  arena.step(83_050);
  const times = (name) => timesOf(arena.events('said').filter(({ text }) => text === name));
  assert.equal(
    [times('steady').length, times('steady').at(-1), times('single'), times('never')],
    [100, start + 83_000, [start + 1_000], []],
  );
  const gaps = gapsOf(times('loose'));
  assert.ok(
    Math.min(...gaps) >= 650 && Math.min(...gaps) < 850 && Math.max(...gaps) <= 1_350 && Math.max(...gaps) > 1_150,
  );
});

test('a timer that comes due in its sleep fires once on waking', () => {
  const { arena, ann } = duel({
    timers: ['snore'],
    run({ monsters, timers, act }) {
      for (const me of monsters) timers.snore.every(me, 1_000);
      for (const me of timers.snore.fired) act.say(me, 'z');
    },
  });
  arena.step();
  ann.teleport(FAR);
  arena.step(60_000);
  ann.teleport({ x: 0, z: 0 });
  arena.step(900);
  assert.is(arena.events('said').length, 1);
});

test('a behaviour attaches by template or spawn name, with parameters, and several can share a monster', () => {
  const greeter = (name) =>
    defineBehaviour({
      name,
      params: { word: name, times: 1 },
      run({ events, params, act }) {
        for (const me of events.spawned) act.say(me, params.of(me).word.repeat(params.of(me).times));
      },
    });
  const [a, b] = [greeter('a'), greeter('b')];
  const arena = createArena({
    scripts: [
      a,
      attach('a', { spawns: ['north.*'], params: { word: 'N' } }),
      attach(a, { monsters: [GRUB], params: { times: 2 } }),
      attach(b, { monsters: [GRUB] }),
    ],
  });
  const monsters = [
    arena.addMonster(GRUB),
    arena.addMonster(GRUB, { spawn: 'north.1' }),
    arena.addMonster(LEECH, { spawn: 'north.2' }),
    arena.addMonster(LEECH, { spawn: 'north-3' }),
  ];
  arena.addPlayer(STURDY);
  arena.step();
  assert.equal(
    monsters.map((monster) => textsOf(arena.events('said', monster))),
    [['aa', 'b'], ['N', 'b'], ['N'], []],
  );
});

test('a monster that nobody wants any more is put back home after 30 s, unless a script keeps it awake', () => {
  for (const [awakeMs, homeAtMs] of [
    [0, 30_000],
    [20_000, 50_000],
  ]) {
    const { arena, grub, ann, inRun } = puppetDuel();
    ann.teleport(FAR);
    inRun(({ act, me }) => {
      act.moveTo(me, { x: -1e6, z: 0 });
      act.keepAwake(me, awakeMs);
    });
    const left = arena.now;
    assert.is(arena.until(() => grub.position.x === 0) - left, homeAtMs);
    assert.throws(() => inRun(() => {}), /did not run/);
  }
});

test("a script's chance repeats with the seed, and is its own", () => {
  const drawer = (name) =>
    defineBehaviour({
      name,
      monsters: [GRUB],
      run: ({ monsters, random, act }) => act.say(monsters[0], `${name} ${random.fraction()}`),
    });
  const drawsOf = (seed, ...names) => {
    const arena = createArena({ seed, scripts: names.map(drawer) });
    arena.addPlayer(STURDY).attack(arena.addMonster(GRUB));
    arena.step(1_000);
    return textsOf(arena.events('said')).filter((text) => text.startsWith('a'));
  };
  assert.equal(drawsOf(1, 'a'), drawsOf(1, 'b', 'a'));
  assert.not.equal(drawsOf(1, 'a'), drawsOf(2, 'a'));
});

test.run();

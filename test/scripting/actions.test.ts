import { NOBODY } from 'aushard';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertWithin, gapsOf } from '../support/arena.ts';
import { duel, GRUB, LEECH, puppetDuel, STURDY, textsOf, timesOf } from '../support/scripted.ts';

const amountsOf = (entries) => entries.map(({ amount }) => amount);

test('looks find who is near, how far, how hurt, and who threatens most', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const bob = arena.addPlayer({ name: 'Bob', at: { x: 0, z: 700 }, ...STURDY });
  arena.addPlayer({ name: 'Far', at: { x: 20_000, z: 0 } });
  arena.addMonster(LEECH, { at: { x: -300, z: 0 } });
  const namesWithin = (radius) => inRun(({ look, me }) => look.players(me, radius).map(look.name).sort());
  assert.equal([199, 700, Number.POSITIVE_INFINITY, Number.NaN].map(namesWithin), [
    [],
    ['Ann', 'Bob'],
    ['Ann', 'Bob', 'Far'],
    [],
  ]);
  assert.equal(
    inRun(({ look, me }) => [
      look.name(look.nearestPlayer({ x: 0, z: 500 }, 600)),
      look.monsters(me, 300).map(look.name),
      look.isIdle(me),
    ]),
    ['Bob', ['Mire Leech'], true],
  );

  ann.hit(grub, 10);
  bob.hit(grub, 15);
  const seen = inRun(({ look, me, player }) => ({
    threats: look.threats(me).map((entry) => [look.name(entry.player), entry.threat]),
    numbers: [
      look.health(me),
      look.hp(me),
      look.level(player),
      look.distance(me, player),
      look.distance(me, undefined),
    ],
  }));
  assert.equal(seen, {
    threats: [
      ['Bob', 15],
      ['Ann', 10],
    ],
    numbers: [0.75, 75, 1, 200, Number.POSITIVE_INFINITY],
  });
  arena.step();
  assert.equal(
    inRun(({ look, me }) => [look.name(look.target(me)), look.isFighting(me)]),
    ['Bob', true],
  );
});

test('a move asked for in every tick is one trip, and does not put off retaliation', () => {
  const { arena, grub, ann } = duel({
    run({ monsters, look, act }) {
      for (const me of monsters) if (!look.isFighting(me)) act.moveTo(me, { x: 0, z: 3_000 }, { walk: true });
    },
  });
  arena.step(2_000);
  assert.equal([arena.events('moved', grub).length, Math.round(grub.position.z)], [1, 300]);
  ann.hit(grub, 1);
  arena.step(100);
  assert.is(grub.target, ann);
});

test('a monster that flees in a fight runs the whole way, and then turns to fight', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  ann.hit(grub, 1);
  inRun(({ act, me, player }) => act.flee(me, player, { distance: 1_000 }));
  arena.until(() => grub.target === ann);
  assertWithin(grub.position.x, -1_000, -950);
});

test('a chase keeps its distance and never strikes, until it is stopped', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) => act.chase(me, player, { distance: 300 }));
  ann.moveTo({ x: 3_000, z: 0 });
  arena.step(15_000);
  assertWithin(grub.distanceTo(ann), 200, 300);
  inRun(({ act, me }) => act.stop(me));
  ann.moveTo({ x: 5_000, z: 0 });
  arena.step(5_000);
  assert.equal([grub.distanceTo(ann) > 2_000, arena.events('hit'), grub.isFighting], [true, [], false]);
});

test('a target holds for its time, and then retaliation goes by threat again', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const bob = arena.addPlayer({ at: { x: 0, z: 210 }, ...STURDY });
  bob.hit(grub, 20);
  inRun(({ act, me, player }) => act.target(me, player, { forMs: 3_000 }));
  arena.step(2_900);
  assert.is(grub.target, ann);
  arena.step(600);
  assert.is(grub.target, bob);
  inRun(({ act, me, player }) => act.addThreat(me, player, 20));
  arena.step(500);
  assert.is(grub.target, ann);
  inRun(({ act, me, player }) => act.forget(me, player));
  arena.step(500);
  assert.is(grub.target, bob);
});

test('a behaviour that takes over gets a monster that keeps threat and evades, but does nothing unbidden', () => {
  const { arena, grub, ann } = puppetDuel({ takesOver: true });
  ann.hit(grub, 1);
  arena.step(29_000);
  assert.equal([grub.isFighting, arena.events('hit', grub), arena.events('moved')], [true, [], []]);
  arena.step(2_000);
  assert.not(grub.isFighting);
});

test('a strike goes through defence and boosts, kills as any hit does, and spares the invincible', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const bob = arena.addPlayer({ at: { x: 0, z: 500 } });
  inRun(({ act, me, player }) => {
    act.strike(me, player, { damage: 50 });
    act.boost(me, { damage: 2 });
    act.strikeArea(me, { radius: 499, damage: 50 });
    act.strikeArea(me, { at: { x: 0, z: 600 }, radius: 100, damage: 1e9 });
  });
  assert.equal(
    arena.events('hit', grub).map(({ target, amount }) => [target.name, amount]),
    [
      ['Ann', 47],
      ['Ann', 97],
      [bob.name, 2e9 - 3],
    ],
  );
  assert.equal([ann.isAlive, arena.events('died', bob).length], [true, 1]);
  bob.resurrect();
  bob.teleport({ x: 0, z: 100 });
  arena.step();
  inRun(({ act, me }) => act.strikeArea(me, { radius: 150, damage: 50 }));
  assert.is(bob.hp, bob.maxHp);
});

test('a telegraph warns, holds the monster still, and hits only those who stay', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const bob = arena.addPlayer({ at: { x: 0, z: 200 }, ...STURDY });
  bob.hit(grub, 1);
  inRun(({ act, me }) => act.telegraph(me, { radius: 600, windUpMs: 2_000, damage: 80, warning: 'Move!' }));
  bob.moveTo({ x: 0, z: 700 });
  arena.step(1_950);
  assert.equal([grub.position.z, arena.events('hit', grub)], [0, []]);
  arena.step();
  const [warning] = arena.events('telegraphed');
  assert.equal(
    arena.events('hit', grub).map(({ ms, target, amount }) => [ms - warning.ms, target === ann, amount]),
    [[2_000, true, 77]],
  );
  assert.is(warning.text, 'Move!');
  arena.until(() => grub.distanceTo(bob) < 250);
});

test('a boost changes speed, pace and damage for its time, and repeating it does not pile up', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  for (const _ of [1, 2, 3])
    inRun(({ act, me }) => act.boost(me, { speed: 2, attackSpeed: 2, damage: 10, forMs: 10_000 }));
  ann.hit(grub, 1);
  arena.step(20_000);
  assert.equal(textsOf(arena.events('statsChanged')), [
    'damage 110-140, 72 hits a minute, run speed 8400',
    'damage 11-14, 36 hits a minute, run speed 4200',
  ]);
  const swings = arena.timeline.filter(({ who, target }) => who === grub && target);
  assertWithin(gapsOf(timesOf(swings))[1], 800, 850);
  assertWithin(amountsOf(arena.events('hit', grub))[0], 107, 137);
});

test('a monster can be made to take less damage, or to block every hit', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  for (const damageTaken of [0.5, 0]) {
    inRun(({ act, me }) => act.boost(me, { damageTaken }));
    ann.hit(grub, 150);
    arena.step();
  }
  assert.equal([grub.hp, arena.events('missed', ann).length], [25, 1]);
});

test('a wind-up that an evade cut short does not hold up the next fight', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  ann.hit(grub, 1);
  inRun(({ act, me }) => {
    act.telegraph(me, { radius: 1, windUpMs: 20_000 });
    act.forget(me);
  });
  arena.step(2_000);
  ann.hit(grub, 1);
  arena.until(() => arena.timeline.some(({ who, target }) => who === grub && target), 500);
});

test('a chain of summons thousands deep goes with its first link', () => {
  const { arena, grub, ann } = duel(
    { run: ({ events, act }) => events.spawned.forEach((me) => act.summon(me, GRUB, 1, { radius: 0 })) },
    { tolerateFaults: true },
  );
  arena.until(() => arena.events('fault').length > 0);
  assert.is(arena.monsters.length, 2_000);
  ann.hit(grub, 500);
  arena.step();
  assert.is(arena.monsters.length, 0);
});

test('a flood of speech is cut off, and events cannot be written to', () => {
  const { arena, inRun } = puppetDuel({}, { tolerateFaults: true });
  inRun(({ act }) => Array.from({ length: 500 }, () => act.announce('spam')));
  inRun(({ events }) => Object.assign(events, { count: 1 }));
  assert.is(arena.events('announced').length, 200);
  assert.match(textsOf(arena.events('fault')).join('|'), /speak 200 times in a tick\|.*not extensible/);
});

test('healing stops at the maximum, for monsters and players', () => {
  const { arena, grub, ann, inRun } = puppetDuel({ takesOver: true });
  ann.hit(grub, 30);
  inRun(({ act, me, player }) => act.strike(me, player, { damage: 13 }));
  inRun(({ act, me, player }) => {
    act.heal(me, 500);
    act.heal(player, 4);
  });
  assert.equal([grub.hp, ann.maxHp - ann.hp, amountsOf(arena.events('healed'))], [100, 6, [30, 4]]);
});

test('summons join the fight as a group, can be timed, and keep their summoner in it', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  ann.hit(grub, 1);
  inRun(({ act, me }) => {
    act.summon(me, LEECH, 2);
    act.summon(me, LEECH, 1, { forMs: 1_000 });
  });
  const counts = () =>
    inRun(({ look, me }) => [
      look.summons(me).length,
      look.group(look.summons(me)[0]).length,
      look.summoner(look.summons(me)[0]) === me,
    ]);
  assert.equal(counts(), [3, 2, true]);
  arena.step(20_000);
  assert.equal(counts(), [2, 2, true]);
  const [, leech] = arena.monsters;
  assert.is(leech.target, ann);
  ann.hit(leech, 1);
  arena.step(20_000);
  assert.ok(grub.isFighting);
});

test('added loot drops with the rest; a corpse can still speak, add loot and summon, until it goes', () => {
  const { arena, grub, ann } = duel({
    run({ events, act }) {
      for (const me of events.spawned) act.addLoot(me, 714, 6);
      for (const [me] of events.died) {
        act.shout(me, 'Avenge me!');
        act.addLoot(me, 268, 5_000);
        act.summon(me, LEECH);
      }
    },
  });
  arena.step();
  ann.hit(grub, 500);
  arena.step(100);
  const drops = arena.events('dropped').map(({ amount, text }) => `${amount} ${text}`);
  assert.equal(
    [drops.slice(-3), textsOf(arena.events('shouted')), arena.monsters.length],
    [['4 Bristly Pelt', '2 Bristly Pelt', '5000 Gold'], ['Avenge me!'], 1],
  );
  assert.is(arena.monsters[0].isFighting, true);
  arena.step(20_000);
  assert.is(arena.monsters.length, 0);
});

test('a despawned monster leaves no corpse or loot, and comes back to its first home', () => {
  const { arena, grub, inRun } = puppetDuel({}, {}, { respawnSeconds: 8 });
  inRun(({ act, me }) => {
    act.setHome(me, { x: 500, z: 500 });
    act.despawn(me);
    act.say(me, 'never said');
  });
  const gone = arena.now;
  assert.is(arena.until(() => grub.isAlive) - gone, 8_000);
  assert.equal(
    [grub.position, arena.timeline.map(({ kind }) => kind)],
    [{ x: 0, y: 0, z: 0 }, ['spawned', 'despawned', 'spawned']],
  );
});

test('a dead handle or a bad number is refused by name and line, and the other actions go ahead', () => {
  const { NaN: nan, POSITIVE_INFINITY: infinity } = Number;
  const cases: [RegExp, (context) => void][] = [
    [/act.moveTo was refused: the place is { x: NaN, z: 0 }/, ({ act, me }) => act.moveTo(me, { x: nan, z: 0 })],
    [/act.moveTo .* on the map/, ({ act, me }) => act.moveTo(me, { x: 3e6, z: 0 })],
    [/act.setHome .* on the map/, ({ act, me }) => act.setHome(me, { x: '1', z: 0 })],
    [/act.heal was refused: hp is Infinity, but must be a finite number/, ({ act, me }) => act.heal(me, infinity)],
    [/damage is -5/, ({ act, me, player }) => act.strike(me, player, { damage: -5 })],
    [/windUpMs is undefined/, ({ act, me }) => act.telegraph(me, { radius: 5 })],
    [/speed is NaN/, ({ act, me }) => act.boost(me, { speed: nan })],
    [/count is 1.5, but must be whole/, ({ act, me }) => act.summon(me, LEECH, 1.5)],
    [/there is no monster 'Nessie'/, ({ act, me }) => act.summon(me, 'Nessie')],
    [/there is no item 5/, ({ act, me }) => act.addLoot(me, 5)],
    [/the enemy is a dead handle/, ({ act, me, gone }) => act.target(me, gone)],
    [/the place is a dead handle/, ({ act, me, gone }) => act.flee(me, gone)],
    [/the enemy is undefined, which is no handle/, ({ act, me }) => act.forget(me, undefined)],
    [/the enemy is NOBODY/, ({ act, me }) => act.strike(me, NOBODY)],
    [/the target is an ally: both are in the faction monsters/, ({ act, me }) => act.strike(me, me)],
    [/a player stands where the monster belongs/, ({ act, player }) => act.say(player, 'hi')],
    [/timers.tock was refused: ms is NaN/, ({ timers, me }) => timers.tock.every(me, nan)],
    [/state.of was refused/, ({ state, gone }) => state.of(gone)],
  ];
  for (const [expected, misuse] of cases) {
    const { arena, inRun } = puppetDuel({ timers: ['tock'] }, { tolerateFaults: true });
    const bob = arena.addPlayer({ at: { x: 1, z: 1 } });
    const gone = inRun(({ player }) => player);
    bob.leave();
    arena.addPlayer({ at: { x: 2, z: 2 } });
    inRun((context) => {
      misuse({ ...context, gone });
      context.act.say(context.me, 'still here');
    });
    const [fault] = textsOf(arena.events('fault'));
    assert.match(fault, expected);
    assert.match(fault, /^tested: .*actions\.test\.ts:\d+:\d+: /);
    assert.equal([textsOf(arena.events('said')), arena.monsters.length], [['still here'], 1]);
  }
});

test('summons stop at the limit, and a run that throws has none of its actions carried out', () => {
  const { arena, inRun } = puppetDuel({}, { tolerateFaults: true });
  inRun(({ act, me }) => {
    act.summon(me, GRUB);
    throw new Error('oops');
  });
  inRun(({ act, me }) => act.summon(me, LEECH, 2_000));
  assert.is(arena.monsters.length, 1);
  assert.match(textsOf(arena.events('fault')).join('|'), /Error: oops\|.*limits\.summons/);
});

test.run();

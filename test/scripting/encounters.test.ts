import { attach, defineMonster, defineStatus, defineSystem } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import escort from '../../content/behaviours/escort.ts';
import guard from '../../content/behaviours/guard.ts';
import { assertNear } from '../support/arena.ts';
import { duel, GRUB, LEECH, puppetDuel, STURDY, textsOf, timesOf } from '../support/scripted.ts';

const [HEAVY_CUT, BATTLE_TEMPO, EMBER_DART] = [1, 4, 12];
const Stun = defineStatus({ name: 'Stun', stun: true, forMs: 1_000 });
const at = (x, z = 0) => ({ x, z });
const victimsIn = (arena) => arena.events('hit').map(({ target }) => target.name);

const SPOTS = { Near: at(200), Far: at(900), Beside: at(500, 400), Behind: at(-500), Beyond: at(1_100) };

test('each shape strikes those who stand in it, and nobody else', () => {
  const cases = [
    [{ radius: 1_000 }, 'Behind Beside Far Near'],
    [{ shape: 'ring', innerRadius: 550, radius: 1_000 }, 'Beside Far'],
    [{ shape: 'cone', radius: 1_000, degrees: 60, toward: at(1) }, 'Far Near'],
    [{ shape: 'cone', radius: 1_000, degrees: 90, toward: at(1) }, 'Beside Far Near'],
    [{ shape: 'cone', radius: 1_000, degrees: 90, toward: at(1), turn: 180 }, 'Behind'],
    [{ shape: 'line', length: 1_200, width: 200, toward: at(1) }, 'Beyond Far Near'],
    [{ shape: 'line', length: 500, width: 10, at: at(500, -100), toward: at(500, 0) }, 'Beside'],
  ];
  for (const [area, expected] of cases) {
    for (const verb of ['strikeArea', 'telegraph']) {
      const { arena, ann, inRun } = puppetDuel();
      for (const [name, spot] of Object.entries(SPOTS)) arena.addPlayer({ name, at: spot });
      ann.leave();
      inRun(({ act, me }) => act[verb](me, { ...area, damage: 10, ...(verb === 'telegraph' && { windUpMs: 100 }) }));
      arena.step(200);
      assert.is(victimsIn(arena).sort().join(' '), expected, JSON.stringify(area));
    }
  }
});

test('a cone points where the monster faces: at its target, or where it was turned', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const bob = arena.addPlayer({ name: 'Bob', at: at(0, -300), ...STURDY });
  const facing = () =>
    inRun(({ look, me, player }) =>
      [Math.round(look.ahead(me, 100).x), Math.round(look.ahead(me, 100).z), look.isBehind(player, me)].join(),
    );
  inRun(({ act, me }) => act.face(me, at(-50)));
  assert.is(facing(), '-100,0,true');
  ann.hit(grub, 1);
  arena.step(200);
  assert.is(facing(), '100,0,false');
  inRun(({ act, me }) => act.face(me, at(0, -1), { forMs: 1_000 }));
  inRun(({ act, me }) => act.strikeArea(me, { shape: 'cone', radius: 500, degrees: 40, trueDamage: 77 }));
  assert.is(bob.hp, bob.maxHp - 77);
});

test('a pool lands once a period until it is gone, and goes early with its monster', () => {
  const { arena, inRun } = puppetDuel();
  const pool = { radius: 300, windUpMs: 500, lingerMs: 2_000, everyMs: 1_000, damage: 10, silent: true };
  inRun(({ act, me }) => act.telegraph(me, pool));
  const start = arena.now;
  arena.step(5_000);
  assert.equal(
    timesOf(arena.events('hit')).map((ms) => ms - start),
    [500, 1_500, 2_500],
  );
  assert.equal(textsOf(arena.events('telegraphed')), [undefined]);
  inRun(({ act, me }) => act.telegraph(me, pool));
  arena.step(600);
  inRun(({ act, me }) => act.kill(me));
  arena.step(5_000);
  assert.is(arena.events('hit').length, 4);
});

test('a monster that has died can leave a pool, which goes with its corpse', () => {
  const run = ({ events, act }) =>
    events.died.forEach(([me]) => act.telegraph(me, { radius: 300, windUpMs: 900, lingerMs: 60_000, damage: 10 }));
  const { arena, grub, ann } = duel({ run }, {}, { respawnSeconds: 30 });
  ann.hit(grub, 1_000);
  arena.step(40_000);
  assert.is(arena.events('hit', grub).length, 20);
});

test('a harmless telegraph hurts nobody, and tells the behaviour who stood in it', () => {
  const landed = [];
  const { arena, ann } = duel({
    run({ events, look, act }) {
      for (const me of events.spawned)
        act.telegraph(me, { name: 'soak', radius: 300, windUpMs: 500, harmless: true, knockBack: 400 });
      for (const [, name, victims] of events.landed) landed.push([name, victims.map(look.name)]);
    },
  });
  arena.step(1_000);
  assert.equal([landed, ann.hp, Math.round(ann.position.x)], [[['soak', ['Ann']]], ann.maxHp, 600]);
});

test('a stun cancels only an interruptible wind-up, and the behaviour hears of it', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me }) => {
    act.telegraph(me, { name: 'soft', radius: 300, windUpMs: 2_000, trueDamage: 1, interruptible: true });
    act.telegraph(me, { name: 'hard', radius: 300, windUpMs: 2_000, trueDamage: 20 });
  });
  ann.afflict(grub, Stun);
  arena.step();
  assert.equal(
    inRun(({ events }) => events.interrupted.map(([, name]) => name)),
    ['soft'],
  );
  arena.step(2_000);
  assert.is(ann.hp, ann.maxHp - 20);
});

test('a monster goes on chasing during a wind-up only with roots: false', () => {
  for (const roots of [true, false]) {
    const { arena, grub, ann, inRun } = puppetDuel();
    ann.teleport(at(3_000));
    ann.hit(grub, 1);
    inRun(({ act, me }) => act.telegraph(me, { radius: 100, windUpMs: 2_000, roots }));
    arena.step(1_900);
    assert.is(grub.position.x > 0, !roots);
  }
});

test('true and percentage damage pass defence and boosts, and ordinary damage does not', () => {
  const { arena, grub, inRun } = puppetDuel();
  inRun(({ act, me, player }) => {
    act.boost(me, { damage: 2, damageTaken: 0.5 });
    for (const harm of [{ damage: 10 }, { trueDamage: 10 }, { percentDamage: 1 }])
      act.hurt(player, { ...harm, from: me });
    for (const harm of [{ damage: 22 }, { trueDamage: 10 }, { percentDamage: 25 }]) act.hurt(me, harm);
  });
  assert.equal(
    arena.events('hit').map(({ amount }) => amount),
    [17, 10, 10_000, 10, 10, 25],
  );
  assert.is(grub.isFighting, false);
});

test('players and monsters are teleported, knocked back and killed', () => {
  const { grub, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) => {
    act.teleport(me, player);
    act.teleport(player, me);
  });
  assert.equal([grub.position.x, ann.position.x], [200, 0]);
  inRun(({ act, me, player }) => act.knockBack(me, player, 500));
  assertNear(grub.position.x, 700, 0.01);
  inRun(({ act, me, player }) => act.kill(player, { by: me }));
  assert.is(
    inRun(({ events }) => events.killedPlayer.length),
    1,
  );
});

test('died tells of the killing hit and of who took part, to behaviours and to systems', () => {
  const heard = [];
  const run = ({ events, look }) => {
    for (const [, killer, { participants, ...hit }] of events.died)
      heard.push([look.name(killer), hit, participants.map(look.name)]);
  };
  const { arena, grub, ann } = duel({ run });
  arena.reload([
    attach({ definition: 'behaviour', name: 'b', run }, { monsters: [GRUB] }),
    defineSystem({ name: 's', run }),
  ]);
  const bob = arena.addPlayer({ name: 'Bob', damage: 50, ...STURDY });
  ann.hit(grub, 99);
  bob.cast(HEAVY_CUT, grub);
  arena.step(1_000);
  const expected = ['Bob', { damage: 98, cause: 'skill', skillTid: HEAVY_CUT }, ['Ann', 'Bob']];
  assert.equal(heard, [expected, expected]);
});

test('a monster casts a skill of the tables, stands still for it, and loses it to a stun', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  assert.is(
    inRun(({ look, me, player }) => look.canCast(me, EMBER_DART, player)),
    true,
  );
  inRun(({ act, me, player }) => act.cast(me, EMBER_DART, player));
  assert.equal(
    inRun(({ look, me, player }) => [look.isCasting(me), look.canCast(me, HEAVY_CUT, player)]),
    [true, false],
  );
  arena.step(1_000);
  assert.equal([ann.statuses, textsOf(arena.events('cast', grub))], [{ 'Ember Dart': 1 }, ['Ember Dart']]);

  inRun(({ act, me }) => act.cast(me, BATTLE_TEMPO));
  ann.afflict(grub, Stun);
  arena.step(1_100);
  assert.equal([grub.statuses, textsOf(arena.events('interrupted'))], [{}, ['Battle Tempo']]);
});

test('a bad encounter action is refused with its cause', () => {
  const cases: [RegExp, (context) => void][] = [
    [/a circle has no degrees/, ({ act, me }) => act.strikeArea(me, { radius: 5, degrees: 90 })],
    [/shape must be one of circle, ring, cone, line/, ({ act, me }) => act.strikeArea(me, { shape: 'box' })],
    [/innerRadius is 9/, ({ act, me }) => act.strikeArea(me, { shape: 'ring', radius: 5, innerRadius: 9 })],
    [/the area is missing/, ({ act, me }) => act.strikeArea(me)],
    [
      /harmless, and so can have no damage/,
      ({ act, me }) => act.telegraph(me, { radius: 5, windUpMs: 1, harmless: true, damage: 1 }),
    ],
    [/percentDamage is 101/, ({ act, me }) => act.hurt(me, { percentDamage: 101 })],
    [/give one of damage/, ({ act, me }) => act.hurt(me, {})],
    [/Heavy Cut needs a target/, ({ act, me }) => act.cast(me, HEAVY_CUT)],
    [/level is 4/, ({ act, me, player }) => act.cast(me, HEAVY_CUT, player, { level: 4 })],
    [/is friendly, and the target is an enemy/, ({ act, me, player }) => act.cast(me, BATTLE_TEMPO, player)],
    [/Thick Hide is never cast/, ({ act, me }) => act.cast(me, 60)],
    [/faction is ''/, ({ act, me }) => act.setFaction(me, '')],
  ];
  for (const [expected, misuse] of cases) {
    const { arena, inRun } = puppetDuel({}, { tolerateFaults: true });
    inRun(misuse);
    assert.match(textsOf(arena.events('fault')).join(), expected);
  }
});

const sentry = defineMonster({ name: 'Sentry', like: LEECH, faction: 'players', stats: { maxHp: 5_000 } });
const arenaWith = (behaviour) => createArena({ scripts: [sentry, attach(behaviour, { monsters: [sentry] })] });

test('R-FACTION-1: an ally cannot be attacked, and a change of faction ends a fight', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  ann.attack(grub);
  arena.until(() => grub.isFighting);
  inRun(({ act, me }) => act.setFaction(me, 'players'));
  arena.step(1_000);
  const before = arena.timeline.length;
  ann.attack(grub);
  ann.cast(HEAVY_CUT, grub);
  inRun(({ act, me }) => act.strikeArea(me, { radius: 900, damage: 50 }));
  arena.step(3_000);
  assert.equal(textsOf(arena.timeline.slice(before)), ['Furrow Grub is on your side.', 'The cast failed: badTarget']);
  assert.equal([grub.isFighting, grub.hp], [false, 100]);
});

test('R-FACTION-2: a guard fights a monster that comes close, which fights back, and leaves players alone', () => {
  const arena = arenaWith(guard);
  const [post, ann] = [arena.addMonster(sentry), arena.addPlayer()];
  const [near, far] = [arena.addMonster(GRUB, { at: at(1_000) }), arena.addMonster(GRUB, { at: at(4_000) })];
  arena.until(() => !near.isAlive);
  arena.step(10_000);
  assert.ok(arena.events('hit', near).some(({ target }) => target === post));
  assert.equal([far.hp, ann.hp, post.position.x, post.isFighting], [100, ann.maxHp, 0, false]);
});

test('R-FACTION-3: a monster’s kill drops loot only if players did half of the damage', () => {
  for (const [damage, drops] of [
    [5, false],
    [70, true],
  ] as const) {
    const arena = arenaWith(guard);
    const [ann, grub] = [arena.addPlayer(STURDY), arena.addMonster(GRUB)];
    ann.hit(grub, damage);
    arena.addMonster(sentry, { at: at(-200) });
    arena.until(() => !grub.isAlive);
    assert.is(arena.events('dropped').length > 0, drops);
  }
});

test('an escort follows its player beyond any leash, and fights what attacks that player', () => {
  const arena = arenaWith(escort);
  const [squire, ann] = [arena.addMonster(sentry), arena.addPlayer(STURDY)];
  for (let x = 1_000; x <= 15_000; x += 1_000) {
    ann.moveTo(at(x));
    arena.step(3_000);
  }
  assert.ok(squire.distanceTo(ann) < 400, `it is ${squire.distanceTo(ann)} away`);
  const grub = arena.addMonster(GRUB, { at: at(15_500) });
  ann.hit(grub, 1);
  arena.until(() => !grub.isAlive, 30_000);
  ann.moveTo(at(15_000, 1_500));
  arena.step(8_000);
  assert.ok(squire.distanceTo(ann) < 400);
});

test.run();

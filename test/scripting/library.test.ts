import { attach } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import attackOnSight from '../../content/behaviours/attack-on-sight.ts';
import callForHelp from '../../content/behaviours/call-for-help.ts';
import fleeWhenHurt from '../../content/behaviours/flee-when-hurt.ts';
import healer from '../../content/behaviours/healer.ts';
import keepDistance from '../../content/behaviours/keep-distance.ts';
import mireKingBehaviour, { mireKing } from '../../content/behaviours/mire-king.ts';
import nightInvasion from '../../content/behaviours/night-invasion.ts';
import patrol from '../../content/behaviours/patrol.ts';
import wander from '../../content/behaviours/wander.ts';
import wolfPack from '../../content/behaviours/wolf-pack.ts';
import { assertWithin, gapsOf } from '../support/arena.ts';
import { GRUB, LEECH, STURDY, textsOf, timesOf } from '../support/scripted.ts';

const at = (x, z = 0) => ({ x, z });

function grubWith(behaviour, playerAt = at(200)) {
  const arena = createArena({ scripts: [attach(behaviour, { monsters: [GRUB] })] });
  return { arena, grub: arena.addMonster(GRUB), ann: arena.addPlayer({ at: playerAt, ...STURDY }) };
}

test('wander: it strolls within its radius while watched, and goes home to sleep', () => {
  const { arena, grub, ann } = grubWith(wander);
  arena.step(300_000);
  const strolls = arena.events('moved');
  assert.ok(strolls.length > 20 && strolls.every((stroll) => Math.hypot(stroll.at.x, stroll.at.z) <= 400));
  ann.leave();
  arena.step(25_000);
  const count = arena.events('moved').length;
  arena.step(60_000);
  assert.equal([grub.distanceTo(grub.home), arena.events('moved').length], [0, count]);
});

test('patrol: it walks its round in order, and takes it up again after a fight', () => {
  const { arena, grub, ann } = grubWith(patrol);
  const stops = () => arena.events('moved').map((move) => `${move.at.x},${move.at.z}`);
  arena.until(() => stops().length === 5);
  assert.equal(stops(), ['800,0', '800,800', '0,800', '0,0', '800,0']);
  ann.hit(grub, 1);
  arena.until(() => arena.events('evaded').length > 0);
  arena.until(() => stops().at(-1) === '800,800', 30_000);
});

test('attack on sight: it goes for the nearest player in its radius, and gets home before it looks again', () => {
  const { arena, grub, ann } = grubWith(attackOnSight, at(1_001));
  arena.step(5_000);
  assert.not(grub.isFighting);
  arena.addPlayer({ at: at(-1_000), ...STURDY });
  ann.teleport(at(900));
  arena.until(() => grub.target === ann, 1_000);
  ann.moveTo(at(3_000));
  arena.until(() => !grub.isFighting);
  arena.until(() => grub.isFighting);
  assert.is(Math.round(grub.position.x / 100), 0);
});

test('call for help: once hurt, it brings those of its kind who are near, once', () => {
  const { arena, grub, ann } = grubWith(callForHelp);
  const others = [
    arena.addMonster(GRUB, { at: at(0, 1_400) }),
    arena.addMonster(GRUB, { at: at(0, 2_800) }),
    arena.addMonster(LEECH),
  ];
  for (const [damage, fighting] of [
    [24, [false, false, false]],
    [1, [true, false, false]],
    [1, [true, false, false]],
  ] as const) {
    ann.hit(grub, damage);
    arena.step(200);
    assert.equal(
      others.map(({ isFighting }) => isFighting),
      fighting,
    );
  }
  assert.equal(textsOf(arena.events('said')), ['To me!']);
});

test('flee when hurt: it runs once, at 30 %, and then fights to the end', () => {
  const { arena, grub, ann } = grubWith(fleeWhenHurt);
  ann.hit(grub, 70);
  arena.until(() => grub.distanceTo(ann) > 1_650, 5_000);
  arena.until(() => grub.distanceTo(ann) < 250, 5_000);
  ann.hit(grub, 1);
  arena.step(3_000);
  assert.ok(grub.distanceTo(ann) < 250);
});

test('keep distance: it backs off, shoots from afar, and follows a player who retreats', () => {
  const { arena, grub, ann } = grubWith(keepDistance);
  ann.hit(grub, 1);
  arena.step(10_000);
  assertWithin(grub.distanceTo(ann), 500, 1_200);
  assert.ok(arena.events('hit', grub).length >= 3);
  ann.moveTo(at(3_000));
  arena.step(15_000);
  assertWithin(grub.distanceTo(ann), 1_000, 1_200);
});

test('healer: it mends the most wounded neighbour, and never itself', () => {
  const { arena, grub, ann } = grubWith(healer);
  const [light, heavy] = arena.addGroup(LEECH, 2);
  for (const [monster, damage] of [
    [grub, 90],
    [light, 10],
    [heavy, 100],
  ] as const)
    ann.hit(monster, damage);
  arena.step(7_000);
  assert.equal([grub.hp, light.hp, heavy.hp], [10, 165, 75 + 26]);
});

test('wolf pack: a hit or a kill sets the whole spawn point on the attacker, and no other', () => {
  for (const damage of [10, 500]) {
    const { arena, grub: loner, ann } = grubWith(wolfPack);
    const [first, ...mates] = arena.addGroup(GRUB, 3, { at: at(2_000) });
    ann.hit(first, damage);
    arena.step(200);
    assert.equal(
      [...mates, loner].map(({ target }) => target === ann),
      [true, true, false],
    );
  }
});

function bossFight() {
  const arena = createArena({ scripts: [mireKing, mireKingBehaviour] });
  return { arena, boss: arena.addMonster(mireKing), ann: arena.addPlayer({ name: 'Ann', ...STURDY }) };
}

test('the Mire King slams faster and summons more in each of three phases, and leaves its ring', () => {
  const { arena, boss, ann } = bossFight();
  for (const [damage, slamMs, monsters] of [
    [1, 12_000, 1],
    [1_000, 9_000, 2],
    [900, 6_000, 4],
  ]) {
    ann.hit(boss, damage);
    arena.step(28_000);
    assertWithin(gapsOf(timesOf(arena.events('telegraphed'))).at(-1), slamMs - 550, slamMs + 550);
    assert.is(arena.monsters.length, monsters);
  }
  ann.hit(boss, 1_000);
  arena.step(100);
  assert.equal([arena.monsters, textsOf(arena.events('announced'))], [[], ['Ann has slain the Mire King!']]);
  assert.ok(textsOf(arena.events('dropped')).includes('Heartwood Band'));
});

test('the Mire King enrages after three minutes, and is whole and calm again after a wipe', () => {
  const { arena, boss, ann } = bossFight();
  for (let waited = 0; waited < 190_000; waited += 10_000) {
    ann.hit(boss, 60);
    arena.step(10_000);
  }
  assert.equal(textsOf(arena.events('shouted')), ['Enough!']);
  ann.leave();
  arena.step(1_000);
  assert.equal(
    textsOf(arena.events('statsChanged')).map((text) => text.split(',')[0]),
    ['damage 66-84', 'damage 22-28'],
  );
  assert.equal([boss.hp, arena.monsters.length], [boss.maxHp, 1]);
});

test('the invasion marches on Anchorville at night, unwatched, attacks nobody first, and is gone by dawn', () => {
  const square = at(-475_955, -66_219);
  const arena = createArena({ scripts: [nightInvasion], hour: 21.9 });
  const ann = arena.addPlayer({ at: square });
  arena.step(55_000);
  assert.is(arena.monsters.length, 0);
  arena.step(180_000);
  assert.equal(
    arena.monsters.map((invader) => invader.distanceTo(square) <= 600),
    Array(8).fill(true),
  );
  assert.is(ann.hp, ann.maxHp);
  arena.until(() => arena.monsters.length === 0, 3_600_000);
  assert.equal(
    textsOf(arena.events('announced')).map((text) => text.split(' ')[0]),
    ['Night', 'Dawn'],
  );
});

test('an invader fights where it is met, and slaying the herd ends the night', () => {
  const arena = createArena({ scripts: [nightInvasion], hour: 22 });
  arena.step(90_000);
  const [leader] = arena.monsters;
  const ann = arena.addPlayer({ at: leader.position, ...STURDY });
  ann.hit(leader, 1);
  arena.step(5_000);
  assert.ok(leader.target === ann && leader.distanceTo(ann) < 300);
  for (const invader of arena.monsters) ann.hit(invader, 1_000);
  arena.step(60_000);
  assert.equal(textsOf(arena.events('announced')).slice(1), ['The herd is slain. Anchorville is safe tonight.']);
});

test.run();

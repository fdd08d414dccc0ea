import { readFileSync } from 'node:fs';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import blightBehaviour, { blightMother } from '../../content/behaviours/blight-mother.ts';
import dragonBehaviour, { cinderwing } from '../../content/behaviours/cinderwing.ts';
import twinsBehaviour, { dawn, dusk } from '../../content/behaviours/gloam-twins.ts';
import { STURDY, textsOf } from '../support/scripted.ts';

const POMMEL_KNOCK = 7;
const at = (x, z = 0) => ({ x, z });
const hitsOn = (arena, target) => arena.events('hit').filter((hit) => hit.target === target);

test('each boss is under 100 lines, with no trigonometry', () => {
  for (const name of ['cinderwing', 'gloam-twins', 'blight-mother']) {
    const code = readFileSync(new URL(`../../content/behaviours/${name}.ts`, import.meta.url), 'utf8');
    assert.ok(code.split('\n').length < 100 && !code.includes('Math.'), name);
  }
});

function dragonFight() {
  const arena = createArena({ scripts: [cinderwing, dragonBehaviour] });
  const dragon = arena.addMonster(cinderwing);
  const [tank, rogue, flank] = [at(250), at(-400), at(0, 900)].map((spot) => arena.addPlayer({ at: spot, ...STURDY }));
  tank.hit(dragon, 100);
  return { arena, dragon, tank, rogue, flank };
}

test('Cinderwing breathes on those in front, sweeps away those behind, and misses its flank', () => {
  const { arena, tank, rogue, flank } = dragonFight();
  arena.until(() => tank.statuses.Scorched, 15_000);
  assert.equal([hitsOn(arena, rogue).length, Math.round(rogue.position.x), rogue.statuses], [1, -1_000, {}]);
  assert.is(flank.hp, flank.maxHp);
});

test('Cinderwing cannot be burst past its flight, is out of reach in it, and then lands and terrifies', () => {
  const { arena, dragon, tank } = dragonFight();
  tank.hit(dragon, 1e6);
  arena.step(200);
  assert.equal([dragon.hp, dragon.statuses, arena.monsters.length], [3_600, { Aloft: 1 }, 3]);

  tank.attack(dragon);
  arena.step(19_000);
  assert.is(dragon.hp, 3_600);
  assert.ok(arena.events('hit', dragon).some(({ amount }) => amount === 250_000));
  const late = arena.addPlayer({ name: 'Late', level: 14, ...STURDY });
  late.attack(dragon);
  arena.until(() => dragon.hp < 3_600, 5_000);

  arena.until(() => late.statuses.Terrified, 10_000);
  arena.step(2_000);
  assert.ok(late.distanceTo(dragon.home) > 1_200);
  late.hit(dragon, 1e6);
  arena.step(200);
  assert.match(textsOf(arena.events('announced')).join(), /^Cinderwing has fallen to Late/);
});

test('the twins lose health together, swap places, and die together, each with its loot', () => {
  const arena = createArena({ scripts: [dawn, dusk, twinsBehaviour] });
  const twins = [arena.addMonster(dawn, { at: at(-600) }), arena.addMonster(dusk, { at: at(600) })];
  const [ann, bob] = [at(-750), at(750)].map((spot) => arena.addPlayer({ at: spot, ...STURDY }));
  ann.hit(twins[0], 300);
  bob.hit(twins[1], 200);
  arena.step(500);
  assert.equal(
    twins.map(({ hp }) => hp),
    [3_500, 3_500],
  );

  let before;
  arena.until(() => arena.events('said').length > 0 || !(before = twins.map(({ position }) => position.x)));
  // Each has taken a step since.
  assert.equal(
    twins.map(({ position }, index) => Math.abs(position.x - before[1 - index]) < 60),
    [true, true],
  );

  ann.hit(twins[1], 3_500);
  arena.step(200);
  assert.equal([arena.monsters, textsOf(arena.events('dropped')).filter((name) => name === 'Gold').length], [[], 2]);
});

test('the twins swap from opposite sides, and reset together', () => {
  const arena = createArena({ scripts: [dawn, dusk, twinsBehaviour] });
  const twins = [arena.addMonster(dawn, { at: at(-600) }), arena.addMonster(dusk, { at: at(600) })];
  const ann = arena.addPlayer({ at: at(0), ...STURDY });
  ann.hit(twins[0], 300);
  arena.step(14_900);
  const sides = () => twins.map(({ position }) => Math.sign(position.x));
  assert.equal(sides(), [-1, 1]);
  arena.step(500);
  assert.equal(sides(), [1, -1]);
  ann.leave();
  arena.step(2_000);
  assert.equal(
    twins.map(({ hp }) => hp),
    [4_000, 4_000],
  );
});

function blightFight() {
  const arena = createArena({ scripts: [blightMother, blightBehaviour] });
  const [boss, ann] = [arena.addMonster(blightMother), arena.addPlayer({ level: 13, ...STURDY })];
  ann.hit(boss, 2_000);
  return { arena, boss, ann };
}

test('the Blight Mother’s disease stacks to ten, and her first pool still lies under her second', () => {
  const { arena, boss, ann } = blightFight();
  const bob = arena.addPlayer({ at: at(9_000), ...STURDY });
  arena.until(() => ann.statuses.Blight === 10, 20_000);
  const [pool] = arena.events('telegraphed', boss);
  arena.until(() => arena.now >= pool.ms + 11_500);
  bob.teleport(pool.at);
  arena.step(1_100);
  assert.equal([bob.statuses, bob.hp < bob.maxHp], [{ Blight: 2 }, true]);
});

test('her feast heals her, unless a player’s stun interrupts it', () => {
  for (const stuns of [false, true]) {
    const { arena, boss, ann } = blightFight();
    arena.until(() => textsOf(arena.events('telegraphed')).some(Boolean));
    if (stuns) ann.cast(POMMEL_KNOCK, boss);
    arena.step(5_000);
    const healed = arena.events('healed', boss).map(({ amount }) => amount);
    assert.equal([healed, textsOf(arena.events('interrupted'))], stuns ? [[], ['feast']] : [[750], []]);
  }
});

test.run();

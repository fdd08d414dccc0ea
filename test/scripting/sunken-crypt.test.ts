import { readFileSync } from 'node:fs';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as scripts from '../../content/behaviours/sunken-crypt.ts';

const [DOOR, KEY] = ['crypt door', 3365];
const { abbot, keeper, lampBearer, sexton } = scripts;

const start = () => createArena({ scripts: Object.values(scripts) });
const addPlayer = (arena, options = {}) =>
  arena.addPlayer({ at: arena.place('crypt gate'), level: 10, maxHp: 10_000, ...options });
const monsterBy = (arena, { instance }, { name }) =>
  arena.monsters.find((monster) => monster.name === name && monster.instance.id === instance.id);

function goDown(player) {
  player.talkTo(sexton);
  player.choose('Go down');
}

function runTo(arena, player, place) {
  player.moveTo(place);
  arena.until(() => player.distanceTo(place) < 1, 40_000);
}

function unlock(arena, player) {
  const holder = monsterBy(arena, player, keeper);
  runTo(arena, player, holder.position);
  player.hit(holder, 1e6);
  arena.step(500);
  player.pickUp();
  assert.is(player.count(KEY), 1);
  runTo(arena, player, arena.place('crypt lock'));
}

test('the dungeon has fewer than 100 lines', () => {
  const text = readFileSync(new URL('../../content/behaviours/sunken-crypt.ts', import.meta.url), 'utf8');
  assert.ok(text.split('\n').length < 100);
});

test('the sexton takes down the members who are near, a latecomer joins them, and a stranger gets another copy', () => {
  const arena = start();
  const [ann, bob, stranger] = [addPlayer(arena), addPlayer(arena), addPlayer(arena)];
  const late = addPlayer(arena, { at: { x: 0, z: 0 } });
  arena.addParty(ann, bob, late);
  goDown(bob);
  assert.is(ann.instance.name, 'sunken-crypt');
  assert.equal([bob.instance, late.instance, stranger.instance], [ann.instance, undefined, undefined]);
  assert.equal(ann.position, arena.place('crypt start'));

  runTo(arena, ann, arena.place('crypt hall'));
  goDown(late);
  assert.equal([late.instance, ann.position], [ann.instance, arena.place('crypt hall')]);
  goDown(stranger);
  assert.is.not(stranger.instance.id, ann.instance.id);
  assert.is(arena.monsters.length, 2 * 8);
});

test('the lamp-bearer leads out, and the crypt ends with the last to leave', () => {
  const arena = start();
  const players = [addPlayer(arena), addPlayer(arena)];
  for (const player of players) goDown(player);
  for (const [index, player] of players.entries()) {
    player.talkTo(lampBearer);
    player.choose('Go up');
    assert.equal([player.instance, player.position], [undefined, arena.place('crypt gate')]);
    assert.is(arena.monsters.length, index === 0 ? 8 : 0);
  }
});

test("the door stops a player until it brings the keeper's key, and opens in that copy alone", () => {
  const arena = start();
  const [ann, stranger] = [addPlayer(arena), addPlayer(arena)];
  for (const player of [ann, stranger]) goDown(player);
  ann.moveTo(arena.place('crypt altar'));
  arena.step(30_000);
  assert.ok(ann.distanceTo(arena.place('crypt lock')) < 400);
  assert.ok(arena.events('told', ann).some(({ text }) => text === 'The door is locked.'));

  unlock(arena, ann);
  assert.equal([arena.isOpen(DOOR, ann), arena.isOpen(DOOR, stranger), arena.isOpen(DOOR)], [true, false, false]);
  assert.is(ann.count(KEY), 0);
  runTo(arena, ann, arena.place('crypt altar'));
});

test('a key that is picked up beside the door opens it, and two who arrive together spend one key', () => {
  const arena = start();
  const [ann, bob, alone] = [addPlayer(arena), addPlayer(arena), addPlayer(arena)];
  arena.addParty(ann, bob);
  for (const player of [ann, alone]) goDown(player);
  const holder = monsterBy(arena, alone, keeper);
  runTo(arena, alone, arena.place('crypt lock'));
  alone.hit(holder, 1);
  arena.step(8_000);
  alone.hit(holder, 1e6);
  arena.step(500);
  alone.pickUp();
  assert.ok(arena.isOpen(DOOR, alone));

  for (const player of [ann, bob]) player.receive({ item: KEY });
  for (const player of [ann, bob]) player.moveTo(arena.place('crypt lock'));
  arena.until(() => arena.isOpen(DOOR, ann), 30_000);
  assert.is(ann.count(KEY) + bob.count(KEY), 1);
});

test("R-SIGHT-2: the abbot's blast strikes one in the open, and misses one who runs behind a pillar at the warning", () => {
  const arena = start();
  const [bold, wary] = [addPlayer(arena), addPlayer(arena)];
  arena.addParty(bold, wary);
  goDown(bold);
  unlock(arena, bold);
  const altar = arena.place('crypt altar');
  for (const player of [bold, wary]) runTo(arena, player, altar);
  const boss = monsterBy(arena, bold, abbot);
  bold.hit(boss, 1);
  arena.until(() => arena.events('telegraphed', boss).length > 0, 20_000);
  const before = [bold.hp, wary.hp];

  runTo(arena, wary, { x: altar.x + 700, z: altar.z + 1_650 });
  assert.is(bold.hp > before[0] - 100, true, 'the blast has yet to land');
  wary.moveTo({ x: altar.x + 1_200, z: altar.z + 1_650 });
  arena.until(() => bold.hp < before[0] - 5_000, 4_000);
  assert.is(wary.hp, before[1]);
});

test.run();

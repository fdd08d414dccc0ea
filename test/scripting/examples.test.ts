import { readFileSync } from 'node:fs';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as ambush from '../../content/behaviours/ambush.ts';
import herd from '../../content/behaviours/herd.ts';
import { mireKing } from '../../content/behaviours/mire-king.ts';
import roll from '../../content/behaviours/roll.ts';
import chain, { kingslayer } from '../../content/behaviours/starter-quests.ts';
import * as wolves from '../../content/behaviours/ten-wolves.ts';
import trapper from '../../content/behaviours/token-shop.ts';
import * as worldBoss from '../../content/behaviours/world-boss.ts';
import { STURDY, textsOf } from '../support/scripted.ts';

const DAY_MS = 86_400_000;
const [PROWLER, PELT, ELIXIR, BAND] = [319, 721, 232, 214];
const SMITH = '<Smith> Bram';

function slay(arena, player, what, count = 1) {
  for (const monster of arena.addGroup(what, count, { at: player.position })) player.hit(monster, 1e6);
  arena.step(100);
}

test('each example has fewer than 60 lines', () => {
  for (const name of ['ten-wolves', 'ambush', 'world-boss', 'roll', 'token-shop', 'herd']) {
    const text = readFileSync(new URL(`../../content/behaviours/${name}.ts`, import.meta.url), 'utf8');
    assert.ok(text.split('\n').length < 60, name);
  }
});

test('ten wolves: kills outlast a relog and a restart, the party shares them, and the reward is paid once', () => {
  const arena = createArena({ scripts: Object.values(wolves) });
  arena.addNpc(SMITH);
  const [ann, bob] = [arena.addPlayer({ level: 9, ...STURDY }), arena.addPlayer({ level: 9, ...STURDY })];
  arena.addParty(ann, bob);
  for (const player of [ann, bob]) {
    player.talkTo(SMITH);
    player.choose('Accept');
  }
  slay(arena, bob, PROWLER, 4);
  ann.relog();
  slay(arena, ann, PROWLER, 5);
  arena.restart();
  assert.is(ann.quest(wolves.tenWolves), 'running');
  slay(arena, ann, PROWLER);
  assert.equal([ann.quest('Ten Wolves'), bob.quest('Ten Wolves')], ['ready', 'running']);

  const gold = ann.gold;
  ann.talkTo(SMITH);
  ann.choose('Hand in');
  assert.equal([ann.gold - gold, ann.count(ELIXIR), ann.titles], [300, 3, ['Wolfsbane']]);
  ann.relog();
  ann.talkTo(SMITH);
  assert.equal([ann.dialog, ann.quest('Ten Wolves')], [undefined, 'done']);
});

function escorting() {
  const arena = createArena({ scripts: Object.values(ambush) });
  const ann = arena.addPlayer({ level: 10, ...STURDY });
  ann.talkTo(ambush.pedlar);
  ann.choose('Accept');
  const named = (name) => arena.monsters.filter((monster) => monster.name === name);
  const [hauler] = named('Laden Hauler');
  ann.moveTo({ x: -470_500, z: -96_219 });
  arena.until(() => named('Ford Rustler').some((rustler) => rustler.target === hauler), 30_000);
  return { arena, ann, hauler, rustlers: named('Ford Rustler') };
}

test('the escort is ambushed once at the ford, pays if it arrives, and can be led again the next day', () => {
  const { arena, ann, hauler, rustlers } = escorting();
  assert.is(rustlers.length, 3);
  arena.until(() => hauler.hp < hauler.maxHp, 10_000);
  for (const rustler of rustlers) ann.hit(rustler, 1e6);
  ann.moveTo({ x: -473_000, z: -96_219 });
  arena.step(6_000);
  ann.moveTo({ x: -463_955, z: -96_219 });
  arena.until(() => ann.quest(ambush.safePassage) === 'ready', 60_000);
  assert.is(arena.events('spawned').length, 4);

  const gold = ann.gold;
  ann.talkTo(ambush.pedlar);
  ann.choose('Hand in');
  assert.equal([ann.gold - gold, ann.quest(ambush.safePassage)], [250, 'done']);
  arena.skip(DAY_MS);
  assert.is(ann.quest(ambush.safePassage), 'open');
});

test('an escort that nobody defends dies, and the quest fails', () => {
  const { arena, ann, hauler } = escorting();
  arena.until(() => !hauler.isAlive, 60_000);
  arena.step(500);
  assert.is(ann.quest(ambush.safePassage), 'open');
});

test('the world boss keeps its timer and its count through restarts', () => {
  const arena = createArena({ scripts: Object.values(worldBoss) });
  const ann = arena.addPlayer({ at: { x: -509_955, z: -66_000 }, ...STURDY });
  const gold = ann.gold;
  arena.restart();
  arena.step();
  assert.is(arena.monsters.length, 1, 'one that was not slain is there again');

  for (const kills of [1, 2]) {
    ann.hit(arena.monsters[0], 1e6);
    arena.step(200);
    arena.restart({ downMs: 3 * DAY_MS });
    arena.skip(4 * DAY_MS - 10_000);
    assert.equal([arena.state('world-boss'), arena.monsters.length, ann.gold - gold], [{ kills }, 0, 1_000 * kills]);
    arena.step(10_000);
    assert.is(arena.monsters.length, 1);
  }
  assert.equal(textsOf(arena.events('announced')).slice(-2), [
    'Old Barrow has fallen. Kills so far: 2.',
    'Old Barrow has risen, west of Anchorville!',
  ]);
});

test('/roll is seen by those near, and refuses a bad die', () => {
  const arena = createArena({ scripts: [roll] });
  const [ann, bob] = [arena.addPlayer({ name: 'Ann' }), arena.addPlayer()];
  const far = arena.addPlayer({ at: { x: 5_000, z: 0 } });
  const [line] = ann.say('/roll 6');
  assert.match(line, /^Ann rolls [1-6] out of 6\.$/);
  assert.equal([textsOf(arena.events('told', bob)), arena.events('told', far)], [[line], []]);
  assert.match(ann.say('/roll')[0], /out of 100\.$/);
  assert.equal(ann.say('/roll 1'), ['Usage: /roll [sides: 2-1000000]']);
});

test('the token shop takes pelts, and sells a regular one ring', () => {
  const arena = createArena({ scripts: [trapper] });
  const ann = arena.addPlayer();
  ann.talkTo(trapper);
  ann.choose('Redroot');
  assert.equal([ann.dialog.text, ann.count(ELIXIR)], ['You do not have what that takes.', 0]);

  ann.receive({ item: PELT, count: 40 });
  for (let bought = 0; bought < 3; bought++) ann.choose('2 Redroot Elixir for Prowler Pelt');
  ann.choose('Heartwood Band for 15 Prowler Pelt');
  assert.equal([ann.count(PELT), ann.count(ELIXIR), ann.count(BAND)], [22, 6, 1]);
  ann.relog();
  ann.talkTo(trapper);
  assert.is(ann.dialog.choices.length, 2);
});

test('prowlers hunt the herd, which keeps together, and nothing runs with nobody there', () => {
  const arena = createArena({ scripts: [herd] });
  arena.step(2_000);
  assert.is(arena.monsters.length, 0);
  arena.addPlayer({ at: { x: -441_955, z: -60_000 } });
  arena.until(() => arena.events('died').length > 0, 120_000);
  assert.is(arena.events('died')[0].who.name, 'Bramble Hart');
  assert.ok(arena.events('hit').some(({ who }) => who.name === 'Thicket Prowler'));
  const harts = arena.monsters.filter(({ name }) => name === 'Bramble Hart');
  assert.is(harts.length, 15);
  for (const hart of harts) assert.ok(hart.distanceTo({ x: -441_955, z: -66_219 }) < 5_000);
});

test('the starter chain leads from the first grub to the Mire King', () => {
  const arena = createArena({ scripts: [chain, kingslayer, mireKing] });
  for (const role of ['Chief', 'Trainer', 'Merchant']) arena.addNpc(`<${role}> Someone`);
  const ann = arena.addPlayer({ level: 9, ...STURDY });
  const deeds = [
    () => slay(arena, ann, 33, 3),
    () => {},
    () => slay(arena, ann, 452, 5),
    () => [648, 11].forEach((tid) => slay(arena, ann, tid, 5)),
    () => slay(arena, ann, 323, 3),
    () => {
      ann.teleport({ x: -475_955, z: -40_000 });
      arena.step(500);
      slay(arena, ann, mireKing);
    },
  ];
  for (const [index, quest] of chain.entries()) {
    assert.equal(
      chain.slice(index).map((one) => ann.quest(one)),
      chain.slice(index).map((one) => (one === quest ? 'open' : 'locked')),
    );
    ann.talkTo(quest.giver);
    ann.choose('Accept');
    deeds[index]();
    ann.talkTo(quest.receiver ?? quest.giver);
    ann.choose('Hand in');
    assert.is(ann.quest(quest), 'done');
  }
  assert.equal(ann.titles, ['Kingslayer']);
});

test.run();

import { writeFileSync } from 'node:fs';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { assertNear, assertWithin } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { GRUB, LEECH, STURDY, textsOf } from '../support/scripted.ts';

const [WARDEN, FLITTER, MAGE] = [323, 14, 6];
const at = (x, z = 0) => ({ x, z });

/** A Mire Warden, of level 8 and 275 HP, that follows these columns of `aidatatable`. */
function wardenWith(columns: Record<string, unknown>, { tableAi = true } = {}) {
  const folder = tempFolder();
  const tables = {
    aidatatable: [
      ['TID', ...Object.keys(columns)],
      [7, ...Object.values(columns)],
    ],
    spawndatatable: [
      ['Name', 'MobTID', 'TotalMobCount', 'MobAITID'],
      ['lair', WARDEN, 1, 7],
    ],
    spawninstancetable: [
      ['Name', 'Position'],
      ['lair', '0,0,0'],
    ],
    skilltemplate: [['[900]'], ['Name=Chill']],
    skillspec: [
      ['name', 'attribute', 'target'],
      ['Chill', '', ''],
    ],
    skillconst: [
      ['name', 'skill_level', 'duration', 'skill_rate', 'FACTOR_PERCENT', 'movement'],
      ['Chill', 1, 300, 50, '', -15],
    ],
  };
  for (const [name, rows] of Object.entries(tables))
    writeFileSync(`${folder}/${name}.txt`, rows.map((row) => row.join('\t')).join('\n'));
  const arena = createArena({ content: [STARTER_CONTENT, folder], tableAi });
  return { arena, warden: arena.addMonster(WARDEN, { spawn: 'lair', respawnSeconds: 1 }) };
}

/** Keeps the fight going, without wearing the monster down. */
function brawl(arena, player, monster, seconds) {
  for (let second = 0; second < seconds; second += 10) {
    player.hit(monster, 1);
    arena.step(10_000);
  }
}

const SIGHT = { PreemptiveType: 1, PreemptiveRange: 7 };

test('R-MAI-1: it attacks the nearest player in range within half a second, and its own hits keep it fighting', () => {
  const { arena, warden } = wardenWith(SIGHT);
  const [outside] = [arena.addPlayer({ at: at(701), ...STURDY })];
  arena.step(2_000);
  assert.is(warden.isFighting, false);
  const near = arena.addPlayer({ at: at(-600), ...STURDY });
  arena.until(() => warden.target, 600);
  arena.step(90_000);
  assert.equal([warden.target === near, arena.events('evaded'), outside.hp], [true, [], outside.maxHp]);
});

test('without table_ai the row does nothing', () => {
  const { arena, warden } = wardenWith(SIGHT, { tableAi: false });
  arena.addPlayer();
  arena.step(2_000);
  assert.is(warden.isFighting, false);
});

test('R-MAI-2: it spares players that many levels above it', () => {
  const { arena, warden } = wardenWith({ ...SIGHT, PreemptiveCondition1: '타겟;LV;5;이상;금지' });
  arena.addPlayer({ level: 13 });
  const lower = arena.addPlayer({ level: 12, at: at(650) });
  arena.until(() => warden.target, 600);
  assert.ok(warden.target === lower);
});

test('R-MAI-3: a skill waits for its share of health, and is used that many times a life', () => {
  const { arena, warden } = wardenWith({ Skill1: '1;2', SkillCondition: 'HP;50%;이하', SkillCount: '횟수;2' });
  const ann = arena.addPlayer(STURDY);
  const castsAfter = (damage) => {
    ann.hit(warden, damage);
    brawl(arena, ann, warden, 30);
    return arena.events('cast').length;
  };
  assert.equal([castsAfter(100), castsAfter(50)], [0, 2]);
  arena.until(() => !warden.isFighting);
  assert.is(castsAfter(150), 2);
  ann.hit(warden, 1_000);
  arena.until(() => arena.events('spawned').length === 2);
  assert.is(castsAfter(150), 4);
});

test('R-MAI-4: it casts from its skill’s reach, buffs itself once, and cures only what there is to cure', () => {
  const { arena, warden } = wardenWith({ Skill1: '12;1', Skill2: '4;1', Skill3: '33;1' });
  const ann = arena.addPlayer({ at: at(4_000), tid: MAGE, level: 9, ...STURDY });
  ann.hit(warden, 1);
  arena.until(() => textsOf(arena.events('cast')).includes('Ember Dart'));
  assertWithin(warden.distanceTo(ann), 1_450, 1_650);
  arena.step(10_000);
  const count = (name) => textsOf(arena.events('cast', warden)).filter((text) => text === name).length;
  assert.equal([count('Battle Tempo'), count('Cleanse')], [1, 0]);
  ann.afflict(warden, 175);
  arena.step(4_000);
  assert.equal([count('Cleanse'), warden.statuses], [1, { 'Battle Tempo': 1 }]);
});

test('R-MAI-5: a skill with an empty row is never cast, and comes with its share of the landed attacks', () => {
  const { arena, warden } = wardenWith({ Skill1: '900;1' });
  const ann = arena.addPlayer({ maxHp: 1e8 });
  brawl(arena, ann, warden, 600);
  assert.equal(arena.events('cast'), []);
  assertNear(arena.events('statusAdded', ann).length / arena.events('hit', warden).length, 0.5, 0.1);
});

test('R-MAI-6: without a normal attack it only casts, and a fixed one never moves', () => {
  const { arena, warden } = wardenWith({ UseNormalAttack: 0, Attribute: '고정', Skill1: '12;1' });
  const ann = arena.addPlayer(STURDY);
  brawl(arena, ann, warden, 10);
  const perCast = 1 + 4;
  assert.ok(arena.events('hit', warden).length <= perCast * arena.events('cast').length);
  assert.equal(arena.events('missed'), []);
  ann.teleport(at(1_200));
  arena.step(5_000);
  assert.equal([warden.position.x, arena.events('cast').length], [0, 3]);
});

test('R-MAI-7: damage from a hated class counts for more', () => {
  for (const [damage, isPicked] of [
    [41, true],
    [39, false],
  ] as const) {
    const { arena, warden } = wardenWith({
      HateClass: '법사',
      HateClassPercent: 125,
      HateRace: '오크',
      HateRacePercent: 300,
    });
    const [knight, mage] = [arena.addPlayer(STURDY), arena.addPlayer({ tid: MAGE, ...STURDY })];
    knight.hit(warden, 50);
    mage.hit(warden, damage);
    arena.step(1_000);
    assert.is(warden.target === mage, isPicked);
  }
});

test('R-MAI-8, R-MAI-10: summons appear 250 away when the fight starts, pay, and vanish when it ends', () => {
  const { arena, warden } = wardenWith({ SummonTID: `${GRUB};${LEECH}`, SummonMaxCount: 2 });
  const ann = arena.addPlayer(STURDY);
  ann.hit(warden, 1);
  arena.until(() => arena.monsters.length === 3, 200);
  const [, first, second] = arena.monsters;
  for (const summoned of [first, second]) assertNear(warden.distanceTo(summoned.home), 250, 1);
  arena.step(600);
  assert.ok(second.target === ann);
  ann.hit(first, 1e6);
  arena.step();
  assert.ok(arena.events('dropped').length > 0);
  ann.leave();
  arena.step(1_000);
  assert.is(arena.monsters.length, 1);

  const [bob, drops] = [arena.addPlayer(STURDY), arena.events('dropped').length];
  bob.hit(warden, 1);
  arena.step(200);
  bob.hit(arena.monsters[1], 1e6);
  arena.step();
  assert.is(arena.events('dropped').length, drops, 'the second call pays nothing');
});

test('R-MAI-9: followers share attackers both ways, outlast a fight, are topped up to a limit, and go with their leader', () => {
  const columns = {
    FollowerTID: GRUB,
    FollowerNUM: 3,
    Min_UpkeepFollower: 2,
    Max_CumulativeFollower: 4,
    PinchMonster: FLITTER,
  };
  const { arena, warden } = wardenWith(columns);
  const ann = arena.addPlayer({ at: at(1_500), ...STURDY });
  const followers = () => arena.monsters.filter(({ name }) => name === 'Furrow Grub');
  arena.step(1_000);
  ann.hit(followers()[0], 1);
  arena.step(1_500);
  assert.equal(
    arena.monsters.map(({ target }) => target === ann),
    [true, true, true, true],
  );
  arena.until(() => arena.monsters.every(({ isFighting }) => !isFighting));

  const afterKill = () => {
    ann.hit(followers()[0], 1e6);
    arena.step(1_000);
    return followers().length;
  };
  assert.equal([followers().length, afterKill(), afterKill(), afterKill()], [3, 2, 2, 1]);
  ann.hit(warden, 200);
  arena.step(3_000);
  assert.is(arena.monsters.filter(({ name }) => name === 'Dusk Flitter').length, 1);
  ann.hit(warden, 1e6);
  arena.step();
  assert.equal(arena.monsters, []);
});

test('R-MAI-9: killing a follower in one hit brings the leader and the rest', () => {
  const { arena } = wardenWith({ FollowerTID: GRUB, FollowerNUM: 2 });
  const ann = arena.addPlayer({ at: at(1_500), ...STURDY });
  arena.step(1_000);
  ann.hit(arena.monsters[1], 1e6);
  arena.step(500);
  assert.equal(
    arena.monsters.map(({ target }) => target === ann),
    [true, true],
  );
});

test.run();

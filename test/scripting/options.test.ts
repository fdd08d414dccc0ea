import { attach, defineBehaviour, defineComponent, defineMonster, defineSystem } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRUB, puppetDuel, STURDY, textsOf } from '../support/scripted.ts';

const run = () => {};

test('an action with an unknown or ill-typed option is refused, with a suggestion', () => {
  const cases: [RegExp, (context) => void][] = [
    [/no option dmg; did you mean damage\?/, ({ act, me }) => act.boost(me, { dmg: 3 })],
    [/did you mean walk/, ({ act, me, player }) => act.moveTo(me, player, { wlak: true })],
    [/walk is 'no', but must be a boolean/, ({ act, me, player }) => act.moveTo(me, player, { walk: 'no' })],
    [/did you mean distance/, ({ act, me, player }) => act.chase(me, player, { dist: 1 })],
    [/no option forMs; use one of distance/, ({ act, me, player }) => act.flee(me, player, { forMs: 1 })],
    [/did you mean forMs/, ({ act, me }) => act.stop(me, { ms: 1 })],
    [/did you mean forMs/, ({ act, me, player }) => act.target(me, player, { for: 1 })],
    [/options are 50, but must be an object/, ({ act, me, player }) => act.strike(me, player, 50)],
    [/did you mean damage/, ({ act, me }) => act.strikeArea(me, { radius: 500, damge: 1 })],
    [/did you mean windUpMs/, ({ act, me }) => act.telegraph(me, { radius: 500, windupMs: 1 })],
    [/no option count/, ({ act, me }) => act.summon(me, GRUB, 1, { count: 2 })],
    [/did you mean rewards/, ({ act, me }) => act.spawn(GRUB, me, { reward: true })],
    [/no option radius; it takes none/, ({ act, me }) => act.say(me, 'hi', { radius: 5 })],
    [/256 characters, but a line holds 255/, ({ act, me }) => act.say(me, 'x'.repeat(256))],
    [/did you mean jitterMs/, ({ timers, me }) => timers.tock.every(me, 50, { jitter: 5 })],
    [/4200 past the limit of 60000; use 14.28 at most/, ({ act, me }) => act.boost(me, { speed: 15 })],
    [/attackSpeed is 50, .* limit of 1200/, ({ act, me }) => act.boost(me, { attackSpeed: 50 })],
  ];
  for (const [expected, misuse] of cases) {
    const { arena, inRun } = puppetDuel({ timers: ['tock'] }, { tolerateFaults: true });
    inRun(misuse);
    assert.equal(
      arena.timeline.map(({ kind }) => kind),
      ['spawned', 'fault'],
    );
    assert.match(arena.timeline[1].text, expected);
  }
});

test('a definition or a call of the test kit with an unknown option throws, with a suggestion', () => {
  const monster = (changes) => defineMonster({ name: 'Imp', like: GRUB, ...changes });
  const wary = defineBehaviour({ name: 'wary', params: { radius: 1 }, run });
  const arena = createArena();
  const cases = {
    takesOver: () => defineBehaviour({ name: 'a', takeover: true, run }),
    before: () => defineSystem({ name: 'a', befor: 'combat', run }),
    fields: () => defineComponent({ name: 'a', field: {} }),
    maxHp: () => monster({ stats: { hp: 1 } }),
    respawnSeconds: () => monster({ spawns: [{ at: { x: 0, z: 0 }, respawn: 1 }] }),
    chance: () => monster({ loot: [{ item: 714, chanse: 1 }] }),
    monsters: () => attach(wary, { monster: [GRUB] }),
    radius: () => attach(wary, { params: { raduis: 2 } }),
    scripts: () => createArena({ script: [] }),
    spawn: () => arena.addMonster(GRUB, { spwan: 'a' }),
    level: () => arena.addPlayer({ lvl: 2 }),
  };
  for (const [name, misuse] of Object.entries(cases)) assert.throws(misuse, new RegExp(`did you mean ${name}\\?`));
});

test("two scripts' boosts that together are too fast are not capped: the second is refused", () => {
  const hasty = (name) =>
    defineBehaviour({
      name,
      monsters: [GRUB],
      run: ({ events, act }) => events.spawned.forEach((me) => act.boost(me, { speed: 5 })),
    });
  const arena = createArena({ scripts: [hasty('a'), hasty('b')], tolerateFaults: true });
  arena.addPlayer();
  arena.addMonster(GRUB);
  arena.step();
  assert.match(textsOf(arena.events('fault')).join(), /^b: .*21000 past the limit/);
  assert.match(textsOf(arena.events('statsChanged')).join(), /run speed 21000$/);
});

test('a damage of 0 deals none, whether it is given, boosted to or defined', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) => {
    act.strike(me, player, { damage: 0 });
    act.strikeArea(me, { radius: 500, damage: 0 });
    act.telegraph(me, { radius: 500, windUpMs: 0, damage: 0 });
  });
  inRun(({ act, me, player }) => {
    act.boost(me, { damage: 0 });
    act.strike(me, player, { damage: 50 });
  });
  arena.reload([defineMonster({ name: 'Lamb', like: GRUB, stats: { minDamage: 0, maxDamage: 0 } })]);
  ann.hit(arena.addMonster('Lamb'), 1);
  arena.step(5_000);
  assert.equal([ann.hp, arena.events('missed', grub).length], [ann.maxHp, 4]);
});

test('a monster boosted to an attack speed of 0 does not swing, and swings as soon as that ends', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me }) => act.boost(me, { attackSpeed: 0, forMs: 5_000 }));
  const start = arena.now;
  ann.hit(grub, 1);
  assert.is(arena.until(() => arena.timeline.some(({ who, target }) => who === grub && target)) - start, 5_000);
});

test('a monster that takes no damage stays in the fight while it is attacked, and answers', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me }) => act.boost(me, { damageTaken: 0 }));
  ann.attack(grub);
  arena.step(120_000);
  assert.equal([grub.hp, grub.target === ann, arena.events('evaded')], [100, true, []]);
});

test('respawnSeconds below the minimum of the tables is taken as it is', () => {
  const arena = createArena();
  const grub = arena.addMonster(GRUB, { respawnSeconds: 1 });
  arena.addPlayer(STURDY).hit(grub, 100);
  arena.step();
  const diedAt = arena.now;
  assert.is(arena.until(() => grub.isAlive) - diedAt, 21_000);
});

test.run();

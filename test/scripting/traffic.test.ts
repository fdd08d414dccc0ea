import { defineBehaviour, defineSystem, Player } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { range } from '../support/arena.ts';
import { duel, GRUB, LEECH, textsOf } from '../support/scripted.ts';

const FLOODS = {
  strikes: [10_000, ({ act, me, player }) => act.strike(me, player, { damage: 1 })],
  'fewer strikes, kept up': [200, ({ act, me }) => act.strikeArea(me, { radius: 500, damage: 0 })],
  speech: [200, ({ act, me }) => act.say(me, 'x'.repeat(255))],
  announcements: [200, ({ act }) => act.announce('Hear ye!')],
  tells: [1_000, ({ act, player }) => act.tell(player, 'Psst.')],
  telegraphs: [500, ({ act, me }) => act.telegraph(me, { radius: 1, windUpMs: 0 })],
  summons: [500, ({ act, me }) => act.summon(me, LEECH, 1, { forMs: 0 })],
  moves: [1_000, ({ act, me, random }) => act.moveTo(me, random.near(me, 900))],
  boosts: [1_000, ({ act, me, random }) => act.boost(me, { speed: random.between(1, 2) })],
} as const;

for (const [name, [count, action]] of Object.entries(FLOODS)) {
  test(`a flood of ${name} switches its script off, long before a client's queue is full`, () => {
    const run = (context) => {
      const [me] = context.monsters;
      const player = context.look.nearestPlayer(me, 1_000);
      for (let asked = 0; asked < count; asked++) action({ ...context, me, player });
    };
    const { arena } = duel({ run }, { tolerateFaults: true });
    arena.until(() => arena.events('fault').length > 0, 5_000);
    assert.match(textsOf(arena.events('fault')).join(), /^tested is switched off: .*sent a player more than 512 KiB/);
    assert.ok(arena.timeline.length < 20_000);
  });
}

test('telegraphs that land on a crowd together are charged to the script that gave them', () => {
  const run = ({ events, act }) => {
    for (const me of events.engaged)
      for (const _ of range(1_000)) act.telegraph(me, { radius: 500, windUpMs: 1_000, damage: 0 });
  };
  const { arena, grub, ann } = duel({ run }, { tolerateFaults: true });
  for (const _ of range(49)) arena.addPlayer();
  ann.hit(grub, 1);
  arena.step(2_000);
  assert.match(textsOf(arena.events('fault')).join(), /switched off: .*act\.telegraph/);
  assert.ok(arena.events('missed').length < 9_000);
});

test('a script can move 2,000 monsters in one view every two seconds, and tell every player something in every tick', () => {
  const herd = defineBehaviour({
    name: 'herd',
    monsters: [GRUB],
    timers: ['stroll'],
    run({ monsters, timers, act, random }) {
      for (const me of monsters) timers.stroll.every(me, 2_000);
      for (const me of timers.stroll.fired) act.moveTo(me, random.near(me, 300));
    },
  });
  const herald = defineSystem({
    name: 'herald',
    run({ world, act }) {
      for (const player of world.query(Player)) for (const _ of range(30)) act.tell(player, 'News.');
    },
  });
  const arena = createArena({ scripts: [herd, herald] });
  for (const _ of range(10)) arena.addPlayer();
  arena.addGroup(GRUB, 2_000);
  arena.step(20_500);
  assert.equal([arena.events('moved').length, arena.events('fault')], [20_000, []]);
});

test('monsters that a full view leaves out wake when a player comes, and sleep when it goes', () => {
  let awake = 0;
  const herd = defineBehaviour({
    name: 'herd',
    monsters: [GRUB],
    run: ({ monsters }) => void (awake = monsters.length),
  });
  const arena = createArena({ scripts: [herd] });
  arena.addGroup(GRUB, 600);
  arena.step(500);
  assert.is(awake, 0);
  const ann = arena.addPlayer();
  arena.step(2_000);
  assert.is(awake, 600);
  ann.leave();
  arena.step(1_000);
  awake = 0;
  arena.step(500);
  assert.is(awake, 0);
});

test.run();

import { defineBehaviour, defineComponent, Monster } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRUB, puppetDuel, textsOf } from '../support/scripted.ts';

test('a hook that sets itself off gets one generation a tick, until limits.summons ends it', () => {
  const generations = [];
  const hydra = defineBehaviour({
    name: 'hydra',
    monsters: [GRUB],
    run({ events, act, clock }) {
      if (events.spawned.length > 0) generations.push([clock.now, events.spawned.length]);
      for (const head of events.spawned) act.summon(head, GRUB, 10);
    },
  });
  const arena = createArena({ scripts: [hydra], tolerateFaults: true });
  arena.addPlayer();
  arena.addMonster(GRUB);
  const start = arena.now;
  arena.step(500);
  assert.equal(
    generations,
    [1, 10, 100, 1_000, 880].map((size, index) => [start + 50 * (index + 1), size]),
  );
  assert.match(textsOf(arena.events('fault')).join(), /limits\.summons/);
});

test('a run that asks for more actions than a tick allows has none of them carried out', () => {
  const { arena, grub, ann, inRun } = puppetDuel({}, { tolerateFaults: true });
  ann.hit(grub, 50);
  arena.step();
  inRun(({ act, me }) => {
    for (let asked = 0; asked <= 200_000; asked++) act.heal(me, 1);
  });
  assert.is(grub.hp, 50);
  assert.match(textsOf(arena.events('fault')).join(), /more than 200000 actions in one tick/);
});

test('a loop over a query meets each entity once, though it changes them and queries again', () => {
  const Marked = defineComponent({ name: 'marked', fields: {} });
  const { arena, inRun } = puppetDuel();
  arena.addGroup(GRUB, 9);
  const left = inRun(({ world }) => {
    for (const monster of world.query(Monster)) world.add(monster, Marked);
    const sizes = [];
    for (const monster of world.query(Monster, Marked)) {
      world.remove(monster, Marked);
      sizes.push(world.query(Monster, Marked).length);
    }
    return sizes;
  });
  assert.equal(left, [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
});

test.run();

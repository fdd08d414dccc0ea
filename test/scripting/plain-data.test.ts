import { deepStrictEqual } from 'node:assert';
import { inspect } from 'node:util';
import { defineComponent } from 'aushard';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRUB, puppetDuel } from '../support/scripted.ts';

const Plague = defineComponent({ name: 'plague', fields: { stacks: 0, strain: 'mild', isKnown: false } });
const FIVE = { stacks: 5, strain: 'mild', isKnown: false };

test('a component can be spread, destructured, cloned, listed and printed like a plain object', () => {
  puppetDuel().inRun(({ world, me, player }) => {
    world.add(me, Plague, { stacks: 5 });
    const plague = world.get(me, Plague);
    world.add(player, Plague, { ...plague });
    const { stacks, ...rest } = plague;
    const copies = [
      world.get(player, Plague),
      { stacks, ...rest },
      structuredClone(plague),
      JSON.parse(JSON.stringify(plague)),
      Object.fromEntries(Object.entries(plague)),
    ];
    for (const copy of copies) deepStrictEqual(copy, FIVE);
    assert.equal([inspect(plague), Object.hasOwn(plague, 'stacks')], [inspect(FIVE), true]);
  });
});

test("assigning one monster's state to another copies it, and leaves the two apart", () => {
  const { arena, inRun } = puppetDuel({ state: { rage: 0 } });
  arena.addMonster(GRUB);
  const rages = inRun(({ state, monsters: [x, y] }) => {
    state.of(x).rage = 5;
    Object.assign(state.of(y), state.of(x)).rage += 1;
    return [state.of(x).rage, state.of(y).rage];
  });
  assert.equal(rages, [5, 6]);
});

test('a component that is held keeps its values once it is removed, and no longer writes to its entity', () => {
  const stacks = puppetDuel().inRun(({ world, me }) => {
    world.add(me, Plague, { stacks: 5 });
    const held = world.get(me, Plague);
    world.remove(me, Plague);
    world.add(me, Plague, held);
    held.stacks = 9;
    return world.get(me, Plague).stacks;
  });
  assert.is(stacks, 5);
});

test("state that is held past a monster's life does not reach the next monster in its entity", () => {
  const { arena, inRun } = puppetDuel({ state: { rage: 0 } });
  const held = inRun(({ state, act, me }) => {
    act.despawn(me);
    return state.of(me);
  });
  arena.addMonster(GRUB);
  held.rage = 7;
  assert.is(
    inRun(({ state, me }) => state.of(me).rage),
    0,
  );
});

test('a write to a misspelt field, of the wrong type, or to shared parameters is an error', () => {
  puppetDuel({ state: { rage: 0 }, params: { radius: 1 } }).inRun(({ state, params, world, me }) => {
    assert.throws(() => Object.assign(state.of(me), { rgae: 1 }), /rgae/);
    assert.throws(() => Object.assign(state.of(me), { rage: '1' }), /holds a number/);
    assert.throws(() => Object.assign(params.of(me), { radius: 2 }), /read only/);
    assert.throws(() => world.add(me, Plague, { stack: 1 }), /no field stack; did you mean stacks\?/);
    assert.not(world.has(me, Plague));
  });
});

test.run();

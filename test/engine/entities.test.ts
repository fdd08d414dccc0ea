// What bitecs leaves to its user.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_CAP } from '../../src/contracts/characters.ts';
import { handleOf, NOBODY, resolve, spawn, storesOf } from '../../src/engine/entities.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { setGold } from '../../systems/items/inventory.ts';
import { dropGroundItem } from '../../systems/loot/ground-items.ts';
import { addGroup } from '../../systems/spawning/monsters.ts';
import { Arena, at, range } from '../support/arena.ts';

/** These count on through every life of an entity, which is their purpose. */
const COUNTERS = ['generation', 'statsVersion'];

const summon = ({ world, monsters }, count = 1) =>
  addGroup(world, { template: world.components.Monster.template[monsters[0].entity], centre: at(0), radius: 0, count });
const drop = ({ world }) => dropGroundItem(world, { tid: GOLD_TID, count: 1 }, at(0), { ownerId: 0 });

for (const [what, make] of Object.entries({ player: (arena) => arena.admit(), monster: summon, pile: drop })) {
  test(`a new ${what} has every field written, whatever its entity held before`, () => {
    const [clean, littered] = [0, 77].map((litter) => {
      const arena = new Arena({ monsters: [{}] });
      const { world } = arena;
      const entity = world.entityById.size + 1;
      for (const store of Object.values(world.components))
        for (const column of Object.values(store)) if ('length' in column) column[entity] = litter;
      make(arena);
      arena.step();
      const fields = storesOf(world, entity).flatMap((store) => Object.entries<any>(store));
      assert.ok(fields.length > 5);
      return fields.filter(([name]) => !COUNTERS.includes(name)).map(([name, column]) => [name, column[entity]]);
    });
    assert.equal(littered, clean);
  });
}

test('an entity past the capacity of the stores is an error, and not a lost write', () => {
  const { world } = new Arena();
  const add = (id) => spawn(world, { kind: 'npc', id, tid: 0, position: at(id) });
  const last = range(world.capacity - 1)
    .map(add)
    .at(-1);
  assert.is(world.components.Position.x[last], world.capacity - 2);
  assert.throws(() => add(-1), /the world is full/);
});

test('a world at every limit has room, even in a tick in which all its players are replaced', () => {
  const arena = new Arena({ monsters: [{}] });
  const players = range(16).map(() => arena.join());
  summon(arena, 64);
  for (const _ of range(70)) drop(arena);
  for (const player of players) player.leave();
  const newcomers = range(16).map(() => arena.admit());
  arena.step();
  assert.equal([arena.piles.length, newcomers.every(({ exists }) => exists)], [64, true]);
});

test("an entity is not used again in the tick of its leaving, and the next holder does not answer to the last one's handle", () => {
  const arena = new Arena();
  const ann = arena.join();
  const { entity } = ann;
  const handle = handleOf(arena.world, entity);
  ann.leave();
  assert.is.not(arena.join().entity, entity);
  assert.equal([arena.join().entity, resolve(arena.world, handle)], [entity, NOBODY]);
});

test('gold that its store would wrap or cut is an error, and changes nothing', () => {
  const arena = new Arena();
  const ann = arena.join(at(0), { gold: 5 });
  for (const gold of [-1, 0.5, GOLD_CAP + 1, 2 ** 32 + 1, Number.NaN])
    assert.throws(() => setGold(arena.world, ann.entity, gold), /no player can hold/);
  assert.is(ann.state.gold, 5);
});

test.run();

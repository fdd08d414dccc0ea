import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EntityLists } from '../../src/ecs/entity-lists.ts';
import { EntitySet } from '../../src/ecs/entity-set.ts';

const sorted = (entities) => [...entities].sort((a, b) => a - b);
const listOf = (lists, owner) => Array.from({ length: lists.length[owner] }, (_, index) => lists.at(owner, index));

test('entity lists hold what sets would, as they grow, shrink, empty and reuse freed room', () => {
  const operation = fc.record({
    verb: fc.constantFrom('add', 'add', 'delete', 'thin', 'empty'),
    owner: fc.integer({ min: 1, max: 5 }),
    first: fc.integer({ min: 1, max: 40 }),
    count: fc.constantFrom(1, 1, 2, 8, 9, 17, 70, 700),
  });
  const property = fc.property(fc.array(operation, { minLength: 15, maxLength: 40 }), (script) => {
    const lists = new EntityLists(800);
    const sets = Array.from({ length: 6 }, () => new Set());
    for (const { verb, owner, first, count } of script) {
      const set = sets[owner];
      if (verb === 'add' || verb === 'delete') {
        for (let entity = first; entity < first + count; entity++) {
          if (verb === 'delete' || !set.has(entity)) lists[verb](owner, entity);
          set[verb](entity);
        }
      } else {
        for (let index = lists.length[owner] - 1; index >= 0; index--) {
          if (verb === 'empty' || lists.at(owner, index) % 3 === 0) lists.deleteAt(owner, index);
        }
        for (const entity of set) if (verb === 'empty' || entity % 3 === 0) set.delete(entity);
      }
      assert.is(lists.has(owner, first + 1), set.has(first + 1));
      for (const [other, members] of sets.entries()) assert.equal(sorted(listOf(lists, other)), sorted(members));
    }
  });
  fc.assert(property, { seed: 11, numRuns: 60 });
});

test('an entity set holds what a set would, and draining gives it all once', () => {
  const operation = fc.tuple(
    fc.constantFrom('add', 'add', 'add', 'delete', 'delete', 'drain'),
    fc.integer({ min: 1, max: 7 }),
  );
  const property = fc.property(fc.array(operation, { minLength: 20, maxLength: 80 }), (script) => {
    const entities = new EntitySet(8);
    const model = new Set();
    for (const [verb, entity] of script) {
      if (verb === 'drain') {
        assert.equal(sorted(entities.drain()), sorted(model));
        model.clear();
      } else {
        entities[verb](entity);
        model[verb](entity);
      }
      assert.equal(sorted(entities.members.slice(0, entities.size)), sorted(model));
      for (let other = 1; other < 8; other++) assert.is(entities.has(other), model.has(other));
    }
  });
  fc.assert(property, { seed: 12, numRuns: 100 });
});

test('a backward walk over an entity set meets every member, while deleting some', () => {
  const entities = new EntitySet(10);
  for (let entity = 1; entity < 10; entity++) entities.add(entity);
  const met = [];
  for (let index = entities.size - 1; index >= 0; index--) {
    const entity = entities.members[index];
    met.push(entity);
    if (entity % 2 === 1) entities.delete(entity);
  }
  assert.equal(sorted(met), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
  assert.equal(sorted(entities.drain()), [2, 4, 6, 8]);
});

test.run();

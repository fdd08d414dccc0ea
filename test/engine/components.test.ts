// What follows from declaring a field.
import { createHash } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { defineComponent, flag, i32, object, time, u32 } from '../../src/ecs/component.ts';
import { ComponentRegistry } from '../../src/ecs/registry.ts';

const Angler = defineComponent({
  skill: i32({ initial: 1, saved: 'fishing.skill' }),
  catches: object<string[]>({ initial: () => [], saved: 'fishing.catches' }),
  castReadyAt: time({ saved: 'cast' }),
  isBaited: flag({ handedOff: true }),
  nibbles: i32({ public: true }),
  lives: u32({ survivesReuse: true }),
  socket: i32({ hidden: true }),
});
const [ANN, BEA] = [1, 2];

function pond() {
  const registry = new ComponentRegistry({ Angler }, { capacity: 3 });
  const store = registry.stores.Angler;
  for (const entity of [ANN, BEA]) registry.reset(store, entity);
  const ann = { skill: 7, catches: ['carp'], castReadyAt: 1_500, isBaited: 1, nibbles: 3, lives: 2, socket: 9 };
  for (const [name, value] of Object.entries(ann)) store[name][ANN] = value;
  const valuesOf = (entity) => Object.values(store).map((column) => column[entity]);
  return { registry, store, valuesOf };
}

test('a reset gives every field its initial value, but for one that survives reuse', () => {
  const { registry, store, valuesOf } = pond();
  registry.reset(store, ANN);
  assert.equal(valuesOf(ANN), [1, [], 0, 0, 0, 2, 0]);
  assert.is.not(store.catches[ANN], store.catches[BEA]);
});

test('scripts read the public fields, and no others', () => {
  const { registry, store } = pond();
  assert.equal(registry.readPublic(store, ANN), { nibbles: 3 });
});

test('saved fields come back, a time as what was left of it, and later changes do not reach the save', () => {
  const { registry, store, valuesOf } = pond();
  const [state, times] = [registry.save(ANN), registry.saveTimes(ANN, 1_000)];
  store.catches[ANN].push('pike');
  assert.equal([state, times], [{ fishing: { skill: 7, catches: ['carp'] } }, { cast: 500 }]);
  registry.load(BEA, state);
  registry.loadTimes(BEA, 9_000, times);
  assert.equal(valuesOf(BEA), [7, ['carp'], 9_500, 0, 0, 0, 0]);
  assert.is(registry.saveTimes(ANN, 1_500), undefined);
});

test('a character that was stored before a field existed gets its initial value', () => {
  const { registry, valuesOf } = pond();
  registry.load(BEA, { gold: 5 });
  assert.equal(valuesOf(BEA), [1, [], 0, 0, 0, 0, 0]);
});

test('a handoff carries its fields, and times by the next zone’s clock', () => {
  const { registry, valuesOf } = pond();
  registry.applyHandoff(BEA, 50_000, registry.serialiseHandoff(ANN, 2_000));
  assert.equal(valuesOf(BEA), [1, [], 49_500, 1, 0, 0, 0]);
});

test('every field that is not hidden is in the state hash', () => {
  const hashWith = (changed?: string) => {
    const { registry, store } = pond();
    if (changed) store[changed][ANN] = changed === 'catches' ? ['pike'] : 0;
    const hash = createHash('sha256');
    registry.updateHash(hash);
    return hash.digest('hex');
  };
  assert.equal(
    Object.keys(Angler).filter((name) => hashWith(name) === hashWith()),
    ['socket'],
  );
});

test('two fields cannot be saved under one key', () => {
  assert.throws(
    () => new ComponentRegistry({ Angler, Twin: Angler }, { capacity: 1 }),
    /two fields are saved as fishing.skill/,
  );
});

test.run();

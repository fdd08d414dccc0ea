import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Timer } from '../../src/ecs/timers.ts';

const CAPACITY = 8;

test('timers fire as a plain list of deadlines would, through any sets, repeats and cancels', () => {
  const ticks = fc.oneof(fc.integer({ min: -3, max: 20 }), fc.constantFrom(1_024, 2_047, 2_048, 2_049, 4_096, 5_000));
  const operation = fc.record({
    verb: fc.constantFrom('set', 'set', 'repeat', 'cancel'),
    entity: fc.integer({ min: 1, max: CAPACITY - 1 }),
    ticks,
    extraMs: fc.constantFrom(0, 0, 1, -1, 0.5),
    ticksAfter: fc.constantFrom(0, 0, 1, 1, 7, 30, 2_048),
  });
  const firstTicks = fc.constantFrom(0, 2_040, 2 ** 31 - 5, 2 ** 40);
  const operations = fc.array(operation, { minLength: 10, maxLength: 30 });
  const property = fc.property(fc.constantFrom(10, 33, 50), firstTicks, operations, (tickMs, firstTick, script) => {
    const timer = new Timer(CAPACITY, tickMs, firstTick);
    const deadlines = new Map();
    const waiting = new Set();
    let tick = firstTick;
    const advance = (count) => {
      for (const end = tick + count; tick < end; ) {
        const fired = timer.takeDue(++tick);
        const due = [...waiting].filter((entity) => deadlines.get(entity) <= tick * tickMs);
        if (fired.length + due.length === 0) continue;
        assert.equal(
          [...fired].sort((a, b) => a - b),
          due.sort((a, b) => a - b),
        );
        for (const entity of due) waiting.delete(entity);
      }
    };
    for (const { verb, entity, ticks: delay, extraMs, ticksAfter } of script) {
      const ms = delay * tickMs + extraMs;
      if (verb === 'cancel') {
        timer.cancel(entity);
        waiting.delete(entity);
      } else if (verb === 'repeat' && deadlines.has(entity)) {
        timer.repeat(entity, ms);
        deadlines.set(entity, deadlines.get(entity) + ms);
        waiting.add(entity);
      } else {
        timer.set(entity, tick * tickMs + ms);
        deadlines.set(entity, tick * tickMs + ms);
        waiting.add(entity);
      }
      advance(ticksAfter);
      assert.is(timer.isSet(entity), waiting.has(entity));
    }
    advance(5_001);
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test('a timer repeated as it fires does not drift, though its period is no whole number of ticks', () => {
  const timer = new Timer(CAPACITY, 50, 0);
  timer.set(1, 845);
  let firings = 0;
  for (let tick = 1; tick <= 16_900; tick++) {
    for (const entity of timer.takeDue(tick)) {
      assert.is(tick, Math.ceil((845 * ++firings) / 50));
      timer.repeat(entity, 845);
    }
  }
  assert.is(firings, 1_000);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Meter } from '../../src/ecs/meter.ts';
import { schedule } from '../../src/engine/schedule.ts';
import { SYSTEMS } from '../../systems/index.ts';
import { Arena } from '../support/arena.ts';

/** Runs `body` with a clock that moves only when told to. */
function withClock(body) {
  let now = 0;
  performance.now = () => now;
  try {
    body((ms) => {
      now += ms;
    });
  } finally {
    delete performance.now;
  }
}

test('systems run in the order given, once a tick, after the clock has advanced', () => {
  const { world } = new Arena();
  const ran = [];
  const systems = ['b', 'a', 'c'].map((name) => ({ name, run: ({ now }) => ran.push(`${name} ${now}`) }));
  const tick = schedule(systems, new Meter());
  tick(world);
  tick(world);
  assert.equal(ran, ['b 50', 'a 50', 'c 50', 'b 100', 'a 100', 'c 100']);
});

test('two systems with one name are refused, by that name', () => {
  const named = (...names) => names.map((name) => ({ name, run() {} }));
  assert.throws(() => schedule(named('loot', 'death', 'loot'), new Meter()), /loot/);
  assert.throws(() => schedule(named('cleanup'), new Meter()), /cleanup/);
});

test("each of the game's systems has a time of its own", () => {
  const meter = new Meter();
  schedule(SYSTEMS, meter)(new Arena().world);
  const { sections } = meter.takeTick();
  for (const { name } of SYSTEMS) assert.ok(Number.isFinite(sections.get(name)), name);
});

test("a system's time is filed under its name", () => {
  const { world } = new Arena();
  withClock((spend) => {
    const meter = new Meter();
    const systems = [2, 5].map((ms) => ({ name: `takes ${ms}`, run: () => spend(ms) }));
    schedule(systems, meter)(world);
    const { sections, totalMs } = meter.takeTick();
    assert.equal([sections.get('takes 2'), sections.get('takes 5'), totalMs], [2, 5, 7]);
  });
});

test('nested work is counted once, idle time not at all, and each tick starts from nothing', () => {
  withClock((spend) => {
    const meter = new Meter();
    const inner = meter.timed('inner', spend);
    const outer = meter.timed('outer', (value) => {
      spend(1);
      inner(10);
      spend(2);
      return value * 2;
    });
    spend(1_000);
    assert.is(outer(21), 42);
    spend(1_000);
    meter.timed('inner', spend)(100);
    const { sections, totalMs } = meter.takeTick();
    assert.equal([Object.fromEntries(sections), totalMs], [{ inner: 110, outer: 3 }, 113]);
    assert.is(meter.takeTick().totalMs, 0);
  });
});

test('work that throws is counted, and what follows it is not put down to it', () => {
  withClock((spend) => {
    const meter = new Meter();
    const failing = meter.timed('failing', () => {
      spend(4);
      throw new Error('broken');
    });
    assert.throws(() => failing(undefined), /broken/);
    spend(1_000);
    meter.timed('next', spend)(1);
    assert.equal(Object.fromEntries(meter.takeTick().sections), { failing: 4, next: 1 });
  });
});

test.run();

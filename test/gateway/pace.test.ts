import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FlushPace } from '../../src/roles/gateway/flush-pace.ts';
import { AdmissionPace } from '../../src/roles/zone/admission-pace.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';

/** Gives a function that works for a while, flushes all that it can afford, and says how much that was. */
function flusher(overrides = {}) {
  let now = 0;
  const pace = new FlushPace(resolveSettings(overrides), () => now);
  return (workMs: number, msPerWrite: number) => {
    let writes = 0;
    for (let tick = 0; tick < 200; tick++) {
      now += workMs;
      writes = pace.plan();
      pace.time(() => {
        now += writes * msPerWrite;
        return writes;
      });
    }
    return writes;
  };
}

test('a flush fills what the rest of the work leaves of half a tick, at the cost that writes have had', () => {
  const settle = flusher();
  const settled = [settle(5, 0.02), settle(15, 0.02), settle(15, 0.1), settle(26, 0.1), settle(5, 0.02)];
  for (const [index, expected] of [1_000, 500, 100, 0, 1_000].entries())
    assert.ok(Math.abs(settled[index] - expected) <= 1, String(settled));
});

test('cheap writes stop at net.writes_per_tick', () => {
  assert.is(flusher({ 'net.writes_per_tick': 700 })(1, 0.001), 700);
});

test('admissions slow to one a second while ticks are crowded, and recover', () => {
  const pace = new AdmissionPace(resolveSettings({ 'limits.admissions_per_tick': 10 }));
  const admitted = (ticks: number, tickMs: number) => {
    let count = 0;
    for (let tick = 0; tick < ticks; tick++) {
      pace.noteTick(tickMs);
      count += pace.take();
    }
    return count;
  };
  assert.equal([admitted(20, 44), admitted(1, 46)], [200, 5]);
  admitted(20, 80);
  assert.is(admitted(200, 80), 10);
  admitted(10, 10);
  assert.is(admitted(20, 10), 200);
});

test.run();

import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { busyClock } from '../../src/deploy/busy-clock.ts';
import { startProfile } from '../../src/deploy/profile.ts';
import { tempFolder } from '../support/folders.ts';

test('under the profiler, waiting does not count as work', async () => {
  const endProfile = await startProfile(join(tempFolder(), 'idle.cpuprofile'));
  const [cpu, before] = [process.cpuUsage(), busyClock()];
  await delay(300);
  const [busyMs, { user, system }] = [busyClock() - before, process.cpuUsage(cpu)];
  await endProfile();
  assert.ok(busyMs <= (user + system) / 1_000 + 0.01, `${busyMs} ms`);
});

test.run();

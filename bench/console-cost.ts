// What an open console costs the tick's thread, HTTP included. Run it with `node dist/bench/console-cost.js`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { pino } from 'pino';
import { Random } from '../src/base/random.ts';
import { FirstId } from '../src/contracts/characters.ts';
import { startShard } from '../src/deploy/shard.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import { SESSION_COOKIE } from '../src/web/site.ts';
import { buildScenario } from './scenarios.ts';

const MONSTERS = 100_000;
const ROUNDS = 5;
const ROUND_MS = 5_000;

/**
 * Polls as the console's World view does with an entity selected. Runs in another process, so only the server is timed.
 */
async function poll(site: string, cookie: string): Promise<void> {
  async function keepAsking(path: () => string, pauseMs: number): Promise<never> {
    for (;;) {
      const response = await fetch(`${site}/console/api/${path()}`, { headers: { cookie } });
      if (!response.ok) throw new Error(`${path()} gave ${response.status}`);
      await response.arrayBuffer();
      process.send?.('polling');
      await delay(pauseMs);
    }
  }
  await Promise.all([
    keepAsking(() => 'map', 200),
    keepAsking(() => `entity/${FirstId.monster}`, 400),
    keepAsking(() => `status?after=${Date.now() - 1_000}`, 900),
  ]);
}

async function measure(): Promise<void> {
  const dataFolder = mkdtempSync(join(tmpdir(), 'aushard-bench-'));
  const settings = resolveSettings({ 'net.login_port': 0, 'net.world_port': 0, 'net.http_port': 0 });
  const { content } = buildScenario({ scenario: 'field', players: MONSTERS / 10, monsters: MONSTERS }, new Random(1));
  const shard = await startShard({ settings, content, dataFolder, log: pino({ level: 'warn' }), behaviourFolders: [] });
  const { realm, zone } = shard.roles;
  const gm = await realm.web.setUp({
    key: realm.web.openSetup() ?? '',
    account: 'bench',
    password: 'bench password',
    address: '127.0.0.1',
  });
  if (!gm.ok) throw new Error(`no GM: ${gm.reason}`);

  async function busyMsPerTick(): Promise<number> {
    const [before, firstTick] = [performance.eventLoopUtilization(), zone.world.tick];
    await delay(ROUND_MS);
    return performance.eventLoopUtilization(before).active / (zone.world.tick - firstTick);
  }

  for (let round = 0; round <= ROUNDS; round++) {
    const closed = await busyMsPerTick();
    const poller = fork(fileURLToPath(import.meta.url), [
      `http://127.0.0.1:${shard.ports.http}`,
      `${SESSION_COOKIE}=${gm.token}`,
    ]);
    await once(poller, 'message');
    const open = await busyMsPerTick();
    if (!poller.kill()) throw new Error('the console stopped asking');
    // The first round warms the code up.
    if (round > 0)
      console.log(
        `ms a tick: ${closed.toFixed(2)} closed, ${open.toFixed(2)} open, ${(open - closed).toFixed(2)} added`,
      );
  }
  await shard.stop();
  rmSync(dataFolder, { recursive: true });
}

await (process.send ? poll(process.argv[2], process.argv[3]) : measure());

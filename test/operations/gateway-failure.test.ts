import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
// Built, because a thread cannot load TypeScript.
import { startShard } from '../../dist/src/deploy/shard.js';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { keptLogs } from '../support/logs.ts';
import { play } from '../support/socket-player.ts';
import { starter } from '../support/stepped-shard.ts';

test('when a gateway thread dies, its players are saved and let go, and another takes its port', async () => {
  const workers = [];
  const keepWorker = (worker) => workers.push(worker);
  process.on('worker', keepWorker);
  const { logs, keep } = keptLogs();
  const ports = { 'net.login_port': 0, 'net.world_port': 0, 'net.http_port': 0 };
  const settings = resolveSettings({ ...ports, 'net.gateways': 1, 'auth.argon2_memory_kib': 8, 'gm.money': 0 });
  const log = pino({}, { write: keep });
  const shard = await startShard({ settings, content: starter, dataFolder: tempFolder(), log, behaviourFolders: [] });
  const gatewayThread = workers.at(-1);
  try {
    const address = `127.0.0.1:${shard.ports.login}`;
    const ann = await play(address, 'Ann');
    await ann.talk.command('/money 9');
    await gatewayThread.terminate();
    await ann.channel.closed;
    await eventually(() => shard.roles.zone.world.names.size === 0);
    const again = await eventually(() => play(address, 'Ann').catch(() => undefined));
    assert.is(again.model.self.gold, 9);
    assert.is(logs.filter(({ msg }) => msg.includes('gateway thread failed')).length, 1);
  } finally {
    process.off('worker', keepWorker);
    await shard.stop();
  }
});

test.run();

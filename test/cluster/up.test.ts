import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SETTINGS as SCHEMA } from '../../src/settings/schema.ts';
import { isAt, needsNats, teleport, withCluster } from '../support/cluster.ts';
import { addressesOf, aushard, eventually, FREE_PORTS, json, launch } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play } from '../support/socket-player.ts';

const ORC_VILLAGE = { x: 136_249, z: 512_721 };
const SETTINGS = ['gm.move=0', 'gm.money=0', 'cluster.lease_seconds=3'].flatMap((text) => ['--set', text]);

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const descendantsOf = (pid: number | string): string[] =>
  (readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []).flatMap((child) => [
    child,
    ...descendantsOf(child),
  ]);

needsNats(test)('cluster up runs everything, replaces what dies, and saves everyone as it stops', async () => {
  const data = tempFolder();
  const up = launch(['cluster', 'up', '--data', data, ...FREE_PORTS, ...SETTINGS, '--set=metrics.token=hush-hush']);
  const status = () => json('cluster', 'status', '--data', data);
  try {
    const { ports, zones, nats, probes } = await up.ready();
    const first = await status();
    assert.equal([zones.length, first.healthy, first.spares.length, first.gateways[0].ports], [2, true, 1, ports]);
    assert.match(
      (await aushard(['cluster', 'status', '--data', data])).stdout,
      /^zone zone-2 +serving +\S+ +\d+ +http:\S+ +0$/m,
    );
    assert.match((await aushard(['cluster', 'up', '--data', data])).stderr, 'is in use by process');

    assert.match((await aushard(['cluster', 'status', '--nats', nats])).stderr, 'refused the credentials');
    assert.ok((await json('cluster', 'status', '--nats', nats, '--data', data)).healthy);
    const token = JSON.parse(readFileSync(join(data, 'nats/connection.json'), 'utf8')).settings['nats.token'];
    assert.match(token, /^\w{64}$/);
    assert.not.match(JSON.stringify(up.logs), token);
    if (process.platform === 'linux') {
      const commandLines = descendantsOf(up.pid).map((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
      assert.match(commandLines.join(), 'nats-server');
      assert.not.match(commandLines.join(), new RegExp(`${token}|hush-hush`));
      const isShared = (file) => (statSync(join(data, file), { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
      assert.equal(readdirSync(data, { recursive: true }).filter(isShared), []);
    }
    assert.equal(probes.map(({ role }) => role).sort(), ['gateway', 'realm', 'spare', 'zone', 'zone']);
    for (const site of [addressesOf(ports).site, ...probes.map(({ url }) => url)]) {
      assert.is((await fetch(`${site}/metrics`)).status, 401);
      assert.is((await fetch(`${site}/metrics`, { headers: { authorization: 'Bearer hush-hush' } })).status, 200);
    }

    const player = await play(addressesOf(ports).address, 'traveller');
    await teleport(player, ORC_VILLAGE);
    process.kill(first.zones[1].owner.pid, 'SIGKILL');
    await hear(player, 'back in play');
    assert.ok(isAt(player, ORC_VILLAGE));
    const last = await eventually(async () =>
      [await status()].find(({ healthy, spares }) => healthy && spares.length === 1),
    );
    player.talk.say('/money 123');
    await player.until(() => player.model.self.gold === 123);

    if (process.platform !== 'win32') process.kill(last.realm.pid, 'SIGSTOP');
    assert.is(await up.stop('SIGINT'), 0);
    assert.is((await json('db', 'check', '--data', data)).gold, 123);
    const everyone = [last.realm, ...last.gateways, ...last.spares, ...last.zones.map(({ owner }) => owner)];
    assert.equal(
      everyone.filter(({ pid }) => isAlive(pid)),
      [],
    );
    assert.match((await aushard(['cluster', 'status', '--nats', nats])).stderr, `cannot reach NATS at ${nats}`);
  } finally {
    await up.stop();
  }
});

needsNats(test)("status finds a cluster up on the operator's NATS, and a restart's countdown stops it", async () => {
  const [data, configFile] = [tempFolder(), join(tempFolder(), 'nats.conf')];
  writeFileSync(configFile, 'authorization { token: "open-sesame" }\n');
  await withCluster({ configFile }, async ({ url, processes }) => {
    const sets = ['nats.token=open-sesame', 'cluster.name=other', 'restart.stops_shard=true', 'gm.announce_restart=0'];
    const args = ['--data', data, '--nats', url, '--zones=1', ...sets.map((text) => `--set=${text}`)];
    const up = launch(['cluster', 'up', ...args, ...FREE_PORTS, ...SETTINGS]);
    processes.push(up);
    const player = await play(addressesOf((await up.ready()).ports).address, 'last');
    assert.ok((await json('cluster', 'status', '--data', data)).healthy);

    player.talk.say('/announce_restart 0 1');
    await hear(player, 'restarting now');
    assert.is(await up.exited, 0);
    assert.equal([up.logs.filter(({ level }) => level >= 50), existsSync(join(data, 'nats'))], [[], false]);
    assert.is(up.logs.at(-1).msg, 'stopped; everyone is saved');
  });
});

test('a setting counts as given even if it has the value of its default', async () => {
  const [data, set] = [tempFolder(), (key) => `--set=${key}=${SCHEMA[key].fallback}`];
  const refusalOf = async (...args) => (await aushard(['cluster', 'up', '--data', data, ...args])).stderr;
  assert.match(await refusalOf(set('cluster.zones'), '--zones=2'), 'cluster.zones names the zones already');

  // A file in place of the data folder stops it after the settings are checked, and before anything is dialled.
  rmSync(data, { recursive: true });
  writeFileSync(data, '');
  assert.match(await refusalOf('--set=nats.user=shard'), 'nats.user is for a NATS server of yours');
  assert.match(await refusalOf('--set=nats.user=shard', set('nats.url')), data);
});

needsNats(test)('bench swarm --cluster plays in two zones, and counts the CPU of every role', async () => {
  const report = await json('bench', 'swarm', '--cluster', '--players', '40', '--seconds', '2', '--warm-up', '1');
  const costs = Object.values<any>(report.cluster.roles).map((role) => role.cpuMsPerPlayerSecond);
  assert.equal([report.dropped, report.cluster.zones, report.monsters], [0, 2, 400]);
  assert.ok(costs.every((cost) => cost > 0) && report.ownActionMs.samples > 0 && report.bytesPerPlayerSecond > 0);
  assert.ok(Math.abs(costs.reduce((sum, cost) => sum + cost) - report.serverCpuMsPerPlayerSecond) < 0.01);
});

test.run();

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import { connect } from '@nats-io/transport-node';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replicateLeases } from '../../src/links/nats/leases.ts';
import { startNatsServer } from '../../src/links/nats/nats-server.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { EAST, needsNats, teleport, withCluster } from '../support/cluster.ts';
import { aushard, eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { OPEN_COMMANDS } from './hoppers.ts';

/** Each is named by its index. */
async function startThreeServers() {
  const holders = range(3).map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(holders.map((holder) => once(holder, 'listening')));
  const addresses = holders.map((holder) => `127.0.0.1:${(holder.address() as AddressInfo).port}`);
  const routes = JSON.stringify(addresses.map((address) => `nats://${address}`));
  await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
  return Promise.all(
    addresses.map((address, index) => {
      const configFile = join(tempFolder(), 'nats.conf');
      writeFileSync(
        configFile,
        `server_name: "${index}"\ncluster { name: test, listen: "${address}", routes: ${routes} }`,
      );
      return startNatsServer({ port: 0, storeFolder: tempFolder(), configFile });
    }),
  );
}

needsNats(test)(
  "on three NATS servers, play outlasts the loss of the leases' leader, and an older bucket gains replicas",
  async () => {
    const servers = await startThreeServers();
    const urls = servers.map(({ port }) => `nats://127.0.0.1:${port}`);
    const nats = await connect({ servers: urls });
    try {
      const { streams } = await jetstreamManager(nats, { checkAPI: false, timeout: 1_000 });
      const infoOf = (name: string) => streams.info(`KV_${name}-leases`).catch(() => undefined);
      const settingsOf = (name: string) => resolveSettings({ 'nats.url': urls.join(), 'cluster.name': name });
      const create = (name: string, replicas: number) =>
        eventually(() => new Kvm(nats).create(name, { ttl: 5_000, replicas, timeout: 1_000 }).catch(() => false));
      // It can be made only once all three servers have met.
      await create('probe', 3);
      await create('older-leases', 1);
      await replicateLeases(nats, settingsOf('older'));
      await eventually(async () => (await infoOf('older'))?.config.num_replicas === 3);

      await withCluster({ leaseSeconds: 5, set: OPEN_COMMANDS }, async (cluster) => {
        const { gateway, west, east } = await cluster.startAll({ natsUrl: urls.join() });
        const player = await cluster.play(gateway, 'steady');
        const { leader } = await eventually(async () => {
          const group = (await infoOf('aushard'))?.cluster;
          return group?.replicas?.filter(({ current }) => current).length === 2 && group;
        });

        const logs = () => [west, east].flatMap((zone) => zone.logs.splice(0));
        logs();
        servers[Number(leader)].child.kill('SIGKILL');
        await eventually(async () => ![undefined, leader].includes((await infoOf('aushard'))?.cluster.leader));
        await eventually(async () => (await aushard(['cluster', 'status', '--nats', urls.join()])).status === 0);
        await cluster.untilHealthy(gateway);
        await teleport(player, EAST);
        player.talk.say('/money 9');
        await eventually(async () => (await cluster.check()).gold === 9);
        assert.not.match(JSON.stringify(logs()), 'lost a zone');
      });
    } finally {
      await nats.close();
      for (const { child } of servers) child.kill('SIGKILL');
    }
  },
);

test.run();

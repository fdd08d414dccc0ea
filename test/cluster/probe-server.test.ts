import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ProbeServer } from '../../src/deploy/cluster/probe-server.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';

const servers: ProbeServer[] = [];
test.after(() => servers.forEach((server) => server.close()));

function open(given = {}) {
  servers.push(new ProbeServer('realm', resolveSettings({ 'metrics.port': 0, ...given })));
  return servers.at(-1).open();
}

test('processes that share a host take the next free port, and are unhealthy until they have joined', async () => {
  const taken = Number(new URL(await open()).port);
  const site = await open({ 'metrics.port': taken });
  assert.ok(Number(new URL(site).port) > taken);
  const response = await fetch(`${site}/healthz`);
  assert.equal([response.status, await response.text()], [503, 'it has not joined the cluster yet\n']);
  assert.match(await (await fetch(`${site}/metrics`)).text(), /^aushard_process_healthy 0$/m);
});

test('without a token, metrics are refused on a public shard and through a proxy', async () => {
  assert.is((await fetch(`${await open({ 'net.host': '0.0.0.0' })}/metrics`)).status, 403);
  const headers = { 'x-forwarded-for': '203.0.113.9' };
  assert.is((await fetch(`${await open()}/metrics`, { headers })).status, 403);
});

test.run();

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { connectOnce } from '../../src/links/nats/connect.ts';
import { Membership } from '../../src/links/nats/membership.ts';
import { Mesh } from '../../src/links/nats/mesh.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { needsNats, withCluster } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

test('a missing credentials file is named, and a TLS handshake that is cut off is no fault of the settings', async () => {
  const server = createServer((socket) => {
    socket.write('INFO {"tls_required":true}\r\n');
    socket.once('data', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `tls://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const failureWith = (more) => connectOnce(resolveSettings({ 'nats.url': url, ...more })).then(String, String);
  const missing = join(tempFolder(), 'shard.creds');
  assert.match(await failureWith({ 'nats.credentials_file': missing }), `cannot read ${missing} (ENOENT)`);
  assert.match(await failureWith({}), `cannot reach NATS at ${url}`);
  server.close();
});

needsNats(test)('nats.token opens a server that asks for it, and a wrong one does not', async () => {
  const configFile = join(tempFolder(), 'nats.conf');
  writeFileSync(configFile, 'authorization { token: "open-sesame" }\n');
  await withCluster({ configFile }, async ({ url }) => {
    const connectWith = (token: string) => connectOnce(resolveSettings({ 'nats.url': url, 'nats.token': token }));
    await (await connectWith('open-sesame')).close();
    assert.match(await connectWith('wrong-one').then(String, String), 'refused the credentials');
  });
});

needsNats(test)('a lease is lost only to another holder, and not to a NATS that refuses writes', () =>
  withCluster({}, async ({ url }) => {
    const member = await Membership.join(resolveSettings({ 'nats.url': url }), pino({ level: 'silent' }));
    const { leases } = member as any;
    try {
      await member.take('test', () => ({ id: 'own' }) as never);
      leases.renew = async () => undefined;
      assert.match(await member.renew().catch(String), 'NATS refused');
      delete leases.renew;
      assert.is(await member.renew(), 'held');
      await leases.take('test', { id: 'other' }, () => true);
      assert.is(await member.renew(), 'lost');
    } finally {
      await member.nats.close();
    }
  }),
);

needsNats(test)('a call outlasts minutes without NATS, but not a peer that alone is silent for as long', () =>
  withCluster({}, async (cluster) => {
    const [settings, log] = [resolveSettings({ 'nats.url': cluster.url }), pino({ level: 'silent' })];
    const member = await Membership.join(settings, log);
    const [asker, answerer] = [new Mesh(member, settings, log), new Mesh(member, settings, log)];
    const takeLease = () => member.take('test', () => ({ id: asker.id }) as never);
    asker.serve({});
    answerer.serve<any>({ echo: (text) => text });
    const now = performance.now.bind(performance);
    let skippedMs = 0;
    performance.now = () => now() + skippedMs;

    /** Gives the answer or the error, once the call has failed for two minutes. */
    async function callInVain(id: string, meanwhile: () => unknown) {
      const outcome = asker.peer<any>(id).call('echo', 'hello').catch(String);
      await eventually(() => asker.lineTo(id).failingSince);
      skippedMs += 120_000;
      await meanwhile();
      return outcome;
    }

    try {
      await takeLease();
      await cluster.stopNats();
      const restart = async () => {
        const { outMsgs } = member.nats.stats();
        await eventually(() => !asker.lineTo(answerer.id) || member.nats.stats().outMsgs > outMsgs);
        await cluster.startNats();
      };
      assert.is(await callInVain(answerer.id, restart), 'hello');
      assert.match(await callInVain('nobody', takeLease), 'a process of the cluster has gone');
    } finally {
      performance.now = now;
      for (const mesh of [asker, answerer]) mesh.close();
      await member.nats.close();
    }
  }),
);

test.run();

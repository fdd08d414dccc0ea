import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { REALM_KEY } from '../../src/links/nats/member-records.ts';
import { Membership } from '../../src/links/nats/membership.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { needsNats, withCluster } from '../support/cluster.ts';
import { addressesOf, aushard, environment, MAIN } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const ONE_ZONE = { set: ['cluster.zones=world'] };
const NO_SCRIPTS = ['--behaviours', tempFolder()];
const it = (name: string, options, body) => needsNats(test)(name, () => withCluster(options, body));

const ordersOf = (parts: string[]): string[][] =>
  parts.length < 2
    ? [parts]
    : parts.flatMap((first) => ordersOf(parts.filter((part) => part !== first)).map((rest) => [first, ...rest]));

/** The roles' six orders, with NATS at each place in turn. With AUSHARD_ALL_ORDERS, all 24. */
const orders = process.env.AUSHARD_ALL_ORDERS
  ? ordersOf(['nats', 'realm', 'gateway', 'zone'])
  : ordersOf(['realm', 'gateway', 'zone']).map((roles, index) => roles.toSpliced(index % 4, 0, 'nats'));

for (const order of orders) {
  it(`a player gets in after a start in the order ${order.join(', ')}`, ONE_ZONE, async (cluster) => {
    await cluster.stopNats();
    const started = {};
    for (const part of order) {
      if (part === 'nats') await cluster.startNats();
      else started[part] = cluster.begin(part, NO_SCRIPTS);
      await started[part]?.logged(({ msg }) => msg === 'ready' || msg === 'waiting for NATS');
    }
    const gateway = addressesOf((await started['gateway'].ready()).ports);
    await cluster.untilHealthy(gateway);
    assert.is((await cluster.play(gateway, 'early')).model.others('npc').length, 4);
  });
}

it('a zone whose scripts save in its first tick is served, and stays so', ONE_ZONE, async (cluster) => {
  const folder = tempFolder();
  writeFileSync(
    join(folder, 'eager.ts'),
    `import { defineSystem } from 'aushard';
    export default defineSystem({ name: 'eager', saved: true, state: { ticks: 0 }, run({ state, log }) {
      if (++state.ticks === 20) log.info('twenty');
    } });`,
  );
  const [, zone] = await Promise.all([cluster.start('realm'), cluster.start('zone', ['--behaviours', folder])]);
  const isLoss = ({ msg }) => msg.startsWith('lost a zone');
  await zone.logged((line) => line.msg === 'twenty' || isLoss(line));
  assert.equal(zone.logs.filter(isLoss), []);
});

async function refusalOf(started): Promise<string> {
  assert.is(await started.exited, 1);
  assert.is(started.errors.length, 1);
  return started.errors[0];
}

it('a process with other tables, settings version or build is refused, by name', {}, async (cluster) => {
  const realm = await cluster.start('realm');
  const content = tempFolder();
  cpSync(STARTER_CONTENT, content, { recursive: true });
  const items = join(content, 'itemdatatable.txt');
  writeFileSync(items, readFileSync(items, 'utf8').replace('Redroot Tonic', 'Redroot Brew'));
  const [tables, settings] = await Promise.all([
    refusalOf(cluster.begin('zone', ['--content', content])),
    refusalOf(cluster.begin('gateway', ['--set', 'world.tick_ms=40'])),
  ]);
  assert.match(tables, `does not match the realm (process ${realm.pid} on `);
  assert.match(tables, /: table itemdatatable\S* differs; start/);
  assert.match(settings, 'world.tick_ms is 40 here and 50 there');

  const [root, copy] = [join(MAIN, '../../../..'), tempFolder()];
  for (const name of ['dist', 'content', 'package.json'])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const startCopy = () => {
    const args = [join(copy, 'dist/src/cli/main.js'), 'start', '--role=gateway', '--nats', cluster.url];
    return spawnSync(process.execPath, args, { env: environment, encoding: 'utf8', timeout: 60_000 }).stderr;
  };
  // The same build elsewhere gets as far as its settings.
  assert.match(startCopy(), /: cluster.zones is/);
  appendFileSync(join(copy, 'dist/systems/index.js'), 'void 0;');
  assert.match(startCopy(), /: version is \S+ \(build \w+\) here and \S+ \(build \w+\) there/);

  await realm.stop();
  const member = await Membership.join(resolveSettings({ 'nats.url': cluster.url }), pino({ level: 'silent' }));
  await member.take(REALM_KEY, () => ({ id: '1', role: 'realm', host: 'far', pid: 1, terms: { version: '9.9.9' } }));
  assert.match(
    await refusalOf(cluster.begin('zone')).finally(() => member.leave()),
    /version is .* here and 9\.9\.9 there/,
  );
});

const secured = tempFolder();
const [key, cert, configFile] = ['key.pem', 'cert.pem', 'nats.conf'].map((name) => join(secured, name));

needsNats(test)('NATS credentials and TLS are settings, and wrong ones are named', async () => {
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  const kind = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...kind, ...subject, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const tls = `tls { cert_file: ${JSON.stringify(cert)}, key_file: ${JSON.stringify(key)} }`;
  writeFileSync(configFile, `${tls}\nauthorization { user: shard, password: "open-sesame" }\n`);
  const set = ['nats.user=shard', 'nats.password=open-sesame', `nats.tls_ca_file=${cert}`, ...ONE_ZONE.set];

  await withCluster({ configFile, set }, async (cluster) => {
    const [password, authority] = await Promise.all(
      ['nats.password=wrong-one', 'nats.tls_ca_file='].map((wrong) =>
        refusalOf(cluster.begin('gateway', ['--set', wrong])),
      ),
    );
    assert.match(password, 'refused the credentials; check nats.user');
    assert.not.match(password, 'wrong-one');
    assert.match(authority, /TLS with NATS at .* failed \(.*certificate.*\); check the nats.tls settings/);

    const [gateway] = await Promise.all(['gateway', 'realm', 'zone'].map((role) => cluster.start(role, NO_SCRIPTS)));
    await cluster.untilHealthy(gateway);
    await cluster.play(gateway, 'private');
    assert.not.match(JSON.stringify(cluster.processes.map(({ logs }) => logs)), 'open-sesame');
  });
});

test('flags that a role cannot honour, and zones that do not cover the map, are wrong usage', async () => {
  const cases = [
    [['--nats', 'nats://127.0.0.1:1'], 'add --role'],
    [['--role', 'zone', '--zone', 'north'], 'has no zone north'],
    [['--role', 'zone', '--record', 'play.rec'], 'only in a shard of one process'],
    [['--set', 'cluster.zones=a: x < 0, b: x >= 5'], 'none holds x 0'],
  ] as const;
  for (const [args, cause] of cases) {
    const { status, stderr } = await aushard(['start', ...args]);
    assert.match(stderr, cause);
    assert.is(status, 2, cause);
  }
});

test.run();

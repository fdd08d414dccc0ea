import { connect } from '@nats-io/transport-node';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readAllRecords } from '../../src/links/nats/leases.ts';
import { findNatsServer } from '../../src/links/nats/nats-server.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { EAST, needsNats, teleport, withCluster } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { tapNats } from '../support/nats-tap.ts';
import { checkedMetrics, needsPromtool, unservedMetrics } from '../support/promtool.ts';
import { hear } from '../support/socket-player.ts';
import { OPEN_COMMANDS } from './hoppers.ts';

const withBoth = findNatsServer() ? needsPromtool(test) : needsNats(test);

withBoth('the probes answer, and truly, while a zone or the realm is paused and still has its lease', () =>
  withCluster({}, async (cluster) => {
    const { gateway, realm, east } = await cluster.startAll();
    const health = async (site = gateway.site) => {
      const response = await fetch(`${site}/healthz`);
      return `${response.status} ${await response.text()}`;
    };
    assert.match(await checkedMetrics(gateway), /^aushard_players 0$.*^aushard_realm_up 1$/ms);

    const ownMetrics = ({ probes }) => checkedMetrics({ site: probes });
    for (const { probes } of [realm, gateway, east]) assert.is(await health(probes), '200 ok\n');
    assert.match(await ownMetrics(east), /^aushard_process_info{role="zone",zone="east"} 1$.*^process_cpu/ms);
    assert.match(await ownMetrics(gateway), /^aushard_process_tick_seconds_count [1-9]/m);
    assert.not.match(await ownMetrics(gateway), /^aushard_players/m, 'a sum would count the players twice');
    await eventually(async () => unservedMetrics(await ownMetrics(realm)).length === 0, "all of the kit's metrics");

    east.signal('SIGSTOP');
    await eventually(async () => (await health()) === '503 ticks are not advancing in the zone east\n');
    assert.match(await checkedMetrics(gateway), 'aushard_zone_up{zone="east"} 0');
    east.signal('SIGCONT');
    await cluster.untilHealthy(gateway);

    realm.signal('SIGSTOP');
    assert.match(await checkedMetrics(gateway), /^aushard_realm_up 0$/m);
    assert.match(await health(), '503 the realm');
    for (const { probes } of [gateway, east]) assert.is(await health(probes), '200 ok\n');
    realm.signal('SIGCONT');
    await cluster.untilHealthy(gateway);
  }),
);

needsNats(test)('a flood of large packets costs no other player a request, and a countdown stops every role', () =>
  withCluster({ set: [...OPEN_COMMANDS, 'gm.announce_restart=0', 'restart.stops_shard=true'] }, async (cluster) => {
    const [{ gateway, realm, west, east }, spare] = await Promise.all([
      cluster.startAll(),
      cluster.start('zone', ['--zone', 'west']),
    ]);
    const [innocent, far, ...flooders] = await Promise.all(range(10).map((n) => cluster.play(gateway, `player${n}`)));
    innocent.talk.say('/money 500');
    await innocent.until(() => innocent.model.self.gold === 500);
    for (const _ of range(50)) {
      for (const flooder of flooders) flooder.talk.say('x'.repeat(32_000));
      innocent.bag.dropGold(1);
    }
    await innocent.until(() => innocent.model.self.gold === 450);

    await teleport(far, EAST);
    far.talk.say('/money 7');
    far.talk.say('/announce_restart 0 1');
    await hear(innocent, 'restarting now');
    const roles = [gateway, west, east, spare, realm];
    assert.equal(await Promise.all(roles.map(({ exited }) => exited)), [0, 0, 0, 0, 0]);
    const timeOf = ({ logs }, msg: string) => logs.find((line) => line.msg === msg).time;
    assert.ok(timeOf(gateway, 'stopping') <= Math.min(timeOf(west, 'stopping'), timeOf(east, 'stopping')));
    assert.is((await cluster.check()).gold, 457);
  }),
);

needsNats(test)('play goes on while no lease can be renewed, as when NATS elects a leader', () =>
  withCluster({ leaseSeconds: 3, set: OPEN_COMMANDS }, async (cluster) => {
    const tap = await tapNats(cluster.port);
    const { gateway } = await cluster.startAll({ natsUrl: tap.url });
    const player = await cluster.play(gateway, 'steady');
    const [nats, settings] = [await connect({ servers: cluster.url }), resolveSettings()];
    tap.drops = (subject) => subject.startsWith('_INBOX');
    await eventually(async () => (await readAllRecords(nats, settings)).size === 0).finally(() => nats.close());
    player.talk.say('/money 9');
    await eventually(async () => (await cluster.check()).gold === 9);
  }),
);

test.run();

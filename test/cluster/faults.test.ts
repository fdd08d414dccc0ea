import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dialTcp } from '../../src/client/tcp.ts';
import { EAST, isAt, needsNats, teleport, WEST, withCluster } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { tapNats } from '../support/nats-tap.ts';
import { hear, possessionsOf } from '../support/socket-player.ts';
import { enterRich, GOLD_EACH, OPEN_COMMANDS } from './hoppers.ts';

const SHORT_LEASE = { leaseSeconds: 3, set: OPEN_COMMANDS };
const LONG_LEASE = { set: OPEN_COMMANDS };
const RECONNECTING = { set: [...OPEN_COMMANDS, 'limits.reconnect_seconds=60'] };
const it = (name: string, options, body) => needsNats(test)(name, () => withCluster(options, body));

const untilSaved = (cluster, gold: number) =>
  eventually(async () => (await cluster.check()).gold === gold, `${gold} gold on disk`);
const idsSeenBy = ({ model }) => [...model.characters.keys()].sort((a, b) => a - b);
const npcsSeenBy = ({ model }) => model.others('npc').length;

async function setGold(player, gold: number) {
  // Said again until it works, as a part of the cluster may still be finding the rest.
  await eventually(async () => {
    player.talk.say(`/money ${gold}`);
    return player.until(() => player.model.self.gold === gold, 1_000).catch(() => false);
  });
}

it(
  "R-ZONE-5: a dead zone's players stay connected, are told, and go on in the spare; the other zone never notices",
  SHORT_LEASE,
  async (cluster) => {
    const { gateway, west } = await cluster.startAll();
    const spare = await cluster.start('zone');
    const [victim, neighbour, bystander] = await enterRich(cluster, gateway, 3);
    await teleport(bystander, EAST);
    await untilSaved(cluster, 3 * GOLD_EACH);
    const [had, saw, heard] = [possessionsOf(victim), idsSeenBy(victim), bystander.model.chat.length];

    const npcs = await victim.until(() => npcsSeenBy(victim));
    await west.stop('SIGKILL');
    await hear(victim, 'This part of the world is down');
    await hear(victim, 'back in play');
    await setGold(neighbour, 1);
    assert.equal(possessionsOf(victim), had);
    await victim.until(() => victim.model.characters.has(neighbour.model.cid) && npcsSeenBy(victim) === npcs);
    assert.ok(idsSeenBy(victim).length > saw.length / 2);
    assert.is(bystander.model.chat.length, heard);
    assert.is((await cluster.status()).zones[0].owner.pid, spare.pid);
    await teleport(bystander, WEST);
    assert.equal(
      [victim, neighbour, bystander].flatMap(({ model }) => model.contradictions),
      [],
    );
  },
);

it(
  'R-ZONE-5: a zone that is paused past its lease can neither save nor speak when it wakes',
  SHORT_LEASE,
  async (cluster) => {
    const { gateway, west } = await cluster.startAll();
    await cluster.start('zone');
    const [player, listener] = await enterRich(cluster, gateway, 2);
    await untilSaved(cluster, 2 * GOLD_EACH);

    west.signal('SIGSTOP');
    // These reach the sleeper's socket, and wait there.
    player.talk.say('from the grave');
    player.bag.dropGold(400);
    await hear(player, 'back in play');
    await setGold(player, 7);
    await untilSaved(cluster, GOLD_EACH + 7);

    west.signal('SIGCONT');
    await west.logged(({ msg }) => msg.startsWith('lost a zone'));
    await eventually(async () => (await cluster.status()).spares.some(({ pid }) => pid === west.pid));
    player.talk.say('still here');
    await hear(listener, 'still here');
    assert.not.ok(listener.model.chat.some(({ text }) => text === 'from the grave'));
    assert.equal(
      [player.model.self.gold, listener.model.groundItems(), (await cluster.check()).gold],
      [7, [], GOLD_EACH + 7],
    );
    assert.equal([...player.model.contradictions, ...listener.model.contradictions], []);
  },
);

it("a dead gateway's players are saved, and return through another", SHORT_LEASE, async (cluster) => {
  const [{ gateway }, other] = await Promise.all([cluster.startAll(), cluster.start('gateway')]);
  const [player] = await enterRich(cluster, gateway, 1);
  const [leaver, witness] = [await cluster.play(gateway, 'leaver'), await cluster.play(other, 'witness')];
  await witness.until(() => witness.model.characters.has(leaver.model.cid));
  await teleport(player, EAST);
  await setGold(player, 31);

  await gateway.stop('SIGKILL');
  const returned = await eventually(() => cluster.play(other, 'hopper0').catch(() => undefined));
  assert.equal(possessionsOf(returned), possessionsOf(player));
  assert.ok(isAt(returned, EAST));
  await witness.until(() => !witness.model.characters.has(leaver.model.cid));
});

it(
  'while the realm or NATS restarts, play goes on, and no save, party or reconnect key is lost',
  RECONNECTING,
  async (cluster) => {
    const { gateway, realm } = await cluster.startAll();
    const [ann, bea] = await enterRich(cluster, gateway, 2);
    const leaver = await cluster.play(gateway, 'leaver');
    await setGold(leaver, 50);
    ann.party.invite('hopper1');
    await bea.until(() => bea.model.party.invitations.open.length);
    bea.party.accept('hopper0');
    await ann.until(() => ann.model.party.members.length === 2);
    await teleport(bea, EAST);

    await realm.stop('SIGKILL');
    ann.bag.dropGold(100);
    leaver.bag.dropGold(20);
    await leaver.until(() => leaver.model.self.gold === 30 && leaver.model.groundItems().length === 2);
    await leaver.close();
    await eventually(async () => (await fetch(`${gateway.site}/healthz`)).status === 503);
    await cluster.start('realm');
    await untilSaved(cluster, 2 * GOLD_EACH - 100 + 30);
    await cluster.untilHealthy(gateway);
    bea.party.say('after the realm');
    await hear(ann, 'after the realm');
    assert.is((await cluster.play(gateway, 'leaver')).model.self.gold, 30);

    for (const isEmpty of [false, true]) {
      const gold = (await cluster.check()).gold;
      await cluster.stopNats();
      ann.bag.dropGold(1);
      await cluster.startNats({ isEmpty });
      await untilSaved(cluster, gold - 1);
      await ann.until(() => ann.model.self.gold === gold - 1 - GOLD_EACH - 30);
      await eventually(async () => (await cluster.status()).healthy);
    }
    await bea.close();
    const back = await bea.resume('hopper1', { dial: dialTcp });
    await teleport(back, WEST).finally(() => back.close());
    assert.equal(
      [ann, bea].map(({ model }) => [model.party.members.length, model.contradictions]),
      [
        [2, []],
        [2, []],
      ],
    );
    assert.equal((await cluster.check()).problems, []);
  },
);

it(
  'R-ZONE-6: lost batches are noticed and the view is rebuilt; other lost messages are sent again',
  LONG_LEASE,
  async (cluster) => {
    const tap = await tapNats(cluster.port);
    const [{ gateway }, other] = await Promise.all([
      cluster.startAll({ gatewayNats: tap.url }),
      cluster.start('gateway'),
    ]);
    const [player] = await enterRich(cluster, gateway, 1);
    const goer = await cluster.play(other, 'goer');
    await player.until(() => player.model.characters.has(goer.model.cid));

    tap.drops = (subject) => subject.includes('.batch.');
    await goer.close();
    const comer = await cluster.play(other, 'comer');
    player.bag.dropGold(10);
    await comer.until(() => comer.model.groundItems().length);
    assert.equal([player.model.self.gold, player.model.characters.has(comer.model.cid)], [GOLD_EACH, false]);
    tap.drops = () => false;
    await gateway.logged(({ msg }) => msg.startsWith('batches were lost'));
    await player.until(() => player.model.self.gold === GOLD_EACH - 10 && player.model.characters.has(comer.model.cid));
    assert.equal([player.model.characters.has(goer.model.cid), player.model.groundItems().length], [false, 1]);

    const npcs = await player.until(() => npcsSeenBy(player));
    let seen = 0;
    tap.drops = () => ++seen % 13 === 0;
    for (const to of [EAST, WEST, EAST, WEST]) await teleport(player, to);
    tap.drops = () => false;
    await player.until(() => player.model.characters.has(comer.model.cid) && npcsSeenBy(player) === npcs);
    assert.equal([player.model.self.gold, player.model.contradictions], [GOLD_EACH - 10, []]);
  },
);

test.run();

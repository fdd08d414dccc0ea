import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { range } from '../support/arena.ts';
import { isAt, needsNats, withCluster } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { tapNats } from '../support/nats-tap.ts';
import { enterRich, GOLD_EACH, give, OPEN_COMMANDS, PELTS_EACH, paced, peltsOf, spotOf } from './hoppers.ts';

const PAIRS = 6;
const PATIENCE_MS = 1_500;
const ROUNDS = Number(process.env.AUSHARD_KILL_ROUNDS ?? 1);
/** What a gateway is asked just before a player leaves a zone, and just after its last save there. */
const STEPS = ['hold', 'attach'];

/** Crosses and trades until it is stopped, and comes back whenever it is disconnected. */
function keepHopping(cluster, roles, two, pair: number) {
  const state = { two, trades: 0, isStopping: false };
  async function hopAndTrade(hop: number) {
    for (const [side, { channel }] of two.entries())
      if (channel.ending)
        two[side] = await cluster.play(roles.gateway, `hopper${2 * pair + side}`, { timeoutMs: 5_000 });
    const to = spotOf(pair, hop);
    for (const player of two) {
      if (player.model.trade.stage !== 'none') player.trade.cancel();
      player.talk.say(`/move ${to.x},${to.z}`);
    }
    await Promise.all(two.map((player) => player.until(() => isAt(player, to), PATIENCE_MS)));
    await give(two[hop % 2], two[1 - (hop % 2)], 1 + (hop % 7), PATIENCE_MS);
    if (two[0].model.trade.outcomes.at(-1) === 'done') state.trades++;
  }
  const done = (async () => {
    for (let hop = 0; !state.isStopping; hop++) await paced(hopAndTrade(hop).catch(() => {}));
  })();
  return Object.assign(state, { done });
}

needsNats(test)('R-ZONE-3: SIGKILL of each role and of NATS, in mid-handover, copies and loses nothing', () =>
  withCluster({ leaseSeconds: 2, set: OPEN_COMMANDS }, async (cluster) => {
    const tap = await tapNats(cluster.port);
    const roles = await cluster.startAll({ gatewayNats: tap.url });
    const players = await enterRich(cluster, roles.gateway, 2 * PAIRS);
    const gold = players.length * GOLD_EACH;
    await eventually(async () => (await cluster.check()).gold === gold);
    const before = await cluster.check();
    const pairs = range(PAIRS).map((pair) => keepHopping(cluster, roles, players.slice(2 * pair, 2 * pair + 2), pair));
    async function untilAllTradeAgain() {
      const counts = pairs.map(({ trades }) => trades);
      await eventually(() => pairs.every(({ trades }, pair) => trades > counts[pair]), 'every pair to trade again');
    }

    const restarts = {
      west: () => cluster.start('zone', ['--zone', 'west']),
      realm: () => cluster.start('realm'),
      gateway: () => cluster.start('gateway', [], tap.url),
      nats: () => cluster.startNats(),
    };
    try {
      for (const round of range(ROUNDS)) {
        for (const [index, [victim, restart]] of Object.entries(restarts).entries()) {
          await untilAllTradeAgain();
          // The handover cannot get past this step until the victim is dead.
          const [step, dropped] = [STEPS[(round + index + 1) % 2], tap.dropped];
          tap.drops = (subject, payload) => subject.endsWith('.line') && payload.includes(step);
          await eventually(() => tap.dropped > dropped, `a handover to reach ${step}`);
          await (victim === 'nats' ? cluster.stopNats() : roles[victim].stop('SIGKILL'));
          tap.drops = () => false;
          assert.equal(await cluster.check(), before, victim);
          roles[victim] = await restart();
        }
      }
      await untilAllTradeAgain();
    } finally {
      for (const pair of pairs) pair.isStopping = true;
      await Promise.all(pairs.map(({ done }) => done));
    }

    assert.equal(await cluster.check(), before);
    const everyone = pairs.flatMap(({ two }) => two);
    const total = (read) => everyone.flatMap(read).reduce((sum: number, count: number) => sum + count, 0);
    await eventually(() => total(({ model }) => model.self.gold) === gold, 'the clients to show all the gold');
    assert.is(
      total((player) => peltsOf(player).map(({ count }) => count)),
      everyone.length * PELTS_EACH,
    );
    assert.equal(
      [...players, ...everyone].flatMap(({ model }) => model.contradictions),
      [],
    );
  }),
);

test.run();

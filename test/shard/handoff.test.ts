// Handoff between zones, in one process on a stepped clock.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hasState } from '../../src/engine/entities.ts';
import { stateOf } from '../../src/engine/snapshots.ts';
import { State } from '../../src/tables/effects.ts';
import { factorOf } from '../../systems/stats/stats.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';

const BORDER_X = -474_000;
const Z = -66_219;
const ZONES = { 'cluster.zones': [`west: x < ${BORDER_X}`, `east: x >= ${BORDER_X}`], 'cluster.border_margin': 200 };

/** Ann, a GM, begins in the west. No client may be contradicted. */
const withAnn = (body) => async () => {
  const cluster = await steppedCluster(ZONES);
  try {
    const ann = await cluster.joinAsGm('Ann');
    const type = async (line) => {
      const heard = ann.model.chat.length;
      ann.talk.say(line);
      await cluster.until(() => ann.model.chat.length > heard);
    };
    const inZone = (name) => {
      const { world } = cluster.zones[name].zone;
      return [world, world.entityById.get(ann.model.cid)];
    };
    const arrive = async (name) => {
      await cluster.until(() => {
        assert.ok(cluster.zonesOf(ann).length <= 1, 'it is in two zones');
        return cluster.zonesOf(ann)[0] === name;
      });
      await cluster.step(500);
    };
    await body({ cluster, ann, type, inZone, arrive });
    assert.equal([ann.model.contradictions, cluster.errors], [[], []]);
  } finally {
    await cluster.stop();
  }
};

test(
  'R-ZONE-3: a walker goes on to its destination in the next zone, on the same connection',
  withAnn(async ({ cluster, ann, inZone, arrive }) => {
    ann.moveTo({ x: BORDER_X + 1_500, y: 0, z: Z });
    await arrive('east');
    await cluster.step(5_000);
    assert.equal([stateOf(...inZone('east')).position.x, ann.channel.ending], [BORDER_X + 1_500, undefined]);
  }),
);

test(
  'R-ZONE-3: saved fields, statuses and item ids arrive, and a mute keeps its length on the other zone’s clock',
  withAnn(async ({ cluster, ann, type, inZone, arrive }) => {
    for (let ahead = 0; ahead < 400; ahead++) cluster.zones.east.tick();
    for (const line of ['/money 777', '/speed 3', '/invincible']) await type(line);
    const [west, inWest] = inZone('west');
    const items = west.components.Inventory.items[inWest];
    const mutedAt = west.now;
    west.components.Chatter.mutedUntil[inWest] = mutedAt + 60_000;
    ann.moveTo({ x: BORDER_X + 1_500, y: 0, z: Z });
    await arrive('east');

    const [east, player] = inZone('east');
    const { Chatter, Inventory, Player } = east.components;
    assert.equal(
      [
        Player.gold[player],
        factorOf(east, player, 'speed'),
        hasState(east, player, State.protected),
        Inventory.items[player],
      ],
      [777, 3, true, items],
    );
    const servedMs = 60_000 - (Chatter.mutedUntil[player] - east.now);
    assert.ok(Math.abs(servedMs - (west.now - mutedAt)) <= 500, `${servedMs} ms were served`);
  }),
);

test(
  'R-ZONE-5: when its zone is lost, a player goes on in the next from its last save',
  withAnn(async ({ cluster, ann, type, inZone, arrive }) => {
    await type('/money 777');
    await cluster.step(1_000);
    await cluster.startZone('west');
    await arrive('west');
    assert.equal([stateOf(...inZone('west')).gold, ann.model.self.gold], [777, 777]);
    assert.match(ann.model.chat.at(-1).text, 'back in play');
  }),
);

test(
  'R-ZONE-6: what lost batches held is made up for',
  withAnn(async ({ cluster, ann }) => {
    cluster.addressOf('west').losesBatches = true;
    ann.talk.say('/money 5');
    await cluster.step(1_000);
    assert.is.not(ann.model.self.gold, 5);
    cluster.addressOf('west').losesBatches = false;
    await cluster.until(() => ann.model.self.gold === 5);
  }),
);

test.run();

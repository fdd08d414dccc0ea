// Handoff between zones, in one process on a stepped clock.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hasState, isCasting } from '../../src/engine/entities.ts';
import { stateOf } from '../../src/engine/snapshots.ts';
import { State } from '../../src/tables/effects.ts';
import { factorOf, statusesOf } from '../../systems/stats/stats.ts';
import { effectsShown, resume, Tid } from '../support/reconnecting.ts';
import { afflict } from '../support/statuses.ts';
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

const EAST = `/move ${BORDER_X + 1_500},${Z}`;

/** The milliseconds that are left of its cooldown and of each status, by the zone's own clock. */
function timesLeft(world, player) {
  const readyAt = world.components.Casting.readyAt[player].get(Tid.battleTempo);
  return [readyAt, ...statusesOf(world, player).map(({ until }) => until)].map((at) => at - world.now);
}

/** Ann has a friendly status with its cooldown, and a hostile one that deals 4 a second. */
async function bearStatuses({ cluster, ann, type, inZone }) {
  for (const line of ['/level 30', `/learn ${Tid.battleTempo}`, `/learn ${Tid.mend}`]) await type(line);
  ann.skills.cast(Tid.battleTempo);
  await cluster.until(() => effectsShown(ann).length === 1);
  afflict(inZone('west')[0], ann.model.cid, Tid.nettleArrow, { forMs: 20_000 });
  await cluster.until(() => effectsShown(ann).length === 2);
}

async function expectPoison(cluster, { model }) {
  const { hp } = model.self;
  await cluster.until(() => model.self.hp < hp || effectsShown({ model }).length === 0);
  assert.ok(model.self.hp < hp, 'the damage over time has stopped');
}

test(
  'R-ZONE-3: cooldowns and statuses keep their time left on the other zone’s clock, act there and end there',
  withAnn(async (scene) => {
    const { cluster, ann, type, inZone, arrive } = scene;
    for (let ahead = 0; ahead < 2_000; ahead++) cluster.zones.east.tick();
    await bearStatuses(scene);
    const [west] = inZone('west');
    const [before, leftAt] = [timesLeft(...inZone('west')), west.now];
    await type(EAST);
    await arrive('east');
    const passedMs = west.now - leftAt;
    const served = timesLeft(...inZone('east')).map((ms, index) => before[index] - ms);
    assert.ok(
      served.length === 3 && served.every((ms) => ms <= passedMs && ms >= 500),
      `${served.join()} of ${passedMs}`,
    );
    await expectPoison(cluster, ann);

    // By the ids that the first zone gave.
    for (const tid of [Tid.battleTempo, Tid.mend]) ann.skills.cast(tid);
    await cluster.until(() => ann.model.skills.castOf(ann.model.cid));
    assert.is(ann.model.skills.castOf(ann.model.cid).tid, Tid.mend);
    await cluster.step(30_000);
    assert.equal([effectsShown(ann), statusesOf(...inZone('east'))], [[], []]);
  }),
);

test(
  'R-ZONE-3: a cast under way is lost, its client is told, and its cooldown goes on',
  withAnn(async ({ cluster, ann, type, inZone, arrive }) => {
    const { model } = ann;
    await type(`/learn ${Tid.mend}`);
    ann.skills.cast(Tid.mend);
    await cluster.until(() => model.skills.castOf(model.cid));
    const { landsAtMs } = model.skills.castOf(model.cid);
    ann.talk.say(EAST);
    await arrive('east');
    const [east, player] = inZone('east');
    assert.ok(model.clock() < landsAtMs);
    assert.equal([isCasting(east, player), model.skills.castOf(model.cid)], [false, undefined]);
    assert.ok(east.components.Casting.readyAt[player].get(Tid.mend) > east.now + 4_000);
  }),
);

test(
  'R-ZONE-5: skills, cooldowns and hostile statuses outlast a lost zone, and the client is told that the others ended',
  withAnn(async (scene) => {
    const { cluster, ann, inZone, arrive } = scene;
    await bearStatuses(scene);
    await cluster.step(1_000);
    const known = structuredClone(ann.model.skills.known);
    await cluster.startZone('west');
    await arrive('west');
    assert.equal([effectsShown(ann), ann.model.skills.known], [[Tid.nettleArrow], known]);
    const [cooldownMs, poisonMs] = timesLeft(...inZone('west'));
    assert.ok(cooldownMs > 40_000 && poisonMs > 17_000 && poisonMs <= 20_000, `${cooldownMs} and ${poisonMs}`);
    await expectPoison(cluster, ann);
  }),
);

const resumeAnn = (cluster, ann) => resume(cluster, ann, { account: 'Ann' });

test(
  'R-RECONNECT-2: a player resumes before and after a handoff, whether or not the drop was noticed',
  withAnn(async (scene) => {
    const { cluster, ann, arrive } = scene;
    await bearStatuses(scene);
    const kept = () => structuredClone([ann.model.inventory(), effectsShown(ann)]);
    const before = kept();
    await ann.close();
    await cluster.step(1_000);
    let client = await resumeAnn(cluster, ann);
    client.talk.say(EAST);
    await arrive('east');
    client.link.isListening = false;
    client = await resumeAnn(cluster, client);
    await client.close();
    await cluster.step(1_000);
    client = await resumeAnn(cluster, client);
    assert.equal([cluster.zonesOf(ann), kept()], [['east'], before]);

    // What the gateway knows of a client that has resumed is enough to go on from a lost zone.
    await cluster.startZone('east');
    await arrive('east');
    assert.equal([client.channel.ending, effectsShown(ann)], [undefined, [Tid.nettleArrow]]);
  }),
);

test(
  'R-RECONNECT-1: one whose gateway has died resumes through another',
  withAnn(async ({ cluster, ann }) => {
    cluster.replaceGateway();
    await cluster.step(5_000);
    const back = await resumeAnn(cluster, ann);
    back.talk.say(EAST);
    await cluster.until(() => cluster.zonesOf(ann)[0] === 'east' || back.channel.ending);
    assert.is(back.channel.ending, undefined);
  }),
);

test(
  'R-ZONE-6: the answer to a reconnect is sent again if its batch is lost',
  withAnn(async ({ cluster, ann }) => {
    const { reconnectKey } = ann.model;
    await ann.close();
    await cluster.step(500);
    cluster.addressOf('west').losesBatches = true;
    const resuming = ann.resume('Ann', cluster.options);
    await cluster.step(500);
    cluster.addressOf('west').losesBatches = false;
    await cluster.step(1_000);
    assert.is.not(ann.model.reconnectKey, reconnectKey);
    await resuming;
  }),
);

test(
  'R-RECONNECT-1: one whose zone is lost while it waits has left, and is refused',
  withAnn(async ({ cluster, ann }) => {
    await ann.close();
    await cluster.step(500);
    await cluster.startZone('west');
    await cluster.step(500);
    assert.match(await resumeAnn(cluster, ann).catch(String), 'no longer holds');
    assert.equal([cluster.zonesOf(ann), [...cluster.realm.presence.playerSessions()]], [[], []]);
  }),
);

test.run();

// Portals and scrolls between zones, on the starter world and a stepped clock.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { stateOf } from '../../src/engine/snapshots.ts';
import { TeleportOp, teleport } from '../../src/protocols/aupacket/codec/layouts/teleport.ts';
import { loadState } from '../../src/roles/realm/roster.ts';
import { historyOf } from '../support/ledger.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { starter } from '../support/stepped-shard.ts';

const [ANCHORVILLE, GOLUNDO] = starter.portals.values();
const [HOMING, ROUND_TRIP] = [198, 213];
const WILDS = { x: 50_000, z: 50_000 };
const { begun, calledOff, ended } = TeleportOp;

/** Ann, a GM with 100 gold and a scroll of each kind, begins in the west. Golundo is in the east. */
const withAnn = (body) => async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < 0', 'east: x >= 0'] });
  try {
    const ann = await cluster.joinAsGm('Ann');
    const { model } = ann;
    const ops = [];
    ann.channel.listeners.add(({ name, fields }) => name === 'teleport' && ops.push(fields.op));
    const act = async (...requests) => {
      for (const request of requests) {
        if (typeof request === 'string') ann.talk.say(request);
        else request();
      }
      await cluster.step(1_500);
    };
    await act('/money 100', `/create Ann ${HOMING}`, `/create Ann ${ROUND_TRIP}`);
    const held = (tid) => model.inventory().find((item) => item.tid === tid);
    const event = { kind: 1, sourceId: ANCHORVILLE.id, function: 8 };
    const travel = () => ann.channel.send(teleport, { op: 0, event, pointName: Buffer.from(GOLUNDO.name) });
    /** Its zone, and its gold there, on the client and on disk. */
    const standing = () => {
      const [name] = cluster.zonesOf(ann);
      const { world } = cluster.zones[name].zone;
      const { gold } = stateOf(world, world.entityById.get(model.cid));
      assert.equal([model.self.gold, loadState(cluster.store, model.cid).gold], [gold, gold]);
      return [name, gold];
    };
    const refuses = (zone: string, isRefusing: boolean) => {
      Object.defineProperty(cluster.zones[zone].zone, 'isFull', { value: isRefusing, configurable: true });
    };
    await body({ cluster, ann, ops, act, held, travel, standing, refuses });
    assert.equal([model.contradictions, cluster.errors], [[], []]);
  } finally {
    await cluster.stop();
  }
};

test(
  'R-TRAVEL-8: a fare is kept while the other zone refuses, and is then paid once, though it is asked twice',
  withAnn(async ({ cluster, ann, ops, act, travel, standing, refuses }) => {
    refuses('east', true);
    await act(travel);
    assert.equal([ops.splice(0), standing()], [[calledOff], ['west', 100]]);
    refuses('east', false);
    await act(travel, travel);
    assert.equal(
      [ops, standing()],
      [
        [begun, ended],
        ['east', 80],
      ],
    );
    assert.ok(groundDistance(ann.model.positionOf(ann.model.self), GOLUNDO.position) < 501);
    const fares = historyOf(cluster, 'Ann').filter(({ cause }) => cause === 'fare');
    assert.equal(
      fares.map(({ change, other }) => [change, other]),
      [[-20, 'Golundo Waystone']],
    );
  }),
);

test(
  'R-TRAVEL-8: one who gets rid of the fare or the scroll before the handoff stays',
  withAnn(async ({ ann, ops, act, held, travel, standing }) => {
    await act(travel, () => ann.bag.dropGold(90));
    assert.equal([ops, standing()], [[calledOff], ['west', 10]]);
    await act(`/move ${WILDS.x},${WILDS.z}`);
    const { iid } = held(HOMING);
    await act(
      () => ann.bag.use(iid),
      () => ann.bag.destroy(iid),
    );
    assert.equal(standing(), ['east', 10]);
  }),
);

test(
  'R-TRAVEL-8: a scroll and its return are kept while the other zone refuses',
  withAnn(async ({ ann, act, held, standing, refuses }) => {
    await act(`/move ${WILDS.x},${WILDS.z}`);
    const steps = [];
    for (const [zone, request] of [
      ['west', () => ann.bag.use(held(ROUND_TRIP).iid)],
      ['east', () => ann.bag.useReturn()],
    ])
      for (const isRefusing of [true, false]) {
        refuses(zone, isRefusing);
        await act(request);
        steps.push([standing()[0], !!held(ROUND_TRIP), ann.model.canReturn]);
      }
    assert.equal(steps, [
      ['east', true, false],
      ['west', false, true],
      ['west', false, true],
      ['east', false, false],
    ]);
    assert.is(groundDistance(ann.model.positionOf(ann.model.self), WILDS), 0);
  }),
);

test(
  'R-TERRAIN-3: the village that a portal led to stays its own in another zone',
  withAnn(async ({ ann, act, travel, standing }) => {
    await act(travel);
    await act('/move -50000,0');
    await act('/kill');
    await act(() => ann.resurrect());
    const { position } = starter.resurrectionPoints.find(({ region }) => region === 'Golundo');
    assert.equal([standing()[0], ann.model.positionOf(ann.model.self)], ['east', position]);
  }),
);

test(
  'R-TRAVEL-7: a client that knows no portals travels by typing',
  withAnn(async ({ ann, act, standing }) => {
    for (const line of ['/portal', '1', '/move 200000,0', '/portal']) await act(line);
    assert.equal([standing(), ann.model.chat.at(-1).text], [['east', 80], 'No portal is in sight.']);
  }),
);

test.run();

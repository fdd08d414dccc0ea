// What needs the clock or the world in hand.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { KnownKey } from '../../src/contracts/handoff.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { newSubpacket, wrap } from '../../src/protocols/ffxiv1/codec/envelope.ts';
import { encode } from '../../src/protocols/ffxiv1/codec/layout.ts';
import { ChatKind, Gait, ONESELF, WORLD_CONTROLS, WORLD_REQUESTS } from '../../src/protocols/ffxiv1/codec/world.ts';
import { Ffxiv1Client, openWorldLink } from '../clients/ffxiv1/world-client.ts';
import { steppedFfxiv1 } from '../support/ffxiv1.ts';
import { withShard } from '../support/stepped-shard.ts';

const APPEARING = ['addActor', 'speeds', 'place', 'appearance', 'name', 'state', 'zoning', 'bindScript'];
const GRUB = 450;

const warpsOf = ({ zone }) => zone.heard.filter(({ fields }) => fields.actorId === ONESELF && fields.isWarp === 1);
const placeOf = ({ world }, { id }) => positionOf(world, world.entityById.get(id));
const isNear = (pose, ours, within = 1) => Math.hypot(120 * pose.x - ours.x, 120 * pose.z - ours.z) <= within;

test(
  'zone-in is the map, oneself and everyone in view, even for a client that asks at once and waits in the queue',
  withShard(
    async (shard) => {
      const doors = steppedFfxiv1(shard);
      const [first, second] = [await doors.join('First'), await shard.join('Second')];
      const handoff = await doors.handoff('Ada Byron');
      const open = (side) => openWorldLink(handoff, side, doors.dialWorld());
      const ada = new Ffxiv1Client(handoff.actorId, await open('zone'), await open('chat'));
      const entered = ada.zoneIn();
      await shard.run(ada.hear('number 1 in the queue'));
      const [pong] = await ada.zone.ask(encode(WORLD_REQUESTS.ping, { ticks: 77 }), ({ name }) => name === 'pong');
      assert.equal(pong.fields, { ticks: 77, unknown04: 0x14d });
      await second.close();
      await shard.run(entered);

      const heard = ada.zone.heard.slice(ada.zone.heard.findIndex(({ name }) => name === 'setMap'));
      const about = (id: number) => heard.filter(({ source }) => source === id).map(({ name }) => name);
      assert.equal(
        heard.slice(0, 9).map(({ name, source }) => [name, source]),
        ['setMap', ...APPEARING].map((name) => [name, ada.id]),
      );
      assert.equal(about(first.id), APPEARING);
      assert.ok(heard.every(({ target }) => target === ada.id));
      assert.equal(
        heard[2].fields.speeds.map(({ speed }) => speed),
        [0, 2, 5, 5],
      );
      assert.equal([heard[3].fields.arrival, isNear(ada.self.pose, placeOf(shard, ada))], [1, true]);
      const smith = ada.model.named('<Smith> Bram Tolliver');
      assert.equal([smith.isPlayer, smith.isDead, about(smith.id)], [false, false, APPEARING]);
    },
    { 'limits.players': 2 },
  ),
);

test(
  'a client that runs at its own speed is followed and never warped, and one that jumps is warped back',
  withShard(async (shard) => {
    const doors = steppedFfxiv1(shard);
    const [ada, bea] = [await doors.join('Ada'), await doors.join('Bea')];
    const seen = bea.model.named('Ada');
    for (let step = 0; step < 40; step++) {
      ada.report({ x: ada.self.pose.x + (step % 20 < 10 ? 5 : -4.9) / 4, rotation: 1.5 });
      await shard.step(250);
      assert.ok(isNear(ada.self.pose, placeOf(shard, ada)));
      assert.equal([seen.gait, seen.pose.rotation, isNear(seen.pose, placeOf(shard, ada))], [Gait.running, 1.5, true]);
    }
    ada.report({ rotation: -2 }, Gait.standing);
    await shard.step(100);
    assert.equal([seen.gait, seen.pose.rotation, warpsOf(ada).length], [Gait.standing, -2, 0]);

    const home = placeOf(shard, ada);
    for (const [index, lie] of [
      { x: ada.self.pose.x + 50 },
      { x: Number.NaN },
      { y: Infinity },
      { z: 1e9 },
    ].entries()) {
      ada.report(lie);
      await shard.step(100);
      assert.equal([warpsOf(ada).length, placeOf(shard, ada), isNear(ada.self.pose, home)], [index + 1, home, true]);
    }
  }),
);

test(
  'a player sees the monster that kills it, is told the way out, and rises in its village',
  withShard(async (shard) => {
    const doors = steppedFfxiv1(shard);
    const [ada, bea] = [await doors.join('Ada'), await doors.join('Bea')];
    const village = placeOf(shard, ada);
    const order = async (fields) => {
      await shard.run(shard.zone.order({ playerId: ada.id, ...fields }));
      await shard.step();
    };
    await order({ kind: 'moveTo', place: { x: village.x + 2_000, z: village.z } });
    assert.equal([warpsOf(ada).length, warpsOf(bea).length], [1, 0]);
    assert.ok([ada.self, bea.model.named('Ada')].every(({ pose }) => isNear(pose, placeOf(shard, ada))));
    await order({ kind: 'setSpeed', factor: 2 });
    assert.is(ada.self.runSpeed, 10);

    const known = new Set(ada.model.actors.keys());
    await order({ kind: 'spawn', monster: GRUB, count: 1 });
    const grub = [...ada.model.actors.values()].find(({ id }) => !known.has(id));
    shard.world.commands.push({ kind: 'request', playerId: ada.id, request: { kind: 'attack', targetId: grub.id } });
    await shard.run(ada.hear(`${grub.name} hits you for`));
    await order({ kind: 'kill' });
    assert.equal([grub.isPlayer, ada.self.isDead, bea.model.named('Ada').isDead], [false, true, true]);
    assert.match(ada.model.chat.at(-1).text, 'Type /return');
    ada.report({ x: ada.self.pose.x + 2 });
    await shard.step();
    assert.ok(isNear(ada.self.pose, placeOf(shard, ada)));

    ada.say('/return');
    await shard.step(100);
    assert.equal(
      [ada.self.isDead, bea.model.named('Ada').isDead, isNear(ada.self.pose, village)],
      [false, false, true],
    );
    assert.equal(bea.model.chat, []);
  }),
);

test(
  'a silent Chat connection lasts as long as its Zone connection is heard',
  withShard(
    async (shard) => {
      const ada = await steppedFfxiv1(shard).join('Ada');
      for (let seconds = 0; seconds < 1_000; seconds++) {
        ada.zone.send(encode(WORLD_CONTROLS.keepalive, {}));
        for (let tick = 0; tick < 20; tick++) shard.advance();
      }
      await shard.step();
      assert.equal([ada.zone.ending, ada.chat.ending], [undefined, undefined]);
      const [{ fields }] = await ada.chat.ask(
        encode(WORLD_CONTROLS.keepalive, {}),
        ({ name }) => name === 'keepaliveAnswer',
      );
      assert.is(fields.id, ada.id);
      for (let tick = 0; tick < 7 * 20; tick++) shard.advance();
      await Promise.all([ada.zone.closed, ada.chat.closed]);
    },
    { 'limits.idle_seconds': 5 },
  ),
);

test(
  "the servers' private types end their connection, as a flood of empty packets does, and other unknown things are ignored",
  withShard(async (shard) => {
    const doors = steppedFfxiv1(shard);
    const unknown = Object.assign(encode(WORLD_REQUESTS.start, {}), { 18: 0x2d, 19: 0x01 });
    for (const [side, type] of [
      ['zone', 1_000],
      ['chat', 1_032],
    ] as const) {
      const ada = await doors.join('Ada');
      ada[side].sendRaw(wrap([newSubpacket(999, 4), newSubpacket(8, 8), unknown], { timeMs: 0 }));
      await shard.step();
      assert.is(ada[side].ending, undefined);
      ada[side].send(newSubpacket(type, 8));
      // Chat goes with Zone too, but Zone does not go with Chat.
      await Promise.all([ada[side].closed, ada.chat.closed]);
      assert.is(shard.warnings().at(-1).reason, `SubPacket type ${type} is for servers alone`);
      if (side === 'zone') continue;
      ada.say('/tell Nobody hi');
      await shard.run(ada.hear('Nobody is not online.'));
    }
    const ada = await doors.join('Ada');
    ada.zone.sendRaw(Buffer.alloc(16 * 4_000, Buffer.from('01000000100000000000000000000000', 'hex')));
    await shard.run(ada.zone.closed);
    assert.is(shard.warnings().at(-1).limit, 'limits.packets_per_second');
  }),
);

test(
  'a view that is rebuilt has everyone once, the party and the right place',
  withShard(async (shard) => {
    const [ada, bea] = [await steppedFfxiv1(shard).join('Ada'), await shard.join('Bea')];
    bea.party.invite('Ada');
    await shard.run(ada.hear('Bea invites you'));
    ada.say('/accept');
    await shard.run(ada.until(() => ada.model.party));
    const ids = () => [...ada.model.actors.keys()].sort((a, b) => a - b);
    const [before, ghost] = [ids(), 0x5fff_0000];
    ada.model.actors.set(ghost, ada.self);
    const keys = [...before.filter((id) => id !== ada.id), ghost, KnownKey.self, KnownKey.map, KnownKey.party];
    shard.zone.submitClusterCommand({
      kind: 'rebuildView',
      playerId: ada.id,
      known: new Map(keys.map((key) => [key, 0])),
    });
    await shard.step(200);
    assert.equal([ids(), ada.model.party.members.length, warpsOf(ada).length], [before, 2, 1]);
  }),
);

test(
  'a client cannot speak as another, as the server or while muted, and the packet log shows no secret',
  withShard(
    async (shard) => {
      const doors = steppedFfxiv1(shard);
      const { token } = await doors.handoff('Ada');
      const [ada, bea] = [await doors.join('Ada'), await doors.join('Bea')];
      ada.zone.send(encode(WORLD_REQUESTS.chat, { kind: ChatKind.say, text: 'it was Bea' }, bea.id));
      ada.say('the shard is stopping', ChatKind.notice);
      ada.sayTo({ channel: 12_345 }, 'to a group of others');
      ada.say('/linkshell create Ring sesame');
      await shard.run(ada.hear('You have founded Ring'));
      await shard.run(shard.zone.order({ kind: 'mute', playerId: ada.id, ms: 60_000 }));
      ada.say('muted');
      await shard.step(100);
      assert.equal(bea.model.chat, [{ sender: 'Ada', kind: ChatKind.say, text: 'it was Bea' }]);
      assert.is(ada.model.chat[0].text, 'You are not in that group.');
      const log = JSON.stringify(shard.logs);
      assert.equal(
        ['it was Bea', 'goToWorld', token, 'sesame'].map((text) => log.includes(text)),
        [true, true, false, false],
      );
    },
    { 'log.packets_of': 'Ada-account' },
  ),
);

test.run();

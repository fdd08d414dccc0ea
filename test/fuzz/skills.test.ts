// Requests about skills, the shortcut bar and reconnecting, on a whole shard.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Channel } from '../../src/client/channel.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { ReconnectOp, reconnect } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import {
  ObjectKind,
  ShortcutOp,
  SkillOp,
  skill,
  skillMaster,
  TrainerOp,
  uiStatus,
} from '../../src/protocols/aupacket/codec/layouts/skill.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { valuesOf } from '../support/packet-arbitraries.ts';
import { RECONNECTING, resume, Tid } from '../support/reconnecting.ts';
import { fuzzAsync } from '../support/seeded.ts';
import { starter, withShard } from '../support/stepped-shard.ts';
import { tally } from './damage.ts';
import { hostile } from './hostile-packets.ts';

const PATIENT = { ...RECONNECTING, 'limits.per_address': 10_000, 'limits.idle_seconds': 3_600 };
const errorsOf = ({ logs }) => logs.filter(({ level }) => level >= 50);

/** Any values, of which each in `likely` is mostly replaced by one that the shard will act on. */
function nearlyRight(layout, likely: Record<string, fc.Arbitrary<unknown>>) {
  return fc
    .tuple(valuesOf(layout), fc.record(likely), fc.subarray(Object.keys(likely), { maxLength: 1 }))
    .map(([any, chosen, left]) =>
      encodePacket(layout, { ...any, ...chosen, ...Object.fromEntries(left.map((name) => [name, any[name]])) }),
    );
}

function skillRequests({ model }) {
  const oneOf = (values) => fc.constantFrom(...values);
  const ids = [...model.skills.known.keys()];
  const skillId = oneOf([...ids, Math.max(...ids) + 1]);
  const target = fc.record({ kind: fc.constant(ObjectKind.character), id: oneOf(model.characters.keys()) });
  const slot = fc.record({ kind: oneOf(Object.values(ObjectKind)), id: oneOf([...ids, ...model.items.keys()]) });
  const [op, skillTid] = [oneOf(Object.values(TrainerOp)), oneOf(starter.skills.keys())];
  return fc.oneof(
    nearlyRight(skill, { op: fc.constant(SkillOp.cast), skillId, action: fc.record({ target }) }),
    nearlyRight(skillMaster, { op, skillId, skillTid, event: fc.constant(undefined) }),
    nearlyRight(uiStatus, {
      op: oneOf(Object.values(ShortcutOp)),
      index: fc.nat(51),
      slot,
      hpPercent: fc.nat(101),
      mpPercent: fc.nat(101),
    }),
  );
}

test(
  'any request to cast, train or set a shortcut fails no tick, and leaves a character that can be stored and shown',
  withShard(async (shard) => {
    const outcomes = tally();
    let ann = await shard.joinAsGm('Ann');
    for (const line of ['/level 20', '/money 99999', `/learn ${Tid.battleTempo}`, `/learn ${Tid.mend}`])
      await ann.type(line);
    await fuzzAsync(
      fc.asyncProperty(fc.array(hostile(skillRequests(ann)), { minLength: 1, maxLength: 3 }), async (packets) => {
        if (ann.channel.ending) ann = await shard.join('Ann');
        for (const packet of packets) ann.channel.sendPacket(packet);
        await shard.step();
        const { events, length } = shard.world.events;
        for (const { kind } of events.slice(0, length)) outcomes.add(kind);
        assert.equal([errorsOf(shard), ann.model.contradictions], [[], []]);
      }),
      200,
    );
    outcomes.expect('castBegun', 'castRefused', 'skillLearned', 'trainingAnswered');
    await shard.join('Ann');
    const [state] = [...shard.store.states.getRange()].map(({ value }) => JSON.parse(value));
    assert.equal([checkStore(shard.store).problems, state.shortcuts.slots.length > 1], [[], true]);
  }, PATIENT),
);

test(
  'no request to reconnect without the key disturbs the player, whose key still works',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const right = { op: ReconnectOp.request, cid: ann.model.cid, name: 'Ann', account: 'Ann-account' };
    const likely = Object.fromEntries(Object.entries(right).map(([name, value]) => [name, fc.constant(value)]));
    await fuzzAsync(
      fc.asyncProperty(hostile(nearlyRight(reconnect, likely)), async (packet) => {
        const channel = await Channel.open('world', shard.options);
        const answers = [];
        channel.listeners.add((answer) => answers.push(answer));
        channel.sendPacket(packet);
        await shard.step();
        await channel.close();
        assert.equal([answers, errorsOf(shard), ann.channel.ending], [[], [], undefined]);
      }),
      100,
    );
    assert.ok(shard.logs.some(({ reason }) => reason?.includes('ticket is wrong')));
    await resume(shard, ann);
  }, PATIENT),
);

test.run();

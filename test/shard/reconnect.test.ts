import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Channel } from '../../src/client/channel.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { isMoving } from '../../src/engine/entities.ts';
import { ReconnectOp, reconnect } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { sanctionAccount } from '../../src/roles/realm/bans.ts';
import { loadState } from '../../src/roles/realm/roster.ts';
import { arenaContent, at } from '../support/arena.ts';
import { withGroups } from '../support/groups.ts';
import { effectsShown, RECONNECTING, resume, Tid } from '../support/reconnecting.ts';
import { afflict } from '../support/statuses.ts';
import { KNIGHT, label, withShard } from '../support/stepped-shard.ts';

const POTION = 190;
const reconnecting = (body, settings = {}, options = {}) => withShard(body, { ...RECONNECTING, ...settings }, options);
const inGroups = (body) => withGroups(body, RECONNECTING);
/** Beside a monster that hits for 1, so that a fight with it goes on. */
const fighting = (body) =>
  reconnecting(
    body,
    { 'villages.human': [0, 0, 0] },
    { content: arenaContent({ monsters: [{ maxHp: 1e6, minDamage: 1, maxDamage: 1, home: at(100) }] }) },
  );

const isInWorld = (shard, { model }) => shard.world.entityById.has(model.cid);

async function drop(shard, client) {
  await client.close();
  await shard.step();
}

/** Those that are given stay connected. */
async function wait(shard, ms: number, ...connected) {
  for (const client of connected) client.keepAlive();
  await shard.step(ms);
}

/** Sends the request as the client would, but for `changes`. Gives the channel. */
async function ask(shard, { model }, changes = {}) {
  const channel = await Channel.open('world', shard.options);
  const { name } = model.self;
  const right = { cid: model.cid, name, account: `${name}-account`, key: model.reconnectKey };
  channel.send(reconnect, { op: ReconnectOp.request, ...right, ...changes });
  return channel;
}

async function isAccepted(shard, client, changes = {}) {
  const channel = await ask(shard, client, changes);
  const answer = channel.next('reconnect', () => true).catch(() => undefined);
  return (await shard.run(answer))?.accepted === 1;
}

test(
  'R-RECONNECT-1: one who drops stands for 60 s in sight of others, and then leaves and is saved',
  reconnecting(async (shard) => {
    const [ann, bob] = [await shard.joinAsGm('Ann'), await shard.join('Bob')];
    await ann.type('/money 777');
    const from = ann.model.self.lastMove.to;
    ann.moveTo({ ...from, x: from.x + 5_000 });
    await shard.step(200);
    assert.ok(isMoving(shard.world, ann.entity));
    await drop(shard, ann);
    assert.not.ok(isMoving(shard.world, ann.entity));

    await wait(shard, 30_000, bob);
    await wait(shard, 29_900, bob);
    assert.ok(bob.model.characters.has(ann.model.cid));
    await shard.step(300);
    assert.equal([bob.model.characters.has(ann.model.cid), loadState(shard.store, ann.model.cid).gold], [false, 777]);
    assert.not.ok(await isAccepted(shard, ann));
  }),
);

test(
  'R-RECONNECT-1: it stops attacking and is still attacked, and is told its HP when it is back',
  fighting(async (shard) => {
    const ann = await shard.join('Ann');
    const { Vitals } = shard.world.components;
    const { cid, maxHp } = ann.model.others('monster')[0];
    const monster = shard.world.entityById.get(cid);
    ann.attack(cid);
    await shard.run(ann.until(() => Vitals.hp[monster] < maxHp));
    await drop(shard, ann);
    const [own, its] = [Vitals.hp[ann.entity], Vitals.hp[monster]];
    await shard.step(9_000);
    assert.ok(Vitals.hp[ann.entity] < own && Vitals.hp[monster] >= its);
    await resume(shard, ann);
    assert.equal([ann.model.self.hp, ann.model.contradictions], [Vitals.hp[ann.entity], []]);
  }),
);

test(
  'R-RECONNECT-1: one who has timed out may come back, and one who sent bad bytes has left',
  reconnecting(
    async (shard) => {
      const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
      bob.channel.sendRaw(Uint8Array.of(0x67, 1, 2, 3));
      await shard.step(100);
      assert.equal([isInWorld(shard, bob), await isAccepted(shard, bob)], [false, false]);
      await shard.run(ann.channel.closed);
      assert.ok(await isAccepted(shard, ann));
    },
    { 'limits.idle_seconds': 20 },
  ),
);

const ENDINGS = {
  'a kick': (_, gm) => gm.type('/kick Ann'),
  'a ban': (_, gm) => gm.type('/ban Ann'),
  'a ban from outside': (shard) => sanctionAccount(shard.store, 'bans', 'Ann-account', {}),
  'a deletion': async (shard) => shard.run((await shard.signIn('Ann-account')).deleteCharacter('Ann')),
  'a rename': (shard) =>
    shard.realm.renameCharacter({ ...shard.principalOf('Ann-account'), name: 'Ann', newName: 'Anna' }),
  'a shutdown': (shard) => shard.run(shard.realm.drain()),
};
for (const [name, end] of Object.entries<any>(ENDINGS)) {
  test(
    `R-RECONNECT-1: ${name} ends the wait at once`,
    reconnecting(async (shard) => {
      const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Gm')];
      await drop(shard, ann);
      assert.ok(isInWorld(shard, ann));
      await end(shard, gm);
      await shard.step(500);
      assert.equal([isInWorld(shard, ann), await isAccepted(shard, ann)], [false, false]);
    }),
  );
}

test(
  'R-RECONNECT-1: after a kick, or a return to the character screen, hanging up starts no wait',
  reconnecting(async (shard) => {
    const [ann, bob, gm] = [await shard.join('Ann'), await shard.join('Bob'), await shard.joinAsGm('Gm')];
    await gm.type('/kick Ann');
    await shard.run(bob.returnToLobby());
    for (const client of [ann, bob]) {
      await drop(shard, client);
      assert.equal([isInWorld(shard, client), await isAccepted(shard, client)], [false, false]);
    }
  }),
);

test(
  'a key is of no use after a change of password, or from a banned address',
  reconnecting(async (shard) => {
    const [ann, bob, gm] = [await shard.join('Ann'), await shard.join('Bob'), await shard.joinAsGm('Gm')];
    for (const client of [ann, bob]) await drop(shard, client);
    await changeAccount(shard.store, 'Ann-account', { passwordHash: await hashPassword('another one', 8) });
    assert.not.ok(await isAccepted(shard, ann));

    const back = await resume(shard, bob, { address: '203.0.113.9' });
    await gm.type('/banip Bob');
    assert.equal([back.channel.ending !== undefined, isInWorld(shard, bob)], [true, false]);
  }),
);

test(
  'R-RECONNECT-2: a key works once, the next comes with the answer, and case does not matter',
  reconnecting(async (shard) => {
    const ann = await shard.join('Ann');
    const { cid, reconnectKey: first } = ann.model;
    const keysIn = ({ packets }) => packets.filter(({ name }) => name === 'reconnect').map(({ fields }) => fields);
    assert.equal(keysIn(ann), [{ op: 2, cid, key: first, accepted: 0 }]);
    await drop(shard, ann);
    const back = await resume(shard, ann);
    const second = ann.model.reconnectKey;
    assert.equal([label(back.packets[0]), keysIn(back)], ['reconnect:2', [{ op: 2, cid, key: second, accepted: 1 }]]);
    assert.ok(first > 0 && second > 0 && first !== second);

    await drop(shard, back);
    assert.not.ok(await isAccepted(shard, ann, { key: first }));
    assert.ok(await isAccepted(shard, ann, { name: 'aNN', account: 'ANN-Account' }));
  }),
);

test(
  'R-RECONNECT-2: of two requests with one key, one is accepted',
  reconnecting(async (shard) => {
    const ann = await shard.join('Ann');
    await drop(shard, ann);
    const channels = await Promise.all([ask(shard, ann), ask(shard, ann)]);
    await shard.step(200);
    assert.equal([channels.filter(({ ending }) => !ending).length, isInWorld(shard, ann)], [1, true]);
  }),
);

test(
  'R-RECONNECT-2: a wrong request closes its own connection, and leaves the player and its key as they were',
  reconnecting(async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    const ticket = await shard.ticket('Ann');
    const wrong = [
      ...[0, undefined, -1, ann.model.reconnectKey ^ 1, bob.model.reconnectKey, ticket.key].map((key) => ({ key })),
      ...[0, undefined, -1, bob.model.cid].map((cid) => ({ cid })),
      ...['', undefined, 'Bob', 'Anne'].map((name) => ({ name })),
      ...['', undefined, 'Bob-account', 'x'.repeat(1_000)].map((account) => ({ account })),
    ];
    for (const isAway of [false, true]) {
      if (isAway) await drop(shard, ann);
      for (const changes of wrong) assert.not.ok(await isAccepted(shard, ann, changes), JSON.stringify(changes));
      assert.equal([isInWorld(shard, ann), !!ann.channel.ending, bob.channel.ending], [true, isAway, undefined]);
    }
    assert.ok(await isAccepted(shard, ann));
  }),
);

test(
  'R-RECONNECT-2: after a drop that the server has not noticed, the old connection is closed and the view is right',
  inGroups(async (shard) => {
    const [ann, bob, gm] = [await shard.join('Ann'), await shard.join('Bob'), await shard.joinAsGm('Gm')];
    ann.link.isListening = false;
    await shard.run(bob.returnToLobby());
    const cat = await shard.join('Cat');
    await gm.type(`/create Ann ${POTION} 3`);
    const back = await resume(shard, ann);
    assert.ok(ann.channel.ending);
    const names = back.model.others('player').map(({ name }) => name);
    assert.equal(names.sort(), ['Cat', 'Gm']);
    assert.is(back.model.inventory().length, shard.world.components.Inventory.items[ann.entity].length);

    // The old socket's end reaches the server late.
    await drop(shard, ann);
    back.talk.say('still here');
    await shard.step(100);
    assert.is(cat.model.chat.at(-1).text, 'still here');
  }),
);

test(
  'party, effects, cooldowns and the ids of items and skills are kept, and onlookers see no change',
  inGroups(async (shard) => {
    const [ann, bob] = [await shard.joinAsGm('Ann'), await shard.join('Bob')];
    await shard.formParty(ann, bob);
    for (const tid of [Tid.heavyCut, Tid.battleTempo]) await ann.type(`/learn ${tid}`);
    ann.skills.cast(Tid.battleTempo);
    await shard.step(1_000);
    const { model } = ann;
    const kept = () => structuredClone([model.inventory(), model.skills.known, model.party.members, effectsShown(ann)]);
    const [before, { endsAtMs }] = [kept(), model.skills.statusesOf(model.cid)[0]];

    const heard = bob.packets.length;
    await drop(shard, ann);
    await shard.step(5_000);
    const back = await resume(shard, ann);
    assert.equal(kept(), before);
    assert.is(model.skills.statusesOf(model.cid)[0].endsAtMs, endsAtMs);
    assert.equal(bob.model.party.members, [model.cid, bob.model.cid]);
    assert.not.ok(bob.packets.slice(heard).some((packet) => /^(view|party)/.test(label(packet))));

    const readyAtMs = model.skills.readyAtMs.get(Tid.battleTempo);
    back.skills.cast(Tid.battleTempo);
    await shard.step(100);
    assert.is(model.skills.readyAtMs.get(Tid.battleTempo), readyAtMs, 'it was cast again');
    await wait(shard, 40_000, back, bob);
    back.skills.cast(Tid.battleTempo);
    await shard.step(100);
    assert.ok(model.skills.readyAtMs.get(Tid.battleTempo) > readyAtMs);
  }),
);

test(
  'it is told of effects that ended and began, of gold and skills, and that its trade and party are over',
  inGroups(async (shard) => {
    const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Gm')];
    const { model } = ann;
    await shard.formParty(gm, ann);
    afflict(shard.world, model.cid, Tid.lightFoot, { forMs: 3_000 });
    await shard.inOrder(
      () => ann.trade.ask(gm.model.cid),
      () => gm.trade.accept(),
      () => ann.trade.offerGold(1),
    );
    assert.equal([model.trade.stage, effectsShown(ann)], ['open', [Tid.lightFoot]]);
    await drop(shard, ann);
    assert.is(gm.model.trade.stage, 'none');

    await shard.step(3_000);
    for (const line of ['/money 777 Ann', `/learn ${Tid.heavyCut} 2 Ann`]) await gm.type(line);
    await shard.inOrder(() => gm.party.leave());
    afflict(shard.world, model.cid, Tid.pommelKnock);
    await shard.step();
    const back = await resume(shard, ann);
    assert.equal(
      [model.trade.stage, model.self.isTrading, model.party.id, model.self.gold, effectsShown(ann)],
      ['none', false, 0, 777, [Tid.pommelKnock]],
    );
    assert.equal([model.skills.find(Tid.heavyCut).level, model.skills.isHeld(model.cid)], [2, true]);
    // The game's own client does not start over, so it needs the removal.
    assert.ok(back.packets.some((one) => label(one) === 'skill:5' && one.fields.buffs[0].skillTid === Tid.lightFoot));
  }),
);

test(
  'it is told that it is out of its guild, and that a friend is off its list',
  inGroups(async (shard) => {
    const [gm, ann, bob] = [await shard.joinAsGm('Gm'), await shard.join('Ann'), await shard.join('Bob')];
    await shard.foundGuild('Owls', gm, ann, bob);
    await shard.befriend(ann, gm);
    assert.equal([ann.model.guild.name, bob.model.guild.name, ann.model.friends.contacts.size], ['Owls', 'Owls', 1]);
    ann.friends.remove('Gm');
    for (const client of [ann, bob]) await drop(shard, client);
    await shard.inOrder(() => gm.guild.kick('Ann'));
    for (const client of [ann, bob]) await resume(shard, client);
    assert.equal([ann.model.guild.name, ann.model.self.guildName, ann.model.friends.contacts.size], ['', '', 0]);
    assert.equal(new Set(bob.model.guild.members.keys()), new Set(['Bob', 'Gm']));
  }),
);

test(
  'it is told of what its last requests did, though their answers were lost with the connection',
  inGroups(async (shard) => {
    const [ann, bob] = [await shard.joinAsGm('Ann'), await shard.join('Bob')];
    const { model } = ann;
    await ann.type('/money 100');
    await shard.inOrder(
      () => ann.trade.ask(bob.model.cid),
      () => bob.trade.accept(),
    );
    ann.trade.cancel();
    ann.skills.learn(model.others('npc').find(({ teaches }) => teaches).cid, Tid.heavyCut).catch(() => {});
    await drop(shard, ann);
    await resume(shard, ann);
    assert.equal([model.trade.stage, model.self.gold, model.skills.find(Tid.heavyCut)?.level], ['none', 90, 1]);
  }),
);

test(
  'one who has died meanwhile comes back dead, where it fell',
  inGroups(async (shard) => {
    const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Gm')];
    await drop(shard, ann);
    await gm.type('/kill Ann');
    const back = await resume(shard, ann);
    assert.equal([ann.model.self.dead, ann.model.self.hp], [true, 0]);
    await shard.inOrder(() => back.resurrect());
    assert.not.ok(ann.model.self.dead);
  }),
);

test(
  'R-RECONNECT-3: an entry with this character or another of the account ends the wait',
  reconnecting(async (shard) => {
    const first = await shard.join('Ann');
    await drop(shard, first);
    const second = await shard.join('Ann');
    assert.equal([await isAccepted(shard, first), second.channel.ending], [false, undefined]);

    await drop(shard, second);
    const lobby = await shard.signIn('Ann-account');
    await lobby.createCharacter('Alt', KNIGHT);
    const alt = await shard.enter(await lobby.getTicket('Alt'));
    assert.equal(
      [isInWorld(shard, second), await isAccepted(shard, second), alt.channel.ending],
      [false, false, undefined],
    );
  }),
);

test(
  'R-RECONNECT-3: the old client’s request, while an entry waits for the last save, does not undo that entry',
  reconnecting(async (shard) => {
    const ann = await shard.join('Ann');
    await drop(shard, ann);
    const entering = WorldClient.enter(await shard.ticket('Ann'), shard.options);
    await new Promise(setImmediate);
    const late = await ask(shard, ann);
    const entered = await shard.run(entering);
    await shard.step(200);
    assert.equal([!!late.ending, entered.channel.ending], [true, undefined]);
  }),
);

test('a 32-bit client gets no key and leaves at once, as does any while limits.reconnect_seconds is 0', async () => {
  for (const [bits, seconds] of [
    [32, 60],
    [64, 0],
  ]) {
    const body = async (shard) => {
      const ann = await shard.enter(await shard.ticket('Ann'), { bits });
      await drop(shard, ann);
      assert.equal([ann.model.reconnectKey, isInWorld(shard, ann)], [undefined, false]);
    };
    await reconnecting(body, { 'limits.reconnect_seconds': seconds })();
  }
});

test(
  'keys are in neither the log, the packet log nor the console’s inspector',
  reconnecting(async (shard) => {
    const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Gm')];
    await gm.type('/packetlog Ann-account');
    const keys = [ann.model.reconnectKey];
    await isAccepted(shard, ann, { name: 'Bob' });
    await resume(shard, await resume(shard, ann).finally(() => keys.push(ann.model.reconnectKey)));
    keys.push(ann.model.reconnectKey);
    const inspected = await shard.run(shard.zone.inspector.ask('entity', { id: ann.model.cid }));
    const shown = JSON.stringify([shard.logs, inspected]);
    assert.ok(inspected && shown.includes('"packet":"reconnect"'));
    for (const key of keys) assert.not.match(shown, new RegExp(`\\b${key}\\b`));
  }),
);

test(
  'an account may resume ten times at once and then every 5 s, and a request too many keeps its key',
  reconnecting(async (shard) => {
    let [ann, times] = [await shard.join('Ann'), 0];
    const again = () => shard.run(ann.resume('Ann-account', shard.options)).catch(() => undefined);
    for (let back; times < 50 && (back = await again()); times++) ann = back;
    assert.equal([times, ann.channel.ending], [10, undefined]);
    await shard.step(5_000);
    assert.ok(await again());
  }),
);

test(
  'resuming does not end a stun, a mute or damage over time',
  reconnecting(async (shard) => {
    const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Gm')];
    const { model } = ann;
    await gm.type('/chatban Ann 5');
    for (const tid of [Tid.pommelKnock, Tid.nettleArrow]) {
      afflict(shard.world, model.cid, tid);
      await shard.step();
    }
    await drop(shard, ann);
    const back = await resume(shard, ann);
    const { hp, lastMove } = model.self;
    back.moveTo({ ...lastMove.to, x: lastMove.to.x + 5_000 });
    back.talk.say('hello');
    await shard.step(1_000);
    assert.equal([isMoving(shard.world, ann.entity), model.self.hp], [false, hp - 4]);
    assert.match(model.chat.at(-1).text, 'You are muted');
  }),
);

test(
  'one who waits keeps its place in a full world and passes the queue, and gives the place up when its time is over',
  reconnecting(
    async (shard) => {
      const ann = await shard.join('Ann');
      await drop(shard, ann);
      // One who drops in the queue has no key, and is not waited for.
      const quitter = { ...shard.options, dial: async (...all) => (quitter.line = await shard.options.dial(...all)) };
      WorldClient.enter(await shard.ticket('Cat'), quitter).catch(() => {});
      const entering = WorldClient.enter(await shard.ticket('Bob'), shard.options);
      await shard.step(500);
      assert.is(shard.zone.waiting.size, 2);
      quitter.line.close();
      const back = await resume(shard, ann);
      assert.equal([shard.zone.waiting.size, shard.world.names.size], [1, 1]);

      await drop(shard, back);
      const droppedAt = shard.world.now;
      await shard.run(entering);
      assert.ok(shard.world.now - droppedAt >= 5_000);
      assert.equal([shard.zone.waiting.size, shard.world.names.size], [0, 1]);
    },
    { 'limits.players': 1, 'limits.reconnect_seconds': 5 },
  ),
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadState } from '../../src/roles/realm/roster.ts';
import { arenaContent, at, DUMMY, gapsOf, item, KNIGHT_TID, range } from '../support/arena.ts';
import { KNIGHT, steppedShard, withShard } from '../support/stepped-shard.ts';

const POTION = 500;
const inVillage = { 'villages.human': [0, 0, 0] };
const worldWith = (monster) => ({
  content: arenaContent({
    monsters: [{ ...monster, home: at(100) }],
    items: [item(POTION, { itemType: 1, restoresHp: 1, cooldownMs: 30_000, stack: 10 })],
  }),
});
/** It hits for 1, so a fight with it goes on. */
const NIBBLER = { maxHp: 1e6, minDamage: 1, maxDamage: 1 };
const fighting = (monster, body) => withShard(body, inVillage, worldWith(monster));

const isInWorld = (shard, client) => shard.world.entityById.has(client.model.cid);
const monsterOf = (client) => client.model.others('monster')[0];

async function provoke(shard, client) {
  const monster = monsterOf(client);
  const { hp } = monster;
  client.attack(monster.cid);
  await shard.run(client.until(() => monster.hp < hp));
}

/** Returns the milliseconds until it has left. `others` stay connected. */
async function timeToLeave(shard, client, ...others) {
  const begunAt = shard.world.now;
  while (isInWorld(shard, client) && shard.world.now - begunAt < 100_000) {
    for (const other of others) other.keepAlive();
    await shard.step();
  }
  return shard.world.now - begunAt;
}

test(
  'R-CHAR-10: one who hangs up at peace leaves at once',
  fighting(NIBBLER, async (shard) => {
    const ann = await shard.join('Ann');
    await ann.close();
    assert.ok((await timeToLeave(shard, ann)) <= 100);
  }),
);

test(
  'R-CHAR-10: one who hangs up in a fight is seen and hurt until it has been over for 10 s, and is saved so',
  fighting(NIBBLER, async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    const { Player, Vitals } = shard.world.components;
    await provoke(shard, ann);
    await ann.close();
    const hpAtHangUp = Vitals.hp[ann.entity];
    await shard.step(20_000);
    assert.ok(bob.model.characters.has(ann.model.cid) && Vitals.hp[ann.entity] < hpAtHangUp);
    await timeToLeave(shard, ann, bob);
    const calmMs = shard.world.now - Player.lastFightAt[ann.entity];
    assert.ok(calmMs >= 10_000 && calmMs < 13_000, `${calmMs}`);
    await shard.step(200);
    assert.equal(
      [bob.model.characters.has(ann.model.cid), loadState(shard.store, ann.model.cid).hp],
      [false, Vitals.hp[ann.entity]],
    );
  }),
);

test(
  'R-CHAR-10: a fight that goes on keeps it for 60 s',
  fighting(DUMMY, async (shard) => {
    const ann = await shard.join('Ann');
    await provoke(shard, ann);
    await ann.close();
    for (const _ of range(11)) {
      shard.world.components.Player.lastFightAt[ann.entity] = shard.world.now;
      await shard.step(5_000);
    }
    shard.world.components.Player.lastFightAt[ann.entity] = shard.world.now;
    assert.is(await timeToLeave(shard, ann), 5_100);
  }),
);

const ESCAPES = {
  'a bad packet': (_, ann) => ann.channel.sendRaw(Uint8Array.of(0x67, 1, 2, 3, 4, 5, 6, 7)),
  'entering with another character': async (shard) => {
    const lobby = await shard.signIn('Ann-account');
    await lobby.createCharacter('Alt', KNIGHT);
    assert.is((await shard.enter(await lobby.getTicket('Alt'))).model.self.name, 'Alt');
  },
  'a new name': (shard) =>
    shard.run(shard.realm.renameCharacter({ ...shard.principalOf('Ann-account'), name: 'Ann', newName: 'Bea' })),
};

for (const [name, escape] of Object.entries(ESCAPES)) {
  test(
    `R-CHAR-10: ${name} ends the connection, and not the fight`,
    fighting(NIBBLER, async (shard) => {
      const ann = await shard.join('Ann');
      await provoke(shard, ann);
      await escape(shard, ann);
      await shard.step(5_000);
      assert.equal([ann.channel.ending !== undefined, isInWorld(shard, ann)], [true, true]);
    }),
  );
}

test(
  'R-CHAR-10: a kick takes a linkdead character out at once',
  fighting(NIBBLER, async (shard) => {
    const [ann, gm] = [await shard.join('Ann'), await shard.joinAsGm('Boss')];
    await provoke(shard, ann);
    await ann.close();
    await gm.type('/kick Ann');
    assert.not.ok(isInWorld(shard, ann));
  }),
);

for (const hangsUp of [true, false]) {
  test(
    `R-CHAR-10: signing in again takes the character over as it is, ${hangsUp ? 'after a hang-up' : 'from a live connection'}`,
    fighting(NIBBLER, async (shard) => {
      const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
      await provoke(shard, ann);
      if (hangsUp) await ann.close();
      await shard.step(3_000);
      const again = await shard.enter(await shard.ticket('Ann'), { bits: 32 });
      const { Attack, Vitals } = shard.world.components;
      const monster = shard.world.entityById.get(monsterOf(again).cid);
      assert.equal(
        [
          again.entity,
          again.model.self.hp,
          monsterOf(again).hp,
          Attack.target[monster] > 0,
          again.model.contradictions,
        ],
        [ann.entity, Vitals.hp[ann.entity], Vitals.hp[monster], true, []],
      );
      assert.ok(ann.channel.ending && !bob.packets.some(({ name, fields }) => name === 'character' && fields.op === 2));
      await provoke(shard, again);
      again.talk.say('back');
      await shard.run(bob.until(() => bob.model.chat.some(({ text }) => text === 'back')));
    }),
  );
}

test(
  'R-CHAR-10: one who died while linkdead comes back in its village',
  fighting({ ...NIBBLER, minDamage: 60, maxDamage: 60 }, async (shard) => {
    const ann = await shard.join('Ann');
    await provoke(shard, ann);
    await ann.close();
    while (shard.world.components.Vitals.hp[ann.entity] > 0) await shard.step();
    const { self } = (await shard.join('Ann')).model;
    assert.equal([self.dead, self.hp], [false, self.maxHp]);
  }),
);

test(
  'R-CHAR-9: relogging after every hit brings no hit forward',
  fighting(DUMMY, async (shard) => {
    const times = [];
    for (const _ of range(4)) {
      const ann = await shard.join('Ann', KNIGHT_TID);
      await provoke(shard, ann);
      times.push(shard.world.components.Player.lastFightAt[ann.entity]);
      await ann.close();
    }
    assert.ok(Math.min(...gapsOf(times)) >= 800, `${gapsOf(times).join()}`);
  }),
);

test('R-CHAR-9: a cooldown outlasts a relog and a restart, and runs on meanwhile', async () => {
  const options = worldWith(DUMMY);
  const drinks = async (shard, client) => {
    const potions = () => client.model.inventory().find(({ tid }) => tid === POTION);
    const { count, iid } = potions();
    shard.world.components.Vitals.hp[client.entity] = 1;
    client.bag.use(iid);
    await shard.step(100);
    return potions().count < count;
  };
  const first = await steppedShard(inVillage, options);
  const ann = await first.joinAsGm('Ann');
  await ann.type(`/additem ${POTION} 5`);
  assert.ok(await drinks(first, ann));
  await ann.close();
  assert.not.ok(await drinks(first, await first.join('Ann')));
  await first.stop();

  const second = await steppedShard(inVillage, { ...options, dataFolder: first.dataFolder });
  const again = await second.join('Ann');
  assert.not.ok(await drinks(second, again));
  await again.close();
  await second.step(32_000);
  assert.ok(await drinks(second, await second.join('Ann')));
  await second.stop();
});

test(
  'R-CHAR-9: a relog does not refill the allowance for position claims, or for chat',
  fighting(DUMMY, async (shard) => {
    let ann = await shard.join('Ann');
    const jump = async (x) => {
      shard.world.commands.push({
        kind: 'request',
        playerId: ann.model.cid,
        request: { kind: 'move', claim: at(x), running: true },
      });
      await shard.step();
      return shard.world.components.Position.x[ann.entity];
    };
    assert.is(await jump(-590), -590);
    for (const _ of range(10)) ann.talk.say('spam');
    const ticket = await shard.ticket('Ann');
    await ann.close();
    ann = await shard.enter(ticket);
    assert.is(await jump(-1_180), -590);
    for (const _ of range(10)) ann.talk.say('spam');
    await shard.step(100);
    assert.ok(ann.model.chat.filter(({ text }) => text === 'spam').length <= 2);
  }),
);

test.run();

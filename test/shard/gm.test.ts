import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { GM_COMMAND_NAMES } from '../../src/contracts/gm-commands.ts';
import { stateOf } from '../../src/engine/snapshots.ts';
import { ChatChannel } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { nearestMonster } from '../support/hunting.ts';
import { label, withShard } from '../support/stepped-shard.ts';

const [TONIC, BLADE, GRUB] = [190, 18, 450];
const UNKNOWN = ['Unknown command. Type /help for a list.'];

const countsOf = ({ model }, tid) =>
  model
    .inventory()
    .filter((held) => held.tid === tid)
    .map(({ count }) => count);
const announcementsTo = ({ model }) =>
  model.chat.filter(({ channel }) => channel === ChatChannel.announcement).map(({ text }) => text);
const placeOf = ({ model }) => model.positionOf(model.self);

test(
  'R-GM-1: the level is sent right after the character, to GMs only, and a demotion counts at once',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm', 2), await shard.join('Ann')];
    const labels = gm.packets.map(label);
    assert.is(labels[labels.indexOf('character:0') + 1], 'admin:0');
    assert.equal([gm.model.gmLevel, ann.packets.map(label).includes('admin:0')], [2, false]);
    await changeAccount(shard.store, 'Gm-account', { gmLevel: 0 });
    assert.equal(await gm.type('/GetExp'), UNKNOWN);
  }),
);

test(
  'R-GM-2: names are case-sensitive, arguments may be quoted, and a bad one gets the usage line',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    assert.equal(await gm.type('/getexp'), UNKNOWN);
    assert.equal(await gm.type('/money   "7"  "gM" '), ['Gm has 7 gold.']);
    const before = stateOf(shard.world, gm.entity);
    const bad = {
      money: ['', '-1', '1000000001', '1.5', '1e3', '0x10', 'NaN', '5 "Gm', '5 Gm extra', '5 ""', '"5"Gm'],
      level: ['0', '121'],
      speed: ['0', '11', 'fast'],
      SetExp: ['-0.1', '100.5', 'Infinity', '1,5'],
      move: ['1', '1,2,3,4', '1,,2', '2560001,0', 'x,z', '1,y,2'],
      additem: ['190 0', '190 10000', '-190'],
      create: ['Gm 190 1 2'],
      invincible: ['2'],
      chatban: ['Gm', 'Gm -1'],
      ban: ['Ann -5', 'Ann 0'],
      spawn: ['450 101'],
      announce: [''],
      GetExp: ['1'],
    };
    for (const [name, lines] of Object.entries(bad)) {
      for (const line of lines)
        assert.match((await gm.type(`/${name} ${line}`)).join('|'), new RegExp(`^Usage: /${name}\\b[^|]*$`), line);
    }
    assert.equal(stateOf(shard.world, gm.entity), before);
  }),
);

test(
  'R-GM-3: a player cannot tell real commands from others, and a GM is told the level, which is a setting',
  withShard(
    async (shard) => {
      const [gm, ann] = [await shard.joinAsGm('Gm', 1), await shard.join('Ann')];
      for (const name of [...GM_COMMAND_NAMES.filter((real) => real !== 'who'), 'nonsense', 'constructor', '']) {
        assert.equal(await ann.type(`/${name} 1`), UNKNOWN, name);
      }
      assert.equal(
        [await gm.type('/kill'), await gm.type('/level 5')],
        [['/kill needs GM level 2.'], ['Gm is level 5.']],
      );
      assert.equal(await ann.type('/who'), ['Online: 2.', 'Ann, Gm']);
    },
    { 'gm.level': 1, 'gm.who': 0 },
  ),
);

test(
  'R-CHAT-5: /help lists only what the asker may use',
  withShard(async (shard) => {
    const namesFor = async (client) => (await client.type('/help')).map((line) => line.split(' ')[0].slice(1));
    const own = ['s', 'w', 'p', 'g', 'rank', 'help'];
    const [ann, junior, gm] = [await shard.join('Ann'), await shard.joinAsGm('Junior', 1), await shard.joinAsGm('Gm')];
    assert.equal(await namesFor(ann), [...own, 'portal']);
    const juniors = await namesFor(junior);
    assert.equal(
      ['portal', 'who', 'bag', 'kick', 'money'].map((name) => juniors.includes(name)),
      [true, true, true, false, false],
    );
    assert.equal(await namesFor(gm), [...own, 'portal', ...GM_COMMAND_NAMES]);
    assert.equal(
      [await ann.type('/help kill'), await gm.type('/help /kill')],
      [UNKNOWN, ['/kill [name] - Kills a player, or you']],
    );
  }),
);

test(
  'each use of a command is logged with who did it, refused or not',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm', 2);
    for (const line of ['/speed 2', '/money 5']) await gm.type(line);
    const uses = shard.logs
      .filter(({ command }) => command)
      .map(({ msg, account, character, command }) => [msg, account, character, command]);
    assert.equal(uses, [
      ['GM command', 'Gm-account', 'Gm', '/speed 2'],
      ['GM command refused', 'Gm-account', 'Gm', '/money 5'],
    ]);
  }),
);

test(
  'R-RATE-1, R-GM-4, R-GM-5: rates start from the settings, and a command changes one for the next kill',
  withShard(
    async (shard) => {
      const gm = await shard.joinAsGm('Gm');
      assert.equal(await gm.type('/GetGold'), ['The gold rate is 3.']);
      for (const line of ['/SetExp 2.5', '/SetGold 0', '/SetDrop 100']) await gm.type(line);
      assert.equal(
        [await gm.type('/GetExp'), await gm.type('/GetDrop')],
        [['The exp rate is 2.5.'], ['The drop rate is 100.']],
      );
      assert.equal(shard.world.rates, { exp: 2.5, gold: 0, drop: 100, respawnTime: 1 });
      gm.attack(nearestMonster(gm, GRUB).cid);
      const { text } = await shard.run(gm.until(() => gm.model.chat.find((line) => line.text.startsWith('You gain'))));
      assert.is(text, `You gain ${Math.round(2.5 * shard.world.content.characters.get(GRUB).exp)} experience.`);
    },
    { 'rates.gold': 3 },
  ),
);

test(
  'R-GM-6, R-CHAT-3: /move teleports in any of its forms, coloured or not, and views follow at once',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    const { y } = placeOf(gm);
    const forms = {
      '1,2': [1, y, 2],
      '-3.5 4': [-3.5, y, 4],
      '5, 6, 7': [5, 6, 7],
      '"8,9"': [8, 6, 9],
      '1,3\x01FF8800': [1, 6, 3],
    };
    for (const [form, place] of Object.entries(forms)) {
      await gm.type(`/move ${form}`);
      assert.equal(Object.values(placeOf(gm)), place, form);
    }
    assert.equal([gm.model.characters.size, ann.model.others('player')], [1, []]);
  }),
);

test(
  '/summon and /goto bring two players together',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    await gm.type('/move 1,2,3');
    await gm.type('/summon ann');
    assert.equal(placeOf(ann), { x: 1, y: 2, z: 3 });
    await gm.type('/move 90000,0,0');
    await gm.type('/goto Ann');
    assert.equal([placeOf(gm), ann.model.others('player').length], [placeOf(ann), 1]);
    assert.equal(await gm.type('/goto Nobody'), ['Nobody is not online.']);
  }),
);

test(
  'R-GM-7: a mute is told, outlasts a relog, and ends by itself or with 0',
  withShard(
    async (shard) => {
      const gm = await shard.joinAsGm('Gm', 1);
      const first = await shard.join('Ann');
      await gm.type('/chatban "Ann" 2');
      assert.is(first.model.chat.at(-1).text, 'You are muted for 2 min.');
      const ann = await shard.join('Ann');
      for (const line of ['hello', '/s hello'])
        assert.equal(await ann.type(line), ['You are muted for another 2 min.']);
      await gm.type('/chatban Ann 0');
      assert.equal(await ann.type('one'), []);
      await gm.type('/chatban Ann 1');
      await shard.step(59_000);
      assert.is((await ann.type('two')).length, 1);
      await shard.step(1_000);
      await ann.type('three');
      assert.equal(
        gm.model.chat.filter(({ from }) => from).map(({ text }) => text),
        ['one', 'three'],
      );
    },
    { 'limits.idle_seconds': 600 },
  ),
);

test(
  'R-GM-8, R-GM-14: /kill kills in view of others, and /level raises the dead with full HP',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    const seen = gm.model.characters.get(ann.model.cid);
    await gm.type('/kill "Ann"');
    assert.equal([ann.model.self.dead, ann.model.self.hp, seen.dead], [true, 0, true]);
    assert.equal(await gm.type('/kill Ann'), ['Ann is already dead.']);
    await gm.type('/level 120 Ann');
    assert.equal([seen.dead, seen.level, seen.hp], [false, 120, seen.maxHp]);
    await gm.type('/kill');
    assert.ok(gm.model.self.dead);
  }),
);

test(
  'R-GM-9: an invincible GM is not struck, even after resurrecting, until it says 0',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    for (const line of ['/invincible', '/kill']) await gm.type(line);
    gm.resurrect();
    await shard.step(11_000);
    await gm.type('/spawn 26');
    gm.attack(nearestMonster(gm, 26).cid);
    await shard.step(10_000);
    const raider = nearestMonster(gm, 26);
    assert.ok(raider.hp < raider.maxHp);
    assert.is(gm.model.self.hp, gm.model.self.maxHp);
    await gm.type('/invincible 0');
    await shard.run(gm.until(() => gm.model.self.hp < gm.model.self.maxHp));
  }),
);

test(
  'R-GM-10: /speed multiplies both speeds, through a change of level, until logout',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    for (const line of ['/speed 2', '/speed 10', '/level 2', '/move 0,0']) await gm.type(line);
    assert.equal([gm.model.self.walkSpeed, gm.model.self.runSpeed], [2_000, 6_000]);
    gm.moveTo({ x: 60_000, y: 0, z: 0 });
    await shard.step(1_000);
    assert.is(stateOf(shard.world, gm.entity).position.x, 6_000);
    assert.is((await shard.join('Gm')).model.self.runSpeed, 600);
  }),
);

test(
  'R-GM-11: a rename keeps the rules for names, works offline, frees the old name and shows at the next login',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm', 2), await shard.join('Ann')];
    await shard.ticket('Bob');
    assert.equal(await gm.type('/rename_char Ann BOB'), ['The name BOB is taken.']);
    assert.match((await gm.type('/rename_char Ann "A b"'))[0], /^A name is/);
    assert.equal(await gm.type('/rename_char Nobody Else'), ['There is no character named Nobody.']);
    for (const line of ['/rename_char "ann" "Anna"', '/rename_char Bob Ann', '/rename_char Ann ANN'])
      await gm.type(line);
    assert.is(ann.model.self.name, 'Ann');

    const lobby = await shard.signIn('Ann-account');
    assert.is((await shard.enter(await lobby.getTicket('Anna'))).model.self.name, 'Anna');
    assert.equal(await (await shard.signIn('Bob-account')).chooseWorld('Aushard'), [{ name: 'ANN', slot: 0 }]);
  }),
);

test(
  'R-GM-12, R-GM-13: items are given in piles of at most a stack, online or not, and all or nothing',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    const ticket = await shard.ticket('Bob');
    const kit = countsOf(gm, TONIC);
    for (const line of [
      `/additem ${TONIC} 400`,
      `/create "Bob" ${TONIC} 400 1`,
      `/create Gm ${BLADE}`,
      `/create Bob ${BLADE}`,
    ])
      await gm.type(line);
    for (const name of ['Gm', 'Bob']) {
      assert.equal(await gm.type(`/create ${name} ${BLADE} 125`), [`${name} has no room for all of it.`]);
      assert.equal(await gm.type(`/create ${name} 999999`), ['No item has that TID.']);
      await gm.type(`/create ${name} 268 9999`);
    }
    for (const client of [gm, await shard.enter(ticket)]) {
      assert.equal(
        [countsOf(client, TONIC), countsOf(client, BLADE), client.model.self.gold],
        [[...kit, 200, 200], [1], 9_999],
      );
    }
  }),
);

test(
  'R-GM-14, R-GM-15: /level zeroes experience, /money sets gold, and both are saved',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    shard.world.components.Player.exp[ann.entity] = 3;
    for (const line of ['/level 9 "Ann"', '/money 1000000000 Ann']) await gm.type(line);
    for (const { self } of [ann.model, (await shard.join('Ann')).model]) {
      assert.equal([self.level, self.exp, self.gold, self.hp, self.mp], [9, 0, 1e9, self.maxHp, self.maxMp]);
    }
    assert.equal([gm.model.self.level, gm.model.self.gold], [1, 0]);
  }),
);

test(
  'R-GM-16, R-CHAT-4: a restart is announced to everyone each minute and for the last ten seconds, and can be cancelled',
  withShard(
    async (shard) => {
      const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
      for (const line of ['/move 0,0', '/announce "Hear ye"', '/announce_restart 1', '/announce_restart 0 0'])
        await gm.type(line);
      await shard.step(61_000);
      assert.equal(announcementsTo(ann), ['Hear ye', 'The server restarts in 1 minute.', 'The restart is cancelled.']);

      await gm.type('/announce_restart 2 30');
      await shard.step(149_500);
      const times = announcementsTo(ann)
        .slice(3)
        .map((text) => text.slice('The server restarts in '.length, -1));
      assert.equal(times, [
        '2 minutes and 30 seconds',
        '2 minutes',
        '1 minute',
        ...[10, 9, 8, 7, 6, 5, 4, 3, 2].map((left) => `${left} seconds`),
        '1 second',
      ]);
      await shard.run(shard.realm.countdown.ended);
    },
    { 'limits.idle_seconds': 600 },
  ),
);

test(
  '/spawn places monsters that fight and leave for good, within a limit, and /despawn removes them',
  withShard(
    async (shard) => {
      const gm = await shard.joinAsGm('Gm');
      for (const line of ['/move 0,0', '/level 30', `/spawn ${GRUB} 3`]) await gm.type(line);
      assert.equal(
        gm.model.others('monster').map((seen) => groundDistance(seen.lastMove.to, placeOf(gm)) < 600),
        [true, true, true],
      );
      assert.match((await gm.type(`/spawn ${GRUB} 2`))[0], /limits\.summons/);
      for (const monster of [999_999, 'nobody'])
        assert.match((await gm.type(`/spawn ${monster}`))[0], /^There is no such monster/);

      gm.attack(nearestMonster(gm, GRUB).cid);
      await shard.step(50_000);
      assert.is(gm.model.others('monster').length, 2);
      gm.attack(nearestMonster(gm, GRUB).cid);
      gm.talk.say('/despawn');
      await gm.type('/despawn');
      assert.is(gm.model.others('monster').length, 0);
      await gm.type(`/spawn ${GRUB} 4`);
      assert.equal([gm.model.others('monster').length, gm.model.contradictions], [4, []]);
    },
    { 'limits.summons': 4 },
  ),
);

test.run();

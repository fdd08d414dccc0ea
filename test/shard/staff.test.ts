import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GM_COMMAND_NAMES } from '../../src/contracts/gm-commands.ts';
import { hasState } from '../../src/engine/entities.ts';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { findBan, findMute, listAddressBans } from '../../src/roles/realm/bans.ts';
import { State } from '../../src/tables/effects.ts';
import { factorOf } from '../../systems/stats/stats.ts';
import { range } from '../support/arena.ts';
import { KNIGHT, refusalOf, withShard } from '../support/stepped-shard.ts';

const ON_A_SUPERIOR = [
  ...['goto', 'summon', 'kick', 'kill', 'clip', 'ban', 'unban', 'banip', 'guild_master'].map((name) => `/${name} Boss`),
  '/chatban Boss 5',
  '/chatban Boss 0',
  '/rename_char Boss Fool',
  '/create Boss 268 1',
  '/level 1 Boss',
  '/money 0 Boss',
  '/packetlog Boss-account',
];

test(
  'R-GM-17: no command can be aimed at a GM of a higher level',
  withShard(
    async (shard) => {
      const [helper] = [await shard.joinAsGm('Helper', 1), await shard.joinAsGm('Boss')];
      for (const line of ON_A_SUPERIOR) assert.match((await helper.type(line)).join(), 'has a higher GM level', line);
    },
    Object.fromEntries(GM_COMMAND_NAMES.map((name) => [`gm.${name}`, 1])),
  ),
);

test(
  'R-GM-17: a muted GM can neither lift its mute nor announce',
  withShard(async (shard) => {
    const [helper, boss] = [await shard.joinAsGm('Helper', 2), await shard.joinAsGm('Boss')];
    await boss.type('/chatban Helper 60');
    for (const line of ['/chatban Helper 0', '/chatban Helper 1'])
      assert.equal(await helper.type(line), ['You cannot change your own mute.']);
    assert.equal(
      [await helper.type('/announce hear me'), Boolean(findMute(shard.store, 'Helper-account'))],
      [['You are muted.'], true],
    );
  }),
);

test(
  'a demoted GM is no longer invincible or fast',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Boss');
    for (const line of ['/invincible', '/speed 5']) await gm.type(line);
    await changeAccount(shard.store, 'Boss-account', { gmLevel: 1 });
    await shard.step(500);
    assert.equal(
      [hasState(shard.world, gm.entity, State.protected), factorOf(shard.world, gm.entity, 'speed')],
      [false, 1],
    );
  }),
);

test(
  'a ban or a mute can be made longer, but is not cut short by a new one',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Boss');
    await shard.ticket('Ann');
    for (const [command, target] of [
      ['ban', 'Ann'],
      ['banip', '192.0.2.1'],
    ]) {
      await gm.type(`/${command} ${target} 5`);
      await gm.type(`/${command} ${target}`);
      assert.match((await gm.type(`/${command} ${target} 10`)).join(), /for longer already \(for good\)/);
    }
    assert.equal(
      [findBan(shard.store, 'Ann-account').until, listAddressBans(shard.store)[0].until],
      [undefined, undefined],
    );
    await gm.type('/chatban Ann 60');
    assert.match((await gm.type('/chatban Ann 1')).join(), 'muted for longer already');
  }),
);

test(
  'a ban on an IPv6 address covers its /64, unless it says /128',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Boss');
    const banned = () =>
      ['2001:db8:0:1::7', '2001:db8:0:1:a::8', '2001:db8:0:2::7'].map((address) =>
        shard.realm.sanctions.bannedAddresses.has(address),
      );
    await gm.type('/banip 2001:db8:0:1::7');
    assert.equal(banned(), [true, true, false]);
    await gm.type('/unbanip 2001:db8:0:1::9');
    await gm.type('/banip 2001:db8:0:1::7/128');
    assert.equal(banned(), [true, false, false]);
    await gm.type('/unbanip 2001:db8:0:1::7');
    assert.equal(banned(), [false, false, false]);
  }),
);

test(
  "R-CHAR-11: staff words and look-alikes of a GM's name are for staff alone",
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Alice', 2);
    const lobby = await shard.signIn('someone');
    const reserved = [
      'GM',
      'gm',
      'Admin',
      'Adm1n',
      'GM_Alice',
      'GMBob',
      'GMbob',
      'xGMx',
      'gmalice',
      'ALICEGM',
      'Adminbob',
      'GameMasters',
      'Bob_gm',
      'G_M',
      'GM1',
      'Game_Master',
      'TheAdmin',
      'AIice',
      'A1ice',
      'Alice_',
      'Al_ice',
    ];
    for (const name of reserved)
      assert.is(await refusalOf(lobby.createCharacter(name, KNIGHT)), LoginResult.nameNotAllowed, name);
    for (const name of ['Sigmund', 'Badminton', 'Alicia']) await lobby.createCharacter(name, KNIGHT);
    assert.match((await gm.type('/rename_char Alicia AIice')).join(), 'reserved for staff');
    const renamed = await shard.realm.renameCharacter({
      ...shard.principalOf('someone'),
      name: 'Alicia',
      newName: 'Admin',
    });
    assert.equal(renamed, { ok: false, reason: 'bad-name' });
    await (await shard.signIn('Alice-account')).createCharacter('GM_Alice', KNIGHT);
  }),
);

test(
  'R-CHAR-11: the words are a setting',
  withShard(
    async (shard) => {
      const lobby = await shard.signIn('someone');
      assert.equal(
        [
          await refusalOf(lobby.createCharacter('Warden', KNIGHT)),
          await refusalOf(lobby.createCharacter('GM', KNIGHT)),
        ],
        [LoginResult.nameNotAllowed, 'accepted'],
      );
    },
    { 'auth.reserved_names': ['warden'] },
  ),
);

test(
  'an account can make only so many characters, and the rest are unaffected',
  withShard(
    async (shard) => {
      const lobby = await shard.signIn('looper');
      for (const _ of range(4)) {
        await lobby.createCharacter('Mayfly', KNIGHT);
        await lobby.deleteCharacter('Mayfly');
      }
      assert.equal(
        [await refusalOf(lobby.createCharacter('Mayfly', KNIGHT)), shard.limitHits.new_characters],
        [LoginResult.banned, 1],
      );
      await shard.ticket('Ann');
    },
    { 'limits.new_characters': 4 },
  ),
);

test.run();

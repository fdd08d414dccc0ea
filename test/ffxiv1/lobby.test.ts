import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CHARACTER_SLOTS } from '../../src/contracts/characters.ts';
import { newSubpacket, wrap } from '../../src/protocols/ffxiv1/codec/envelope.ts';
import { LOBBY_ID, ModifyCommand } from '../../src/protocols/ffxiv1/codec/lobby.ts';
import { encodeCreation } from '../../src/protocols/ffxiv1/codec/looks.ts';
import { openWorldLink } from '../clients/ffxiv1/world-client.ts';
import { lobbyRefusalOf, steppedFfxiv1 } from '../support/ffxiv1.ts';
import { decodeSummary } from '../support/ffxiv1-codec.ts';
import { refusalOf, withShard } from '../support/stepped-shard.ts';

const { make, renameRetainer, reserve } = ModifyCommand;
const CLOSED = 'the connection was closed';
const [MAGE, ORC_HUNTER] = [6, 8];

test(
  'characters are made, listed, renamed and deleted, beside those of other protocols',
  withShard(async (shard) => {
    await shard.ticket('Grum_Ash', ORC_HUNTER);
    const lobby = await steppedFfxiv1(shard).lobby('Grum_Ash-account');
    const listed = async () => (await lobby.list()).characters.map(({ slot, name }) => `${slot} ${name}`);
    assert.equal(await listed(), ['0 Grum Ash', '1 ']);
    assert.equal(
      lobby.link.heard.slice(1).map(({ name, fields, source, target }: any) => [name, fields.marker, source, target]),
      ['accounts', 'worlds', 'reservedNames', 'retainers', 'characters'].map((name) => [name, 1, LOBBY_ID, LOBBY_ID]),
    );

    const id = await lobby.create('Ada Byron', { tribe: 12, class: 23, size: 3, month: 12, town: 2 });
    const { isMade, name, worldName, command } = lobby.link.heard.at(-1).fields as any;
    assert.equal([isMade, name, worldName, command], [1, 'Ada Byron', 'Aushard', make]);
    const profile = shard.store.profiles.get(id);
    assert.equal([profile.name, profile.tid, Object.keys(profile.opaqueLooks)], ['Ada_Byron', MAGE, ['ffxiv1']]);
    const [grum, ada] = (await lobby.list()).characters.slice(0, 2).map(({ summary }) => decodeSummary(summary));
    assert.equal(
      [ada.name, ada.model, ada.class, ada.looks[0], ada.month, ada.town, ada.level],
      ['Ada Byron', 8, 23, 3, 12, 2, 1],
    );
    assert.equal([grum.name, grum.model, grum.class], ['Grum Ash', 7, 7]);

    await lobby.create('A name of twenty four ch');
    assert.equal(await listed(), ['0 Grum Ash', '1 Ada Byron', '2 A name of twenty four ch']);
    assert.match(await lobbyRefusalOf(lobby.create('Fourth')), /^0 13001 An account has 3 characters/);
    const fourth = { ...shard.principalOf('Grum_Ash-account'), name: 'Fourth', looks: { tid: MAGE, face: 0, hair: 0 } };
    assert.equal(
      [CHARACTER_SLOTS.length, await shard.realm.createCharacter(fourth)],
      [3, { ok: false, reason: 'no-free-slot' }],
    );

    assert.is(await lobbyRefusalOf(lobby.rename(id, 'grum ash')), '1003 13005');
    assert.is((await lobby.rename(id, 'Ada King')).name, 'Ada King');
    assert.is((await lobby.delete(id)).name, 'Ada King');
    assert.equal(await listed(), ['0 Grum Ash', '2 A name of twenty four ch', '1 ']);
    assert.is((await lobby.modify({ command: renameRetainer })).command, renameRetainer);
  }),
);

test(
  'what cannot be made is refused with its reason, and the lobby goes on',
  withShard(async (shard) => {
    const doors = steppedFfxiv1(shard);
    const [lobby, rival] = [await doors.lobby('one'), await doors.lobby('two')];
    const outcome = (request) => lobbyRefusalOf(lobby.modify({ worldId: 1, creation: encodeCreation({}), ...request }));
    assert.match(await outcome({ command: make }), /Choose a name first/);
    assert.match(await outcome({ command: reserve, name: 'Ada', worldId: 2 }), /^0 13001 There is no such world/);
    for (const name of ['', 'A', "Y'shtola", 'Zoë', 'x'.repeat(25)])
      assert.match(await outcome({ command: reserve, name }), /A name is 2 to 24/);
    assert.match(await outcome({ command: 5 }), /cannot do that/);
    assert.is(await outcome({ command: reserve, name: 'Ada' }), 'accepted');
    for (const creation of ['', 'AAAA', '*'.repeat(100)])
      assert.match(await outcome({ command: make, creation }), /cannot be read/);
    await rival.create('ADA');
    assert.equal(
      [await outcome({ command: make }), await outcome({ command: reserve, name: 'ada' })],
      ['1003 13005', '1003 13005'],
    );

    // The retail client leaves the end of a payload in clear, so here it is noise.
    lobby.link.sendRaw(wrap([newSubpacket(7, 8), newSubpacket(0x77, 3)], { timeMs: 0 }));
    await outcome({ command: reserve, name: 'Bea' });
    assert.is(await outcome({ command: make, worldId: 0, creation: `${'A'.repeat(0x17c)}*\x01*` }), 'accepted');
  }),
);

test(
  "nobody touches a character before its session, or another account's",
  withShard(async (shard) => {
    const doors = steppedFfxiv1(shard);
    const id = await (await doors.lobby('owner')).create('Ada');
    const [stranger, thief] = [await doors.lobby(), await doors.lobby('thief')];
    for (const ask of [(at) => at.select(id), (at) => at.rename(id, 'Mine'), (at) => at.delete(id)]) {
      assert.is(await lobbyRefusalOf(ask(stranger)), '0 13001 Sign in first.');
      assert.is(await lobbyRefusalOf(ask(thief)), '0 13001 Your account has no such character.');
    }
    assert.is(await lobbyRefusalOf(stranger.list()), '0 13001 Sign in first.');
    assert.is(shard.store.profiles.get(id).name, 'Ada');
    assert.is(await refusalOf(openWorldLink({ host: '', port: 0, actorId: id }, 'zone', doors.dialWorld())), CLOSED);
  }),
);

test(
  'a select admits one Zone and one Chat connection, in either order, from its own address and for a short time',
  withShard(
    async (shard) => {
      const doors = steppedFfxiv1(shard);
      const hello = (handoff, side, address?) => shard.run(openWorldLink(handoff, side, doors.dialWorld(address)));
      for (const sides of [
        ['zone', 'chat'],
        ['chat', 'zone'],
      ]) {
        const handoff = await doors.handoff('Ada');
        const links = [];
        for (const side of sides) {
          assert.is(await refusalOf(hello(handoff, side, '127.0.0.2')), CLOSED);
          assert.is(await refusalOf(hello({ ...handoff, actorId: handoff.actorId + 1 }, side)), CLOSED);
          links.push(await hello(handoff, side));
          assert.is(await refusalOf(hello(handoff, side)), CLOSED);
        }
        for (const { heard, ending } of links) {
          assert.equal(
            [ending, heard.map(({ name, source, target }) => [name, source, target])],
            [
              undefined,
              [
                ['keepalive', 0, 0],
                ['welcome', 0, 0],
              ],
            ],
          );
          assert.is(heard[1].fields.actorId, handoff.actorId);
        }
        await links[sides.indexOf('zone')].close();
        await links[sides.indexOf('chat')].closed;
        for (const side of sides) assert.is(await refusalOf(hello(handoff, side)), CLOSED);
      }

      const late = await doors.handoff('Ada');
      await shard.step(5_000);
      for (const side of ['zone', 'chat']) assert.is(await refusalOf(hello(late, side)), CLOSED);
      assert.is(shard.gateway.totals().connections, 0);
    },
    { 'auth.ticket_seconds': 5 },
  ),
);

test.run();

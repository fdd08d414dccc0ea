import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WorldClient } from '../../src/client/world-client.ts';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { label, refusalOf, starter, withShard } from '../support/stepped-shard.ts';

const CLOSED = 'the connection was closed';
const withoutRepeats = (labels: string[]) => labels.filter((text, index) => text !== labels[index - 1]);

test(
  'world entry comes in the order that the client needs',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    ann.moveTo({ ...ann.model.self.lastMove.to, x: ann.model.self.lastMove.to.x + 3_000 });
    const ticket = await shard.ticket('Bea');
    await changeAccount(shard.store, 'Bea-account', { gmLevel: 2 });
    const { packets, model } = await shard.enter(ticket);
    assert.equal(withoutRepeats(packets.map(label)), [
      'config',
      'character:25',
      'charManager:8',
      'timer',
      'character:0',
      'admin:0',
      'quest:5',
      'view:2',
      'move',
      'view:1',
      'charManager:7',
      'uiStatus:0',
      'pvp:0',
      'title:5',
      'friend:9',
      'character:0',
      'item:0',
      'move',
      'character:1',
    ]);
    assert.equal(packets[5].fields.gm, { op: 1, cid: model.cid, name: 'Bea', level: 2, account: 'Bea-account' });
    assert.equal([packets[7].fields.items.length > 1, packets[8].fields], [true, { op: 2 }]);
    assert.is(packets[9].fields.moveFlags, 0x0c);
    assert.equal(
      packets.slice(-2).map(({ fields }) => Object.keys(fields)),
      [
        ['op', 'cid', 'loginStatus', 'move'],
        ['op', 'cid', 'loginStatus', 'factors'],
      ],
    );
    assert.not.ok(ann.packets.some(({ name }) => name === 'admin'));
    assert.equal([model.contradictions, ann.model.contradictions], [[], []]);
  }),
);

test(
  'a player sees its own bag and worn kit, and of another player only what is worn',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const bea = await shard.join('Bea');
    const kit = starter.characters.get(96)?.kit ?? [];
    const own = ann.model.inventory();
    assert.equal(
      own.map(({ tid, count }) => ({ tid, count })),
      kit,
    );
    assert.equal(
      own.slice(0, 3).map(({ status, slot }) => [status, slot]),
      [
        [3, undefined],
        [2, { bag: 0, row: 0, column: 0 }],
        [2, { bag: 0, row: 0, column: 1 }],
      ],
    );
    assert.equal(
      bea.model.inventory(ann.model.cid),
      own.filter(({ status }) => status === ItemStatus.worn),
    );
  }),
);

test(
  'NPCs come with their functions, and one near enough grants its dialog',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const merchant = ann.model.characters.get(0x40000000 + 11);
    const placement = starter.npcs.find(({ section }) => section === 11);
    assert.equal(
      [merchant?.name, merchant?.functions],
      [placement?.name, new Map(placement?.functions.map((offer) => [offer.function, offer.value]))],
    );
    assert.ok(merchant?.functions.has(NpcFunction.shop));
    ann.talkTo(0x40000000 + 11);
    await shard.step();
    assert.equal(ann.packets.at(-1), {
      name: 'dialog',
      fields: { op: 1, event: { kind: 3, sourceId: 0x40000000 + 11, function: 21 }, cid: ann.model.cid },
    });
  }),
);

const factorsSeen = ({ packets }) => ({
  player: packets.find((packet) => label(packet) === 'character:0').fields.factors,
  monster: packets.find(({ fields }) => fields.character?.factors).fields.character.factors,
});

test(
  'factors go out twice, with only the values that the rules use',
  withShard(async (shard) => {
    const { player, monster } = factorsSeen(await shard.join('Ann'));
    const { result, ...base } = player;
    assert.equal(result, base);
    assert.equal(Object.keys(base), ['status', 'type', 'points', 'maxPoints', 'damage', 'defense', 'attack', 'dirt']);
    assert.is(base.status.str, 100 * (starter.growth.get(96)?.[0].str ?? 0));
    assert.equal(Object.keys(monster), ['result', 'status', 'type', 'points', 'maxPoints', 'attack']);
  }),
);

test(
  'aupacket.full_factors sends every factor',
  withShard(
    async (shard) => {
      for (const factors of Object.values(factorsSeen(await shard.join('Ann')))) {
        assert.equal(
          [Object.keys(factors).length, Object.keys(factors.result).length, Object.keys(factors.points).length],
          [13, 12, 20],
        );
        assert.ok(factors.result.points.hp > 0);
      }
    },
    { 'aupacket.full_factors': true },
  ),
);

test(
  "aupacket.frame_key can seal the server's frames with the client's key",
  withShard(
    async (shard) => {
      assert.is((await shard.join('Ann')).model.self.name, 'Ann');
      const ticket = await shard.ticket('Ann');
      assert.match(
        await refusalOf(WorldClient.enter(ticket, { ...shard.options, frameKey: 'server' })),
        /does not decrypt/,
      );
    },
    { 'aupacket.frame_key': 'client' },
  ),
);

test(
  'a ticket works once, for its own character, and not after a minute',
  withShard(async (shard) => {
    const ticket = await shard.ticket('Ann');
    await shard.ticket('Bea');
    assert.is(await refusalOf(shard.enter({ ...ticket, key: ticket.key ^ 1 })), CLOSED);
    assert.is(await refusalOf(shard.enter({ ...ticket, name: 'Bea#Aushard' })), CLOSED);
    const ann = await shard.enter(ticket);
    assert.is(await refusalOf(shard.enter(ticket)), CLOSED);
    assert.is(ann.channel.ending, undefined);

    const late = await shard.ticket('Bea');
    await shard.step(60_000);
    assert.is(await refusalOf(shard.enter(late)), CLOSED);
  }),
);

test(
  'a ticket for a character that was deleted since is refused',
  withShard(async (shard) => {
    const ticket = await shard.ticket('Ann');
    await (await shard.signIn('Ann-account')).deleteCharacter('Ann');
    assert.is(await refusalOf(shard.enter(ticket)), CLOSED);
  }),
);

test(
  'entering again drops the older connection, and carries on from its very latest state',
  withShard(async (shard) => {
    const bea = await shard.join('Bea');
    const first = await shard.join('Ann');
    const destination = { ...first.model.self.lastMove.to, x: first.model.self.lastMove.to.x + 300 };
    first.moveTo(destination);
    await shard.step(1_000);
    const second = await shard.join('Ann');
    assert.is(first.channel.ending?.message, CLOSED);
    assert.equal(second.model.self.lastMove.to, destination);
    assert.equal([bea.model.others('player').length, bea.model.contradictions], [1, []]);
  }),
);

test(
  'of several entries of one account at once, only the last stays',
  withShard(async (shard) => {
    const tickets = [await shard.ticket('Ann'), await shard.ticket('Ann'), await shard.ticket('Ann')];
    const outcomes = await shard.run(
      Promise.all(tickets.map((ticket) => refusalOf(WorldClient.enter(ticket, shard.options)))),
    );
    assert.equal(outcomes, [CLOSED, CLOSED, 'accepted']);
  }),
);

test(
  'deleting a character that is in the world takes it out first, and its last save does not bring it back',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const lobby = await shard.signIn('Ann-account');
    await shard.run(lobby.deleteCharacter('Ann'));
    await shard.step(500);
    assert.is(ann.channel.ending?.message, CLOSED);
    assert.is(shard.store.states.get(ann.model.cid), undefined);
  }),
);

test(
  'beyond limits.players, players wait their turn',
  withShard(
    async (shard) => {
      const ann = await shard.join('Ann');
      const entered: string[] = [];
      const waiting = async (name: string, ticket) => {
        const client = await WorldClient.enter(ticket, shard.options);
        entered.push(name);
        return client;
      };
      const [beaTicket, catTicket] = [await shard.ticket('Bea'), await shard.ticket('Cat')];
      const [bea, cat] = [waiting('Bea', beaTicket), waiting('Cat', catTicket)];
      await shard.step(2_000);
      assert.equal(entered, []);
      await ann.close();
      await shard.step(1_000);
      assert.equal(entered, ['Bea']);
      await (await bea).close();
      await shard.run(cat);
    },
    { 'limits.players': 1 },
  ),
);

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ChatChannel } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { LineKind } from '../../src/protocols/dfc/codec/server-messages.ts';
import { dfcOn, hearDfc, lineWith } from '../support/dfc.ts';
import { hear } from '../support/socket-player.ts';
import { withShard } from '../support/stepped-shard.ts';

const line = (lineKind: number, sender: string, text: string) => ({ kind: 'line', lineKind, sender, text });

/** Ada and Bea speak DFC, and the Knight, who is a GM, AuPacket. */
const together = (body) =>
  withShard(
    async (shard) => {
      const dfc = dfcOn(shard);
      const [ada, bea, knight] = [await dfc.join('Ada'), await dfc.join('Bea'), await shard.joinAsGm('Knight')];
      /** What Ada hears in answer. */
      const type = async (text: string, to?) => {
        ada.model.chat.length = 0;
        ada.say(text, to);
        await shard.step(150);
        return ada.model.chat.map((heard: any) => heard.text ?? heard.reason);
      };
      await body({ shard, ada, bea, knight, type });
    },
    { 'limits.chat_burst': 100 },
  );

test(
  'zone chat is said aloud, the wider kinds are shouted, and announcements reach the client',
  together(async ({ shard, ada, bea, knight, type }) => {
    for (const to of ['zone', 'world', 'market', 'noob', 'pvp']) {
      assert.equal(await type(`to ${to}`, to), [`to ${to}`]);
      assert.equal(bea.model.chat.at(-1), line(LineKind[to] ?? LineKind.world, 'Ada', `to ${to}`));
      const { channel, text } = knight.model.chat.at(-1);
      assert.equal([channel, text], [to === 'zone' ? ChatChannel.say : ChatChannel.shout, `to ${to}`]);
    }
    knight.talk.say('café ß', 'FF0000');
    assert.equal(await shard.run(hearDfc(ada, 'caf')), line(LineKind.zone, 'Knight', 'cafe ?'));
    await knight.type('/announce Dinner');
    assert.is(lineWith(ada, 'Dinner').kind, 'announcement');
  }),
);

test(
  'a tell reaches its target alone, or its sender hears why not',
  together(async ({ shard, ada, bea, knight, type }) => {
    assert.equal(await type('"bea" my secret', 'tell'), ['to Bea: my secret']);
    assert.equal(bea.model.chat, [line(LineKind.tell, 'Ada', 'my secret')]);
    await type('Knight /not a command', 'tell');
    assert.equal(
      knight.model.chat.map(({ channel, text }) => [channel, text]),
      [[ChatChannel.whisper, '/not a command']],
    );
    knight.talk.whisper('Ada', 'psst');
    assert.equal(await shard.run(hearDfc(ada, 'psst')), line(LineKind.tell, 'Knight', 'psst'));

    await shard.join('Cy_Lee');
    assert.equal(await type('"Cy Lee" hi', 'tell'), ['to Cy_Lee: hi']);

    await shard.ticket('Away');
    assert.equal(await type('Away hi', 'tell'), ['Away is not online.', 6]);
    assert.equal(await type('Nobody hi', 'tell'), ['Nobody is not online.', 8]);
    assert.equal(await type('Bea', 'tell'), [0, 'A tell is a name, a space and the message.']);
    knight.talk.blockWhispers(true);
    assert.equal(await type('Knight hi', 'tell'), [0, 'Knight is not taking tells.']);
  }),
);

test(
  'commands, mutes and the length of a line are as for any client, and controls are not passed on',
  together(async ({ shard, ada, knight, type }) => {
    assert.equal(await type('/announce hi'), ['Unknown command. Type /help for a list.']);
    assert.equal(await type('x'.repeat(255)), ['x'.repeat(255)]);
    assert.equal(await type('x'.repeat(256)), [0, 'That line is too long, and was not sent.']);
    ada.send({ kind: 'unknown', bytes: Buffer.from('\x06\x02caf\xe9\x01FF0000\0junk', 'latin1') });
    assert.is((await shard.run(hear(knight, 'caf'))).text, 'café FF0000');
    await knight.type('/chatban Ada 5');
    assert.equal(await type('hi'), ['You are muted for another 5 min.']);
  }),
);

test(
  'a party is joined and left by typing, and has its own chat; a trade is refused at once',
  together(async ({ shard, ada, bea, knight, type }) => {
    assert.equal(await type('hi', 'group'), ['You are not in a party.']);
    assert.match((await type('/party'))[1], 'Usage: /party');
    knight.party.invite('Ada');
    await shard.run(hearDfc(ada, 'Type /party accept Knight'));
    assert.equal(await type('/party accept Knight'), ['Your party is Knight, Ada.']);
    await type('ready', 'group');
    assert.is(knight.model.chat.at(-1).channel, ChatChannel.party);
    knight.party.say('go');
    assert.equal(await shard.run(hearDfc(ada, 'go')), line(LineKind.group, 'Knight', 'go'));
    assert.equal(bea.model.chat, []);

    await knight.type('/move 1000,1000');
    assert.not.ok(ada.model.find('Knight'));
    await knight.type('/goto Ada');
    assert.ok(ada.model.find('Knight'));
    assert.equal(await type('/party leave'), ['You are no longer in a party.']);
    await type('/party invite Bea');
    bea.say('/party decline Ada');
    await shard.run(hearDfc(ada, 'Bea has declined'));

    const { id } = shard.world.components.Identity;
    const before = knight.packets.length;
    knight.trade.ask(id[ada.entity]);
    await shard.step();
    assert.ok(knight.packets.slice(before).some(({ name }) => name === 'trade'));
    assert.is(shard.world.components.Trader.traders.size, 0);
  }),
);

test.run();

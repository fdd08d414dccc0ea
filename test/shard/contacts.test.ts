import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RefusalFlag } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { ChatOp } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { AddOnChannel, AddOnResult } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import { BlockFlag, FriendOp, FriendResult, NO_REGION } from '../../src/protocols/aupacket/codec/layouts/friend.ts';
import { GuildMessage } from '../../src/protocols/aupacket/codec/layouts/guild.ts';
import { PartyManageOp } from '../../src/protocols/aupacket/codec/layouts/party.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { FAR_OFF, lastNotice, linesOn, nameIn, onShard, withGroups } from '../support/groups.ts';

/** As the client lists them. A friend who is offline is in brackets, and one who is ignored follows a minus. */
const listOf = ({ model }) =>
  [...model.friends.contacts.values()]
    .map(({ name, isFriend, isOnline }) => `${isFriend ? '' : '-'}${isFriend && !isOnline ? `(${name})` : name}`)
    .sort()
    .join(' ');
/** Since the last call. */
const newsOf = ({ model }) =>
  model.friends.answers
    .splice(0)
    .map(({ kind, name, result }) => (kind === 'failed' ? nameIn(FriendResult, result) : `${kind} ${name}`));
const askersOf = ({ model }) => model.friends.invitations.open.map(({ name }) => name);

test(
  'R-FRIEND-1: a friendship lists each with the other once accepted, and each removes only its own entry',
  withGroups(async (shard) => {
    const [ann, far] = [await shard.join('Ann'), await shard.join('Far', FAR_OFF)];
    await shard.inOrder(() => ann.friends.ask('fAR'));
    assert.equal([askersOf(far), listOf(ann)], [['Ann'], '']);
    await shard.inOrder(() => far.friends.accept('Ann'));
    assert.equal([ann, far].map(listOf), ['Far', 'Ann']);
    await shard.inOrder(() => ann.friends.remove('Far'));
    assert.equal([ann, far].map(listOf), ['', 'Ann']);
    await shard.befriend(ann, far);
    assert.equal([ann, far].map(listOf), ['Far', 'Ann']);
  }),
);

test(
  'R-FRIEND-1: bad requests are refused, and list nobody',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.ticket('Off');
    for (const [action, name, refusal] of [
      ['ask', 'Ann', 'badName'],
      ['ignore', 'ann', 'badName'],
      ['ask', '', 'badName'],
      ['ignore', 'a b', 'badName'],
      ['ask', 'Off', 'absent'],
      ['ignore', 'Nobody', 'absent'],
      ...['accept', 'remove', 'locate', 'setBlocks'].map((other) => [other, 'Bea', 'absent']),
    ]) {
      await shard.inOrder(() => ann.friends[action](name));
      assert.equal(newsOf(ann), [refusal], `${action} ${name}`);
    }
    assert.equal([ann, bea].map(listOf), ['', '']);
  }),
);

test(
  'R-GROUP-2: a friendship can be declined or refused, and lapses',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.inOrder(
      () => ann.friends.ask('Bea'),
      () => bea.friends.decline('Ann'),
      () => bea.friends.accept('Ann'),
    );
    assert.equal([ann, bea].map(newsOf), [['declined Bea'], ['absent']]);
    await shard.inOrder(
      () => ann.friends.ask('Bea'),
      () => shard.skipAhead(60_000),
      () => bea.friends.accept('Ann'),
    );
    await shard.inOrder(
      () => bea.refuse(RefusalFlag.friend),
      () => ann.friends.ask('Bea'),
    );
    assert.equal([newsOf(ann), newsOf(bea), askersOf(bea), listOf(ann)], [['declined Bea'], ['absent'], [], '']);
  }),
);

test(
  'two who accept each other at once are listed once, and an asker may have gone, but not been deleted',
  withGroups(async (shard) => {
    const [ann, bea, cat, dot] = await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot');
    await shard.inOrder(
      () => [ann.friends.ask('Bea'), ...[bea, cat, dot].map(({ friends }) => friends.ask('Ann'))],
      () => [ann.friends.accept('Bea'), bea.friends.accept('Ann')],
    );
    assert.equal([ann, bea].map(newsOf), [['added Bea'], ['added Ann']]);
    await shard.logOut(cat);
    await shard.deleteCharacter('Dot');
    const namesake = await shard.join('Dot');
    await shard.inOrder(() => [ann.friends.accept('Cat'), ann.friends.accept('Dot')]);
    assert.equal([listOf(ann), listOf(namesake), listOf(await shard.join('Cat'))], ['(Cat) Bea', '', 'Ann']);
  }),
);

test(
  'R-FRIEND-2: friends hear of comings and goings and can ask, and those who ignore cannot',
  withGroups(async (shard) => {
    const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
    const regionFor = async (asker) => {
      await shard.inOrder(() => asker.friends.locate('Bea'));
      return asker.model.friends.answers.pop().region;
    };
    await shard.befriend(ann, bea);
    await shard.inOrder(() => cat.friends.ignore('Bea'));
    assert.equal([await regionFor(ann), await regionFor(cat)], [0, NO_REGION]);
    await shard.logOut(bea);
    assert.equal([listOf(ann), await regionFor(ann)], ['(Bea)', NO_REGION]);
    assert.is(listOf(await shard.join('Bea')), 'Ann');
    assert.equal([ann, cat].map(newsOf), [['added Bea', 'went Bea', 'came Bea'], ['added Bea']]);
  }),
);

test(
  'R-FRIEND-2: one who was loading the map learns what became of its contacts',
  withGroups(async (shard) => {
    const [gm, ann, bea, cat, dot] = [await shard.joinAsGm('Gm'), ...(await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot'))];
    for (const other of [gm, bea, cat, dot]) await shard.befriend(ann, other);
    for (const leaver of [ann, dot]) await shard.logOut(leaver);
    const again = await shard.joinSlowly('Ann', async () => {
      await shard.inOrder(
        () => shard.logOut(bea),
        () => shard.deleteCharacter('Cat'),
        () => gm.type('/rename_char Dot Dee'),
      );
      assert.is(listOf(gm), '(Ann)');
    });
    assert.equal([again, gm].map(listOf), ['(Bea) (Dee) Gm', 'Ann']);
  }),
);

/** Keeps every write of guilds and contacts waiting, as a slow disk would, until what it gives is called. */
function holdWrites({ realm }) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  void realm.socialService.withLock(() => released);
  return release;
}

test(
  'R-FRIEND-3: a block that is written only after its player has come back holds at once',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.befriend(ann, bea);
    const release = holdWrites(shard);
    ann.friends.setBlocks('Bea', BlockFlag.whispers);
    await shard.step(100);
    void ann.close();
    while (shard.world.entityById.has(ann.model.cid)) await shard.step();
    const again = await shard.joinSlowly('Ann', () => shard.inOrder(release));
    await shard.inOrder(() => bea.talk.whisper('Ann', 'psst'));
    assert.equal([listOf(again), linesOn(again, 'whisper')], ['Bea', []]);
  }),
);

test(
  "256 of a player's requests wait for a slow disk, and the next is refused",
  withGroups(async (shard) => {
    const ann = await shard.join('Ann');
    const release = holdWrites(shard);
    for (let sent = 1; sent <= 257; sent++) {
      ann.friends.decline('Ann');
      if (sent % 10 === 0) await shard.step(300);
    }
    await shard.step(100);
    await shard.inOrder(release);
    assert.is(ann.packets.filter(({ name, fields }) => name === 'friend' && fields.op === FriendOp.failed).length, 256);
    assert.is(lastNotice(ann), 'The shard cannot save that just now. Try again later.');
  }),
);

/** Tries every way in which `pest`, the master of a guild, can reach `victim`, and gives those that get through. */
async function waysThrough(shard, pest, victim) {
  const { model } = victim;
  for (const heard of [model.chat, model.addOns, pest.model.addOns, pest.packets]) heard.length = 0;
  for (const { invitations } of [model.party, model.guild]) invitations.clear();
  await shard.inOrder(() => {
    pest.talk.whisper(model.self.name, 'psst');
    sendAddOn(pest, { prefix: 'Dps', channel: AddOnChannel.whisper, target: model.self.name });
    pest.party.invite(model.cid);
    pest.guild.invite(model.self.name);
    pest.trade.ask(model.cid);
  });
  const ways = {
    whisper: linesOn(victim, 'whisper').length > 0,
    addOn: model.addOns.length > 0,
    party: model.party.invitations.open.length > 0,
    guild: model.guild.invitations.open.length > 0,
    trade: model.trade.stage === 'asked',
  };
  if (ways.trade) await shard.inOrder(() => victim.trade.decline());
  return Object.keys(ways)
    .filter((way) => ways[way])
    .join(' ');
}

async function pestAndVictim(shard) {
  const [pest, ann] = [await shard.joinAsGm('Pest'), await shard.join('Ann')];
  await shard.foundGuild('Gnats', pest);
  await shard.inOrder(() => pest.type('/goto Ann'));
  return [pest, ann];
}

test(
  'R-FRIEND-3: ignoring blocks whispers, invitations and trades with the usual refusals, until it is undone',
  withGroups(async (shard) => {
    const [pest, ann] = await pestAndVictim(shard);
    await shard.inOrder(
      () => ann.friends.ignore('Pest'),
      () => pest.friends.ask('Ann'),
    );
    assert.equal([await waysThrough(shard, pest, ann), askersOf(ann)], ['', []]);
    const { party, guild, trade, addOns } = pest.model;
    assert.equal(
      [party.answers.at(-1).op, guild.answers.at(-1).code, trade.outcomes, addOns[0].result, newsOf(pest)],
      [
        PartyManageOp.refusesInvitations,
        GuildMessage.refusesInvitations,
        ['refused'],
        AddOnResult.recipientUnable,
        ['declined Ann'],
      ],
    );
    assert.ok(pest.packets.some(({ name, fields }) => name === 'chat' && fields.op === ChatOp.whisperBlocked));
    await shard.inOrder(() => ann.friends.remove('Pest'));
    assert.is(await waysThrough(shard, pest, ann), 'whisper addOn party guild trade');
  }),
);

test(
  'R-FRIEND-3: each of the three can be blocked alone, for a friend too',
  withGroups(async (shard) => {
    const [pest, ann] = await pestAndVictim(shard);
    await shard.inOrder(() => ann.friends.ignore('Pest', BlockFlag.whispers));
    assert.is(await waysThrough(shard, pest, ann), 'party guild trade');
    await shard.inOrder(() => ann.friends.setBlocks('Pest', BlockFlag.invitations));
    assert.is(await waysThrough(shard, pest, ann), 'whisper addOn trade');
    await shard.inOrder(
      () => ann.friends.remove('Pest'),
      () => shard.befriend(ann, pest),
      () => ann.friends.setBlocks('Pest', BlockFlag.trades),
    );
    assert.equal([await waysThrough(shard, pest, ann), listOf(ann)], ['whisper addOn party guild', 'Pest']);
  }),
);

test(
  'R-FRIEND-3: an asker who has since ignored the other is not made its friend, nor given away',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.inOrder(
      () => ann.friends.ask('Bea'),
      () => ann.friends.ignore('Bea'),
      () => bea.friends.accept('Ann'),
    );
    assert.equal([listOf(ann), listOf(bea), newsOf(bea)], ['-Bea', '', ['absent']]);
  }),
);

test('R-FRIEND-4: lists outlast a restart, and so does the ignoring of one who was offline', async () => {
  const dataFolder = await onShard(async (shard) => {
    const [pest, ann] = await pestAndVictim(shard);
    await shard.befriend(ann, await shard.join('Bea'));
    await shard.inOrder(
      () => shard.logOut(pest),
      () => ann.friends.ignore('Pest'),
    );
  });
  await onShard(
    async (shard) => {
      const [pest, ann] = await shard.joinAll('Pest', 'Ann');
      assert.equal(
        [listOf(ann), await waysThrough(shard, pest, ann), pest.model.trade.outcomes],
        ['(Bea) -Pest', '', ['refused']],
      );
      await shard.join('Bea');
      assert.equal(newsOf(ann), ['came Bea']);
    },
    {},
    { dataFolder },
  );
});

test(
  'R-FRIEND-4: a list holds 30 of each kind, even if two accept the last place at once, and nobody twice',
  withGroups(
    async (shard) => {
      const { store } = shard;
      const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
      const names = Array.from({ length: 60 }, (_, index) => `Extra${index}`);
      await Promise.all(names.map((name) => shard.ticket(name)));
      await store.transaction(() => {
        for (const name of names.slice(31))
          store.social.putContact(ann.model.cid, {
            id: store.names.get(name.toLowerCase()),
            isFriend: true,
            blocks: [],
          });
      });
      await shard.inOrder(() => names.slice(0, 31).map((name) => ann.friends.ignore(name)));
      assert.equal(newsOf(ann).slice(-2), ['added Extra29', 'listFull']);
      await shard.inOrder(
        () => [ann.friends.ask('Bea'), ann.friends.ask('Cat')],
        () => [bea.friends.accept('Ann'), cat.friends.accept('Ann')],
      );
      assert.equal([bea, cat].map(newsOf), [['added Ann'], ['listFull']]);
      await shard.inOrder(() => [
        ann.friends.ask('Cat'),
        ann.friends.ask('Bea'),
        ann.friends.ignore('Bea'),
        ann.friends.ignore('Extra0'),
      ]);
      assert.equal(newsOf(ann), ['added Bea', 'listFull', 'alreadyListed', 'alreadyListed', 'alreadyListed']);
      assert.is((await shard.join('Ann')).model.friends.contacts.size, 60);
    },
    { 'limits.per_address': 100 },
  ),
);

/** Ann's friend Bea, who is in game, becomes Bo. Cat, who is ignored and offline, gets `newName`. */
async function renameContacts(shard, newName) {
  const [gm, ann, bea, cat] = [await shard.joinAsGm('Gm'), ...(await shard.joinAll('Ann', 'Bea', 'Cat'))];
  await shard.befriend(ann, bea);
  await shard.inOrder(
    () => ann.friends.ignore('Cat'),
    () => shard.logOut(cat),
  );
  for (const line of ['/rename_char Bea Bo', `/rename_char Cat ${newName}`]) await shard.inOrder(() => gm.type(line));
  return { ann, bea };
}

test(
  'R-GUILD-7: contacts follow a rename, which escapes no block',
  withGroups(async (shard) => {
    const { ann, bea } = await renameContacts(shard, 'Cleo');
    assert.is(listOf(ann), '-Cleo Bea');
    await shard.logOut(bea);
    assert.is(listOf(ann), '(Bo) -Cleo');
    const cleo = await shard.enter(await (await shard.signIn('Cat-account')).getTicket('Cleo'));
    await shard.inOrder(() => cleo.talk.whisper('Ann', 'psst'));
    assert.equal(linesOn(ann, 'whisper'), []);
  }),
);

test(
  'R-GUILD-7: a deleted character leaves every list, and a namesake inherits nothing',
  withGroups(async (shard) => {
    const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
    await shard.befriend(ann, bea);
    await shard.inOrder(
      () => cat.friends.ignore('Bea'),
      () => shard.deleteCharacter('Bea'),
    );
    assert.equal([ann, cat].map(listOf), ['', '']);
    assert.equal([...shard.store.social.contacts.getKeys(), ...shard.store.social.listings.getKeys()], []);
    const namesake = await shard.join('Bea');
    await shard.inOrder(() => namesake.talk.whisper('Cat', 'hello'));
    assert.equal([listOf(namesake), linesOn(cat, 'whisper')], ['', ['Bea: hello']]);
  }),
);

test(
  "R-GUILD-7: a contact who was given another's old name stays listed when that one logs out",
  withGroups(async (shard) => {
    const { ann, bea } = await renameContacts(shard, 'Bea');
    await shard.logOut(bea);
    assert.is(listOf(ann), '(Bo) -Bea');
  }),
);

test(
  'R-FRIEND-3: an ignored player is not heard, and what it had asked lapses',
  withGroups(async (shard) => {
    const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
    await shard.inOrder(
      () => bea.party.invite(ann.model.cid),
      () => bea.trade.ask(ann.model.cid),
      () => ann.friends.ignore('Bea'),
      () => ann.party.accept(bea.model.cid),
      () => ann.trade.accept(bea.model.cid),
      () => bea.talk.say('psst'),
      () => bea.talk.shout('ahoy'),
    );
    assert.equal([ann.model.party.members.length, shard.world.components.Trader.side[ann.entity]], [0, undefined]);
    const heardBy = (player) => [...linesOn(player, 'say'), ...linesOn(player, 'shout')];
    assert.equal([ann, cat].map(heardBy), [[], ['Bea: psst', 'Bea: ahoy']]);
  }),
);

test(
  'R-FRIEND-3: an ignored ex-friend sees the player as offline, until it is ignored no more',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.befriend(ann, bea);
    await shard.inOrder(
      () => ann.friends.remove('Bea'),
      () => ann.friends.ignore('Bea'),
    );
    assert.is(listOf(bea), '(Ann)');
    newsOf(bea);
    await shard.logOut(ann);
    const back = await shard.join('Ann');
    assert.equal([newsOf(bea), listOf(bea)], [[], '(Ann)']);
    await shard.inOrder(() => bea.friends.locate('Ann'));
    assert.is(listOf(bea), '(Ann)');
    await shard.inOrder(() => back.friends.remove('Bea'));
    assert.is(listOf(bea), 'Ann');
  }),
);

test.run();

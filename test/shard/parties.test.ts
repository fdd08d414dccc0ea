import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RefusalFlag } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { AddOnChannel, AddOnResult } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import { ExpSharing, ItemSharing, PartyManageOp } from '../../src/protocols/aupacket/codec/layouts/party.ts';
import { GroupIds } from '../../src/roles/realm/social/group-ids.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { FAR_OFF, lastNotice, linesOn, nameIn, onShard, withGroups } from '../support/groups.ts';

const LAPSED = 'That invitation is no longer open.';
const LEADER_ONLY = "Only a party's leader can do that.";
const TOO_FAST = 'You are asking too fast. Try again in a moment.';

const partyOf = ({ model }) =>
  model.party
    .seenMembers()
    .map(({ name }) => name)
    .join(' ');
const lastAnswer = ({ model }) => nameIn(PartyManageOp, model.party.answers.at(-1)?.op);
const invitersOf = ({ model }) => model.party.invitations.open.map(({ name }) => name);

test(
  'R-PARTY-1: a party forms on acceptance, at any distance, and only its leader invites',
  withGroups(async (shard) => {
    const [ann, bea, far] = [...(await shard.joinAll('Ann', 'Bea')), await shard.join('Far', FAR_OFF)];
    await shard.inOrder(() => ann.party.invite('bEA'));
    assert.equal([invitersOf(bea), ann.model.party.id], [['Ann'], 0]);
    await shard.inOrder(() => bea.party.accept('Ann'));
    assert.equal([partyOf(ann), partyOf(bea), lastAnswer(ann)], ['Ann Bea', 'Ann Bea', 'accept']);

    await shard.inOrder(() => bea.party.invite('Far'));
    assert.equal([lastAnswer(bea), invitersOf(far)], ['notLeader', []]);
    assert.not(ann.model.characters.has(far.model.cid));
    await shard.formParty(ann, far);
    for (const member of [ann, bea, far]) assert.is(partyOf(member), 'Ann Bea Far');
  }),
);

test(
  'R-PARTY-1: nobody invites itself, or one who is absent or in a party, and nobody is in two',
  withGroups(async (shard) => {
    const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
    await shard.ticket('Off');
    for (const who of ['Ann', 'Off', 'Nobody', '', 999]) {
      await shard.inOrder(() => ann.party.invite(who));
      assert.equal(
        ann.model.party.answers.splice(0).map(({ op }) => op),
        [PartyManageOp.absent],
        `${who}`,
      );
    }
    await shard.inOrder(
      () => {
        for (const inviter of [ann, cat]) inviter.party.invite('Bea');
      },
      () => {
        for (const inviter of ['Ann', 'Cat']) bea.party.accept(inviter);
      },
    );
    assert.equal([partyOf(bea), partyOf(cat), lastAnswer(bea)], ['Ann Bea', '', 'alreadyInParty']);
    await shard.inOrder(() => cat.party.invite('Bea'));
    assert.is(lastAnswer(cat), 'inAnotherParty');
  }),
);

test(
  'R-PARTY-1: of two who accept the last place of limits.party_size in one tick, one gets it',
  withGroups(
    async (shard) => {
      const [ann, bea, cat, dot] = await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot');
      await shard.formParty(ann, bea);
      await shard.inOrder(
        () => {
          for (const name of ['Cat', 'Dot']) ann.party.invite(name);
        },
        () => {
          for (const invitee of [cat, dot]) invitee.party.accept('Ann');
        },
        () => ann.party.invite('Dot'),
      );
      assert.equal([partyOf(ann), ann.model.party.maxMembers], ['Ann Bea Cat', 3]);
      assert.equal([partyOf(dot), lastAnswer(dot), lastAnswer(ann), invitersOf(dot)], ['', 'full', 'full', []]);
    },
    { 'limits.party_size': 3 },
  ),
);

test(
  'R-PARTY-1: the largest party that the settings allow is listed whole to each of its 8',
  withGroups(
    async (shard) => {
      const names = ['Ann', 'Bea', 'Cat', 'Dot', 'Eve', 'Fay', 'Gil', 'Hal'];
      const [members, ida] = [await shard.joinAll(...names), await shard.join('Ida')];
      await shard.formParty(...members);
      await shard.inOrder(() => [members[0].party.invite('Ida'), members[7].party.say('all here')]);
      assert.equal([lastAnswer(members[0]), invitersOf(ida)], ['full', []]);
      for (const member of members)
        assert.equal([partyOf(member), linesOn(member, 'party')], [names.join(' '), ['Hal: all here']]);
    },
    { 'limits.party_size': 8 },
  ),
);

test(
  "two who accept each other's invitations in one tick form one party",
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.inOrder(
      () => [ann.party.invite('Bea'), bea.party.invite('Ann')],
      () => [ann.party.accept('Bea'), bea.party.accept('Ann')],
    );
    assert.equal([partyOf(ann), partyOf(bea)], ['Bea Ann', 'Bea Ann']);
  }),
);

for (const [why, meanwhile] of Object.entries({
  'it was declined': (_shard, { bea }) => bea.party.decline('Ann'),
  'a minute has passed': (shard) => shard.skipAhead(60_000),
  'the inviter has logged out': (shard, { ann }) => shard.logOut(ann),
  'the inviter has been deleted': (shard) => shard.deleteCharacter('Ann'),
  "the inviter has joined another's party": (shard, { ann, cat }) => shard.formParty(cat, ann),
  'it has been used': (shard, { bea }) =>
    shard.inOrder(
      () => bea.party.accept('Ann'),
      () => bea.party.leave(),
    ),
})) {
  test(
    `R-GROUP-2: an invitation to a party cannot be accepted once ${why}`,
    withGroups(async (shard) => {
      const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
      await shard.inOrder(
        () => ann.party.invite('Bea'),
        () => meanwhile(shard, { ann, bea, cat }),
        () => bea.party.accept(ann.model.cid),
      );
      assert.equal([bea.model.party.id, lastNotice(bea)], [0, LAPSED]);
    }),
  );
}

test(
  'R-GROUP-2: an inviter hears of a decline, and of a refusal, which lasts until logout',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.inOrder(
      () => ann.party.invite('Bea'),
      () => bea.party.decline('Ann'),
    );
    assert.is(lastAnswer(ann), 'decline');
    await shard.inOrder(
      () => bea.refuse(RefusalFlag.party),
      () => ann.party.invite('Bea'),
    );
    assert.equal([lastAnswer(ann), invitersOf(bea)], ['refusesInvitations', []]);
    await shard.logOut(bea);
    await shard.formParty(ann, await shard.join('Bea'));
    assert.is(partyOf(ann), 'Ann Bea');
  }),
);

test(
  'R-PARTY-2: the next on the list leads after a leader who leaves or logs out, and one alone is no party',
  withGroups(async (shard) => {
    const [ann, bea, cat, dot] = await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot');
    await shard.formParty(ann, bea, cat, dot);
    await shard.inOrder(() => ann.party.leave());
    assert.equal([ann, bea, dot].map(partyOf), ['', 'Bea Cat Dot', 'Bea Cat Dot']);
    await shard.logOut(bea);
    assert.equal([cat, dot].map(partyOf), ['Cat Dot', 'Cat Dot']);
    assert.not(cat.model.characters.has(bea.model.cid));
    await shard.inOrder(() => dot.party.leave());
    assert.equal([cat.model.party.id, dot.model.party.id, (await shard.join('Bea')).model.party.id], [0, 0, 0]);
  }),
);

test(
  'R-PARTY-2: a member who is deleted, or whose account enters again, leaves, and so can all at once',
  withGroups(async (shard) => {
    const [ann, bea, cat, dot] = await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot');
    const far = await shard.join('Far', FAR_OFF);
    await shard.formParty(ann, bea, cat, dot, far);
    await shard.deleteCharacter('Far');
    assert.is(partyOf(await shard.join('Dot')), '');
    assert.equal([partyOf(ann), ann.model.characters.has(far.model.cid)], ['Ann Bea Cat', false]);
    await shard.inOrder(() => [ann.party.leave(), bea.close(), cat.party.leave()]);
    assert.equal([ann, cat].map(partyOf), ['', '']);
  }),
);

test(
  'R-PARTY-3: the leader alone kicks and hands over, and only to another member',
  withGroups(async (shard) => {
    const [ann, bea, cat, dot] = await shard.joinAll('Ann', 'Bea', 'Cat', 'Dot');
    await shard.formParty(ann, bea, cat);
    for (const action of ['kick', 'handOver']) {
      for (const [actor, target, notice] of [
        [bea, 'Cat', LEADER_ONLY],
        [dot, 'Cat', LEADER_ONLY],
        [ann, 'Dot', 'That is not another member of your party.'],
        [ann, 'Ann', 'That is not another member of your party.'],
      ]) {
        actor.model.chat.length = 0;
        await shard.inOrder(() => actor.party[action](target));
        assert.equal([lastNotice(actor), partyOf(cat)], [notice, 'Ann Bea Cat']);
      }
    }
    await shard.inOrder(() => ann.party.handOver('Cat'));
    for (const member of [ann, bea, cat]) assert.is(partyOf(member), 'Cat Ann Bea');
    await shard.inOrder(() => cat.party.kick(ann.model.cid));
    assert.equal([partyOf(ann), lastAnswer(ann), partyOf(bea)], ['', 'kick', 'Cat Bea']);
  }),
);

test(
  'R-PARTY-4: the leader alone sets the sharing, which newcomers learn and a new party forgets',
  withGroups(async (shard) => {
    const [ann, bea, cat] = await shard.joinAll('Ann', 'Bea', 'Cat');
    const sharingOf = ({ model }) => [model.party.expSharing, model.party.itemSharing];
    const first = [ExpSharing.byLevel, ItemSharing.inTurn];
    await shard.formParty(ann, bea);
    await shard.inOrder(
      () => bea.party.shareItems(ItemSharing.free),
      () => ann.party.shareExp(77),
    );
    assert.equal([sharingOf(ann), lastNotice(bea)], [first, LEADER_ONLY]);

    await shard.inOrder(() => [ann.party.shareExp(ExpSharing.byDamage), ann.party.shareItems(ItemSharing.free)]);
    await shard.formParty(ann, cat);
    for (const member of [ann, bea, cat]) assert.equal(sharingOf(member), [ExpSharing.byDamage, ItemSharing.free]);
    await shard.inOrder(() => [ann.party.leave(), bea.party.leave()]);
    await shard.formParty(ann, bea);
    assert.equal(sharingOf(bea), first);
  }),
);

test(
  'a member who is renamed keeps its old name in the party, and answers to both',
  withGroups(async (shard) => {
    const [gm, bea, far] = [await shard.joinAsGm('Gm'), await shard.join('Bea'), await shard.join('Far', FAR_OFF)];
    await gm.type('/rename_char Far Yon');
    await shard.formParty(gm, bea, far);
    await shard.inOrder(
      () => gm.party.handOver('Far'),
      () => far.party.handOver('Gm'),
    );
    assert.is(partyOf(bea), 'Gm Far Bea');
    await shard.inOrder(() => gm.party.kick('Yon'));
    assert.is(partyOf(bea), 'Gm Bea');
  }),
);

test(
  'R-GROUP-4: party lines and add-on messages reach the members anywhere, and nobody else',
  withGroups(async (shard) => {
    const [ann, out] = await shard.joinAll('Ann', 'Out');
    const [far, plain] = [
      await shard.join('Far', FAR_OFF),
      await shard.join('Plain', undefined, { software: undefined }),
    ];
    await shard.formParty(ann, far, plain);
    const message = { prefix: 'Dps', channel: AddOnChannel.party, payload: Uint8Array.of(0, 0xff) };
    await shard.inOrder(() => {
      for (const sender of [ann, out]) {
        sender.party.say('pull');
        sendAddOn(sender, message);
      }
    });
    for (const member of [ann, far, plain]) assert.equal(linesOn(member, 'party'), ['Ann: pull']);
    for (const { model } of [ann, far])
      assert.equal(model.addOns, [{ op: 3, senderCid: ann.model.cid, senderName: 'Ann', ...message }]);
    assert.not(plain.packets.some(({ name }) => name === 'extension'));
    assert.equal([linesOn(out, 'party'), lastNotice(out)], [[], 'You are not in a party.']);
    assert.equal(
      out.model.addOns.map(({ result }) => result),
      [AddOnResult.notInGroup],
    );

    await shard.inOrder(() => [ann.party.kick('Far'), far.party.say('wait'), ann.party.say('gone')]);
    assert.equal([linesOn(far, 'party'), linesOn(ann, 'party')], [['Ann: pull'], ['Ann: pull', 'Ann: gone']]);
  }),
);

test(
  'R-GROUP-3: 200 requests of any kinds are taken at once, and then 10 a second',
  withGroups(
    async (shard) => {
      const ann = await shard.join('Ann');
      const kinds = [() => ann.party.leave(), () => ann.friends.decline('Ann'), () => ann.guild.decline('None')];
      const refusedOf = async (count) => {
        ann.model.chat.length = 0;
        for (let sent = 0; sent < count; sent++) kinds[sent % kinds.length]();
        await shard.step(1_000);
        return ann.model.chat.filter(({ text }) => text === TOO_FAST).length;
      };
      assert.equal([await refusedOf(203), await refusedOf(15)], [3, 5]);

      // What it refuses is then left as it was, in its zone as in the realm.
      for (let sent = 0; sent < 20; sent++) ann.party.leave();
      ann.refuse(RefusalFlag.trade);
      await shard.step(1_000);
      (await shard.join('Bea')).trade.ask(ann.model.cid);
      await shard.step(200);
      assert.equal([ann.model.refusals, ann.model.trade.stage], [0, 'asked']);
    },
    { 'limits.packets_per_tick': 1_000, 'limits.packets_per_second': 1_000 },
  ),
);

test('R-GROUP-1: parties and guilds share a sequence of ids, which rises across a restart that ends the parties', async () => {
  const ids: number[] = [];
  const formGroups = (guild) => async (shard) => {
    const [gm, bea] = [await shard.joinAsGm(`${guild}Gm`), await shard.join('Bea')];
    assert.is(bea.model.party.id, 0);
    await shard.foundGuild(guild, gm);
    await shard.formParty(gm, bea);
    ids.push(shard.store.social.guildNamed(guild).id, bea.model.party.id);
  };
  await onShard(formGroups('Second'), {}, { dataFolder: await onShard(formGroups('First')) });
  assert.equal([ids[0], ids[1], ids[3]], [1, 2, ids[2] + 1]);
  assert.ok(ids[2] > ids[1]);
});

test(
  'R-GROUP-1: no id is given before it is reserved on disk, and none twice',
  withGroups(async ({ store }) => {
    const ids = await GroupIds.open(store);
    const takeAll = () => {
      const taken: number[] = [];
      for (let id = ids.take(); id !== undefined; id = ids.take()) taken.push(id);
      return taken;
    };
    const reserved = store.last('group');
    const first = takeAll();
    assert.is(first.at(-1), reserved);
    let next = ids.take();
    for (; next === undefined; next = ids.take()) await store.transaction(() => {});
    assert.is(next, reserved + 1);
    assert.ok(store.last('group') >= next);
  }),
);

test.run();

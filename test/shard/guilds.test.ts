import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UserError } from '../../src/base/errors.ts';
import { RefusalFlag } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { AddOnChannel, AddOnResult } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import { GuildMessage, GuildRank } from '../../src/protocols/aupacket/codec/layouts/guild.ts';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { range } from '../support/arena.ts';
import {
  BESIDE_CHIEF,
  FAR_OFF,
  GUILD_PASSWORD,
  lastNotice,
  linesOn,
  nameIn,
  onShard,
  withGroups,
} from '../support/groups.ts';
import { refusalOf } from '../support/stepped-shard.ts';

const DAY_MS = 86_400_000;
const MAX_NAME_LENGTH = 24;

/** As the client lists them. One who is offline is in brackets. */
const rollOf = ({ model }) =>
  [...model.guild.members.values()]
    .map(({ name, rank, isOnline }) => `${isOnline ? name : `(${name})`} ${nameIn(GuildRank, rank)}`)
    .sort((a, b) => a.replace('(', '').localeCompare(b.replace('(', '')))
    .join(', ');
const lastAnswer = ({ model }) => nameIn(GuildMessage, model.guild.answers.splice(0).at(-1)?.code);
const badgeOf = (member, onlooker) => onlooker.model.characters.get(member.model.cid).guildName;

/** Ann is a GM and the master of Lanterns, Bea its deputy and Cat a member. Dot is in no guild. All see each other. */
async function lanterns(shard) {
  const [ann, bea, cat, dot] = [await shard.joinAsGm('Ann'), ...(await shard.joinAll('Bea', 'Cat', 'Dot'))];
  await shard.foundGuild('Lanterns', ann, bea, cat);
  await shard.inOrder(
    () => ann.guild.setRank('Bea', 'deputy'),
    () => ann.type('/goto Dot'),
  );
  return { ann, bea, cat, dot };
}
const LANTERNS = 'Ann master, Bea deputy, Cat member';
const withLanterns = (body, settings = {}) => withGroups(async (shard) => body(shard, await lanterns(shard)), settings);

test(
  'R-GUILD-1: a guild is founded for free, at a chief, under a sound and free name, by one who has none',
  withGroups(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.joinAsGm('Bea')];
    await ann.type('/move -476455,-65500');
    await shard.inOrder(() => ann.guild.create('Lanterns', GUILD_PASSWORD));
    assert.match(lastNotice(ann), 'A guild is founded at an NPC');
    const { gold } = ann.model.self;
    await shard.foundGuild('Lanterns', ann);
    assert.equal(
      [lastAnswer(ann), ann.model.guild.name, rollOf(ann), ann.model.self.gold],
      ['created', 'Lanterns', 'Ann master', gold],
    );
    assert.match(shard.store.social.guildNamed('Lanterns').passwordHash, /^\$argon2/);

    await bea.type(`/move ${BESIDE_CHIEF}`);
    for (const [founder, name, answer] of [
      [ann, 'Second', 'alreadyMember'],
      [bea, 'lANTERNS', 'nameTaken'],
      ...['', 'Two words', 'Café', 'a_b', '<b>'].map((bad) => [bea, bad, 'badName']),
      [bea, 'x'.repeat(32), 'created'],
    ]) {
      await shard.inOrder(() => founder.guild.create(name, GUILD_PASSWORD));
      assert.is(lastAnswer(founder), answer, name);
    }
  }),
);

test(
  'R-GUILD-1: of requests in one tick, one founds a name, and a player founds one guild',
  withGroups(async (shard) => {
    const [ann, bea, cat] = [await shard.joinAsGm('Ann'), await shard.joinAsGm('Bea'), await shard.joinAsGm('Cat')];
    for (const founder of [ann, bea, cat]) await founder.type(`/move ${BESIDE_CHIEF}`);
    await shard.inOrder(() => {
      for (const [founder, name] of [
        [ann, 'Same'],
        [bea, 'SAME'],
        [cat, 'One'],
        [cat, 'Two'],
      ])
        founder.guild.create(name, '');
    });
    assert.equal([ann, bea, cat].map(lastAnswer), ['created', 'nameTaken', 'alreadyMember']);
    assert.equal(
      shard.realm.socialService.views.list('').rows.map(({ name, master }) => `${name} ${master}`),
      ['One Cat', 'Same Ann'],
    );
  }),
);

test(
  'R-GUILD-2: the master and deputies invite those in game who have no guild and do not refuse',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    await shard.ticket('Off');
    await shard.inOrder(() => [
      cat.guild.invite('Dot'),
      ann.guild.invite('Off'),
      bea.guild.invite('Cat'),
      dot.guild.invite('Ann'),
    ]);
    assert.equal(
      [lastAnswer(cat), lastNotice(ann), lastAnswer(bea), lastNotice(dot)],
      ['masterOnly', 'Off is not online.', 'hasGuild', 'You are not in a guild.'],
    );
    await shard.inOrder(
      () => dot.refuse(RefusalFlag.guild),
      () => bea.guild.invite('Dot'),
    );
    assert.equal([lastAnswer(bea), dot.model.guild.invitations.open], ['refusesInvitations', []]);

    await shard.inOrder(
      () => dot.refuse(0),
      () => bea.guild.invite('dot'),
    );
    assert.equal(dot.model.guild.invitations.open, [{ name: 'Lanterns', from: 'Bea' }]);
    await shard.inOrder(() => dot.guild.decline('Lanterns'));
    assert.equal([ann, bea, cat].map(lastAnswer), ['declined', 'declined', undefined]);
    await shard.inOrder(
      () => bea.guild.invite('Dot'),
      () => shard.logOut(bea),
      () => dot.guild.join('lanterns'),
    );
    assert.is(lastAnswer(dot), 'joined');
    for (const member of [ann, cat, dot]) assert.is(rollOf(member), 'Ann master, (Bea) deputy, Cat member, Dot member');
  }),
);

test(
  'R-GUILD-2: of two who accept the last place of limits.guild_size in one tick, one gets it',
  withLanterns(
    async (shard, { ann, dot }) => {
      const eve = await shard.join('Eve');
      await shard.inOrder(
        () => [ann.guild.invite('Dot'), ann.guild.invite('Eve')],
        () => [dot.guild.join('Lanterns'), eve.guild.join('Lanterns')],
        () => ann.guild.invite('Eve'),
      );
      assert.equal([dot, eve, ann].map(lastAnswer), ['joined', 'full', 'full']);
      assert.equal([rollOf(ann), ann.model.guild.maxMembers], [`${LANTERNS}, Dot member`, 4]);
    },
    { 'limits.guild_size': 4 },
  ),
);

for (const [why, meanwhile] of Object.entries({
  'after a minute': (shard) => shard.skipAhead(60_000),
  'from one who has been demoted': (_shard, { ann }) => ann.guild.setRank('Bea', 'member'),
  'from one who has been deleted': (shard) => shard.deleteCharacter('Bea'),
  'to an earlier guild of that name': async (shard, { ann }) => {
    await shard.inOrder(() => ann.guild.disband(GUILD_PASSWORD));
    await shard.foundGuild('Lanterns', ann);
  },
})) {
  test(
    `R-GUILD-3: accepting an invitation ${why} is only an application`,
    withLanterns(async (shard, people) => {
      const { bea, dot } = people;
      await shard.inOrder(
        () => bea.guild.invite('Dot'),
        () => meanwhile(shard, people),
        () => dot.guild.join('Lanterns'),
      );
      assert.equal(
        [lastAnswer(dot), dot.model.guild.name, dot.model.guild.appliedTo],
        ['joinRequested', '', 'Lanterns'],
      );
    }),
  );
}

test(
  'R-GUILD-3: an applicant is no member until it is admitted, and can be rejected or withdraw',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    await shard.inOrder(() => dot.guild.join('Nowhere'));
    assert.is(lastAnswer(dot), 'cannotJoin');
    for (const [end, answer] of [
      [() => bea.guild.kick('Dot'), 'kicked'],
      [() => dot.guild.leave(), 'left'],
    ] as const) {
      await shard.inOrder(() => dot.guild.join('Lanterns'));
      assert.is(rollOf(cat), `${LANTERNS}, Dot applicant`);
      await shard.inOrder(end);
      assert.equal([lastAnswer(dot), dot.model.guild.appliedTo, rollOf(cat)], [answer, '', LANTERNS]);
    }

    await shard.inOrder(
      () => dot.guild.join('Lanterns'),
      () => [cat.guild.admit('Dot'), dot.guild.admit('Dot'), ann.guild.say('hush'), dot.guild.say('hello')],
    );
    assert.equal([lastAnswer(cat), rollOf(dot), badgeOf(dot, ann)], ['masterOnly', '', '']);
    assert.equal([linesOn(dot, 'guild'), linesOn(cat, 'guild')], [[], ['Ann: hush']]);
    await shard.inOrder(() => [ann.guild.admit('Dot'), bea.guild.admit('Dot')]);
    assert.equal([lastAnswer(bea), dot.model.guild.appliedTo, badgeOf(dot, ann)], ['alreadyMember', '', 'Lanterns']);
    for (const member of [ann, dot]) assert.is(rollOf(member), `${LANTERNS}, Dot member`);
  }),
);

test(
  'R-GUILD-3: an application elsewhere, or a guild of its own, ends the first',
  withLanterns(async (shard, { ann, dot }) => {
    const eve = await shard.joinAsGm('Eve');
    await shard.inOrder(() => [eve.guild.join('Lanterns'), dot.guild.join('Lanterns')]);
    await shard.foundGuild('Moths', eve);
    await shard.inOrder(() => dot.guild.join('Moths'));
    assert.equal(
      [rollOf(ann), rollOf(eve), dot.model.guild.appliedTo],
      [LANTERNS, 'Dot applicant, Eve master', 'Moths'],
    );
  }),
);

test(
  'R-GUILD-3: an applicant who logs in again knows of its application, and can be admitted offline',
  withLanterns(async (shard, { ann, dot }) => {
    await shard.inOrder(
      () => dot.guild.join('Lanterns'),
      () => shard.logOut(dot),
    );
    assert.is(rollOf(ann), `${LANTERNS}, (Dot) applicant`);
    const again = await shard.join('Dot');
    assert.equal([again.model.guild.appliedTo, again.model.guild.name], ['Lanterns', '']);
    assert.is(rollOf(ann), `${LANTERNS}, Dot applicant`);
    await shard.inOrder(
      () => shard.logOut(again),
      () => ann.guild.admit('Dot'),
    );
    assert.is(rollOf(await shard.join('Dot')), `${LANTERNS}, Dot member`);
  }),
);

test(
  'R-GUILD-3: applicants keep out other applicants, but nobody who is invited',
  withLanterns(
    async (shard, { ann, dot }) => {
      const eve = await shard.join('Eve');
      await shard.inOrder(() => [dot.guild.join('Lanterns'), eve.guild.join('Lanterns')]);
      assert.equal([dot, eve].map(lastAnswer), ['joinRequested', 'full']);
      await shard.inOrder(
        () => ann.guild.invite('Eve'),
        () => eve.guild.join('Lanterns'),
        () => ann.guild.admit('Dot'),
      );
      assert.equal([lastAnswer(ann), rollOf(eve)], ['full', `${LANTERNS}, Dot applicant, Eve member`]);
    },
    { 'limits.guild_size': 4 },
  ),
);

test(
  'R-GUILD-4: a member who asks to leave goes when a deputy agrees, and the master cannot',
  withLanterns(async (shard, { ann, bea, cat }) => {
    await shard.inOrder(
      () => [ann.guild.leave(), bea.guild.letLeave('Cat')],
      () => cat.guild.leave(),
    );
    assert.equal(
      [lastAnswer(ann), lastNotice(bea), lastAnswer(cat)],
      ['masterCannotLeave', 'Cat has not asked to leave.', 'leaveRequested'],
    );
    await shard.inOrder(() => [cat.guild.letLeave('Cat'), cat.guild.say('bye')]);
    assert.equal([rollOf(ann), linesOn(ann, 'guild')], ['Ann master, Bea deputy, Cat leaving', ['Cat: bye']]);
    await shard.inOrder(() => bea.guild.letLeave('Cat'));
    assert.equal([lastAnswer(cat), cat.model.guild.name, rollOf(ann)], ['left', '', 'Ann master, Bea deputy']);
  }),
);

test('R-GUILD-4: it goes a day after it first asked, across a restart too', async () => {
  const dataFolder = await onShard(async (shard) => {
    const { cat } = await lanterns(shard);
    await shard.inOrder(
      () => cat.guild.leave(),
      () => shard.skipAhead(DAY_MS / 2),
      () => cat.guild.leave(),
    );
  });
  await onShard(
    async (shard) => {
      const [ann, cat] = await shard.joinAll('Ann', 'Cat');
      await shard.skipAhead(DAY_MS - 600_000);
      assert.is(rollOf(ann), 'Ann master, (Bea) deputy, Cat leaving');
      await shard.skipAhead(1_200_000);
      assert.equal([rollOf(ann), lastAnswer(cat)], ['Ann master, (Bea) deputy', 'left']);
    },
    {},
    { dataFolder },
  );
});

test(
  'R-GUILD-4: only those of a lower rank are kicked, offline too',
  withLanterns(async (shard, { ann, bea, cat }) => {
    for (const [actor, name, answer] of [
      [cat, 'Bea', 'masterOnly'],
      [bea, 'Ann', 'masterOnly'],
      [bea, 'Bea', 'masterOnly'],
      [ann, 'Ann', 'masterCannotLeave'],
    ]) {
      await shard.inOrder(() => actor.guild.kick(name));
      assert.equal([lastAnswer(actor), rollOf(ann)], [answer, LANTERNS]);
    }
    for (const [name, notice] of [
      ['Dot', 'Dot is not in your guild.'],
      ['', 'That player is not in your guild.'],
    ]) {
      await shard.inOrder(() => ann.guild.kick(name));
      assert.is(lastNotice(ann), notice);
    }
    await shard.inOrder(
      () => shard.logOut(cat),
      () => bea.guild.kick('Cat'),
      () => ann.guild.kick('Bea'),
    );
    assert.equal(
      [rollOf(ann), lastAnswer(bea), rollOf(bea), rollOf(await shard.join('Cat'))],
      ['Ann master', 'kicked', '', ''],
    );
  }),
);

test(
  'R-GUILD-2: a guild of 128 is listed whole in both dialects, and takes no more',
  withGroups(async (shard) => {
    const master = await shard.joinAsGm('Ann');
    await shard.foundGuild('Lanterns', master);
    const names = range(127).map((index) => `Member${index}`.padEnd(MAX_NAME_LENGTH, 'x'));
    for (const name of names) {
      const member = await shard.join(name, FAR_OFF);
      await shard.step(1_000);
      await shard.inOrder(
        () => master.guild.invite(name),
        () => member.guild.join('Lanterns'),
        () => shard.logOut(member),
      );
    }
    const members = [
      master,
      await shard.join(names[0]),
      await shard.join(names[1], undefined, { bits: 32, software: undefined }),
    ];
    for (const { model } of members)
      assert.equal([...model.guild.members.values()].map(({ name }) => name).sort(), ['Ann', ...names].sort());
    assert.is(members[2].channel.format.bits, 32);
    const late = await shard.join('Late');
    await shard.inOrder(() => late.guild.join('Lanterns'));
    assert.is(lastAnswer(late), 'full');
  }),
);

test(
  'R-GUILD-5: the master alone gives ranks, and is a deputy after handing over',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    await shard.inOrder(
      () => dot.guild.join('Lanterns'),
      () => [bea.guild.setRank('Cat', 'deputy'), ann.guild.setRank('Dot', 'master')],
    );
    assert.equal([lastAnswer(bea), lastNotice(ann)], ['masterOnly', 'Dot is joining or leaving.']);
    assert.match((await ann.type('/rank Cat king'))[0], 'Usage: /rank');
    await shard.inOrder(() => [ann.guild.kick('Dot'), ann.guild.setRank('Ann', 'member')]);
    assert.equal([lastAnswer(ann), rollOf(cat)], ['masterCannotLeave', LANTERNS]);

    await shard.inOrder(() => {
      for (const [name, rank] of [
        ['Bea', 'member'],
        ['Cat', 'master'],
        ['Bea', 'master'],
      ])
        ann.guild.setRank(name, rank);
    });
    assert.is(lastAnswer(ann), 'masterOnly');
    for (const member of [ann, bea, cat])
      assert.equal([rollOf(member), member.model.guild.masterName], ['Ann deputy, Bea member, Cat master', 'Cat']);
  }),
);

test(
  'R-GUILD-6: the master and deputies set a notice of up to 89 bytes',
  withLanterns(async (shard, { ann, bea, cat }) => {
    const longest = 'é'.repeat(89);
    await shard.inOrder(
      () => bea.guild.setNotice(longest),
      () => [ann.guild.setNotice(`${longest}!`), cat.guild.setNotice('mine')],
    );
    assert.equal(
      [cat.model.guild.notice, lastNotice(ann), lastAnswer(cat)],
      [longest, 'A notice has 89 characters at most.', 'masterOnly'],
    );
    await shard.inOrder(() => ann.guild.setNotice(''));
    assert.is(cat.model.guild.notice, '');
  }),
);

test(
  'R-GUILD-6: the master disbands with the password, which frees members, applicants and the name',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    await shard.inOrder(
      () => dot.guild.join('Lanterns'),
      () => [ann.guild.disband('WICK'), bea.guild.disband(GUILD_PASSWORD)],
    );
    assert.equal([ann, bea].map(lastAnswer), ['wrongPassword', 'masterOnly']);
    await shard.inOrder(() => ann.guild.disband(GUILD_PASSWORD));
    for (const client of [ann, bea, cat, dot])
      assert.equal([lastAnswer(client), client.model.guild.rank, badgeOf(cat, client)], ['disbanded', undefined, '']);
    await shard.foundGuild('LANTERNS', ann, dot);
    assert.is(rollOf(dot), 'Ann master, Dot member');
  }),
);

test('R-GUILD-7: a guild outlasts a restart, and a lower limits.guild_size removes nobody', async () => {
  const dataFolder = await onShard(async (shard) => {
    const { ann } = await lanterns(shard);
    await shard.inOrder(() => ann.guild.setNotice('Meet at dusk'));
  });
  await onShard(
    async (shard) => {
      const [cat, dot] = await shard.joinAll('Cat', 'Dot');
      const { name, masterName, notice } = cat.model.guild;
      assert.equal(
        [name, masterName, notice, rollOf(cat)],
        ['Lanterns', 'Ann', 'Meet at dusk', '(Ann) master, (Bea) deputy, Cat member'],
      );
      const ann = await shard.join('Ann');
      await shard.inOrder(
        () => dot.guild.join('Lanterns'),
        () => ann.guild.disband(GUILD_PASSWORD),
      );
      assert.equal([dot, cat].map(lastAnswer), ['full', 'disbanded']);
    },
    { 'limits.guild_size': 2 },
    { dataFolder },
  );
});

test(
  'R-GUILD-7: a change that cannot be written is not shown, and its player is told',
  withLanterns(async (shard, { ann, cat }) => {
    const { social } = shard.store;
    social.putGuild = () => {
      throw new UserError('the disk is full');
    };
    await shard.inOrder(() => ann.guild.kick('Cat'));
    assert.equal([rollOf(cat), lastNotice(ann)], [LANTERNS, 'The shard cannot save that just now. Try again later.']);
    delete social.putGuild;
    await shard.inOrder(() => ann.guild.kick('Cat'));
    assert.is(rollOf(ann), 'Ann master, Bea deputy');
  }),
);

test(
  "R-GUILD-7: a new name is listed at once if its member is offline, and otherwise at logout, the master's too",
  withLanterns(async (shard, { ann, bea, cat }) => {
    await shard.logOut(cat);
    for (const line of ['/rename_char Cat Cleo', '/rename_char Ann Ada']) await shard.inOrder(() => ann.type(line));
    assert.equal([rollOf(bea), bea.model.guild.masterName], ['Ann master, Bea deputy, (Cleo) member', 'Ann']);
    await shard.logOut(ann);
    assert.equal([rollOf(bea), bea.model.guild.masterName], ['(Ada) master, Bea deputy, (Cleo) member', 'Ada']);
    await shard.inOrder(() => bea.guild.kick('Cleo'));
    assert.is(rollOf(bea), '(Ada) master, Bea deputy');
  }),
);

test(
  'R-GUILD-7: a deleted member, applicant or invitee leaves no trace, and a master is not deleted',
  withLanterns(async (shard, { ann, bea, dot }) => {
    const eve = await shard.join('Eve');
    await shard.inOrder(() => [dot.guild.join('Lanterns'), ann.guild.invite('Eve')]);
    assert.is(await refusalOf(shard.deleteCharacter('Ann')), LoginResult.guildMaster);
    assert.is(ann.channel.ending, undefined);
    for (const name of ['Cat', 'Dot']) await shard.deleteCharacter(name);
    const lobby = await shard.signIn('Eve-account');
    eve.guild.join('Lanterns');
    await shard.inOrder(() => shard.run(lobby.deleteCharacter('Eve')));
    assert.is(rollOf(bea), 'Ann master, Bea deputy');
    assert.is((await shard.join('Cat')).model.guild.name, '');
  }),
);

test(
  'R-GUILD-7: a member who is made the master while it is being deleted stays',
  withLanterns(async (shard, { ann }) => {
    const lobby = await shard.signIn('Cat-account');
    const [heir, { socialService }] = [shard.store.names.get('cat'), shard.realm];
    const deletion = refusalOf(lobby.deleteCharacter('Cat'));
    await new Promise(setImmediate);
    void socialService.withLock(() => socialService.membership.handOver(shard.store.social.guildOf(heir), heir));
    assert.is(await shard.run(deletion), LoginResult.guildMaster);
    await shard.settle();
    assert.is(rollOf(ann), 'Ann deputy, Bea deputy, (Cat) master');
  }),
);

test(
  'R-GUILD-8: members know levels and who is in game, and onlookers know the guild',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    assert.equal(
      [ann, cat, dot].map((member) => badgeOf(member, dot)),
      ['Lanterns', 'Lanterns', ''],
    );
    assert.is(badgeOf(cat, await shard.join('Eve')), 'Lanterns');
    await shard.inOrder(
      () => ann.type('/level 7 Cat'),
      () => shard.step(1_000),
    );
    assert.is(bea.model.guild.members.get('Cat').level, 7);
    await shard.logOut(cat);
    assert.is(rollOf(bea), 'Ann master, Bea deputy, (Cat) member');
    await shard.inOrder(() => ann.type('/level 9 Cat confirm'));
    assert.is(bea.model.guild.members.get('Cat').level, 9);
    const again = await shard.join('Cat');
    assert.equal([rollOf(bea), rollOf(again), badgeOf(again, dot)], [LANTERNS, LANTERNS, 'Lanterns']);
    await shard.inOrder(() => ann.guild.kick('Cat'));
    for (const onlooker of [ann, again, dot]) assert.is(badgeOf(again, onlooker), '');
  }),
);

for (const [what, meanwhile, roll] of [
  ['a kick of another', (_shard, { ann }) => ann.guild.kick('Bea'), 'Ann master, Cat member'],
  ['its own kick', (_shard, { ann }) => ann.guild.kick('Cat'), ''],
  ['a new master', (_shard, { ann }) => ann.guild.setRank('Cat', 'master'), 'Ann deputy, Bea deputy, Cat master'],
  ['a logout', (shard, { bea }) => shard.logOut(bea), 'Ann master, (Bea) deputy, Cat member'],
  ['the end of the guild', (_shard, { ann }) => ann.guild.disband(GUILD_PASSWORD), ''],
] as const) {
  test(
    `R-GUILD-8: a member who was loading the map learns of ${what}`,
    withLanterns(async (shard, people) => {
      await shard.logOut(people.cat);
      const cat = await shard.joinSlowly('Cat', () => shard.inOrder(() => meanwhile(shard, people)));
      assert.equal([rollOf(cat), badgeOf(cat, people.dot)], [roll, roll && 'Lanterns']);
    }),
  );
}

test(
  'R-GROUP-4: guild lines and add-on messages reach the members anywhere, and nobody else',
  withLanterns(async (shard, { ann, cat, dot }) => {
    const far = await shard.join('Far', FAR_OFF);
    await shard.inOrder(
      () => [far.guild.join('Lanterns'), dot.guild.join('Lanterns')],
      () => ann.guild.admit('Far'),
    );
    const message = { prefix: 'Raid', channel: AddOnChannel.guild, payload: Uint8Array.of(7) };
    await shard.inOrder(() => [far.guild.say('dusk'), sendAddOn(far, message), sendAddOn(dot, message)]);
    for (const member of [ann, cat, far]) {
      assert.equal(linesOn(member, 'guild'), ['Far: dusk']);
      assert.equal(member.model.addOns, [{ op: 3, senderCid: far.model.cid, senderName: 'Far', ...message }]);
    }
    assert.equal([linesOn(dot, 'guild'), dot.model.addOns.map(({ result }) => result)], [[], [AddOnResult.notInGroup]]);
  }),
);

test(
  '/guild_master hands a guild to a member, even one offline or leaving, and /guild_disband ends it',
  withLanterns(async (shard, { ann, bea, cat, dot }) => {
    const replyTo = async (line) => {
      await shard.inOrder(() => ann.talk.say(line));
      return lastNotice(ann);
    };
    await shard.inOrder(
      () => [dot.guild.join('Lanterns'), cat.guild.leave()],
      () => shard.logOut(cat),
    );
    assert.is(await replyTo('/guild_master Dot'), 'Dot is not in a guild.');
    assert.match(await replyTo('/guild_master Nobody'), 'Nobody');
    assert.is(await replyTo('/guild_master Ann'), 'Ann is the master of Lanterns.');
    assert.is(await replyTo('/guild_master cat'), 'Cat is the master of Lanterns.');
    await shard.skipAhead(2 * DAY_MS);
    assert.is(rollOf(bea), 'Ann deputy, Bea deputy, (Cat) master, Dot applicant');

    await bea.type('/guild_disband Lanterns');
    assert.is(bea.model.guild.name, 'Lanterns');
    assert.is(await replyTo('/guild_disband Moths'), 'There is no guild named Moths.');
    assert.is(await replyTo('/guild_disband lanterns'), 'Lanterns is disbanded.');
    assert.equal([rollOf(bea), dot.model.guild.appliedTo, shard.realm.socialService.views.list('').count], ['', '', 0]);
  }),
);

for (const [how, end, roll] of [
  ['logs out', (shard, { bea }) => shard.logOut(bea), 'Ann master, Bea member, (Bo) deputy'],
  ['is kicked', (_shard, { ann }) => ann.guild.kick('Bo'), 'Ann master, Bea member'],
] as const) {
  test(
    `R-GUILD-7: a member who was given another's old name stays listed when that one ${how}`,
    withLanterns(async (shard, people) => {
      const { ann, cat } = people;
      await shard.logOut(cat);
      for (const line of ['/rename_char Bea Bo', '/rename_char Cat Bea']) await shard.inOrder(() => ann.type(line));
      const namesake = await shard.enter(await (await shard.signIn('Cat-account')).getTicket('Bea'));
      await shard.inOrder(() => end(shard, people));
      assert.equal(
        [rollOf(ann), rollOf(namesake), badgeOf(namesake, ann), namesake.model.contradictions],
        [roll, roll, 'Lanterns', []],
      );
    }),
  );
}

test.run();

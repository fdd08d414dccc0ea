import * as assert from 'uvu/assert';
import { hear } from '../../support/socket-player.ts';
import { KNIGHT } from '../../support/stepped-shard.ts';
import { type Actor, allGet, type Expected, type Lens, line, linesOn, only, type Stage } from './stage.ts';

const [MEMBER, APPLICANT, LEAVING, MASTER, DEPUTY] = [1, 2, 3, 10, 11];
const NO_EMBLEM = { markTid: 0, markColor: 0 };
const STARTED_AT = BigInt(Math.floor(Date.now() / 1_000));
/** Stands for a time in Unix seconds that falls within this run. */
const LATELY = 'lately';

function lately(fields, key: string) {
  return fields[key] >= STARTED_AT && fields[key] <= Date.now() / 1_000 ? { ...fields, [key]: LATELY } : fields;
}

const guildPackets: Lens = ({ name, fields }) =>
  name === 'guild' && [
    name,
    { ...lately(fields, 'createdAt'), ...(fields.member && { member: lately(fields.member, 'joinedAt') }) },
  ];
const LENSES = [guildPackets, only('guildEvent'), linesOn(3)];

const message = (code: number, guildName?: string): Expected => [
  'guild',
  { op: 10, cid: code, ...(guildName && { guildName }) },
];

function packetsOf(guildName: string) {
  const memberOf = ({ name }: Actor, rank: number, online: number) => ({
    name,
    rank,
    joinedAt: LATELY,
    level: 1n,
    tid: KNIGHT,
    online,
  });
  const packet = (op: number, fields = {}): Expected => ['guild', { op, guildName, ...fields }];
  return {
    guildName,
    packet,
    whole: ({ name: masterName }: Actor, more = {}) =>
      packet(0, { masterName, rank: 1, createdAt: LATELY, maxMembers: 128, ...NO_EMBLEM, ...more }),
    listed: (actor: Actor, rank: number, online = 1) => packet(3, { member: memberOf(actor, rank, online) }),
    link: (actor: Actor, rank: number, online = 1) =>
      packet(8, { cid: actor.cid, member: memberOf(actor, rank, online), ...NO_EMBLEM }),
    gone: (op: number, { name }: Actor) => packet(op, { member: { name } }),
  };
}
type Packets = ReturnType<typeof packetsOf>;

async function found({ guildName, whole, listed, link }: Packets, master: Actor, onlookers: Actor[]) {
  master.guild.create(guildName, 'sesame');
  await master.gets(whole(master), listed(master, MASTER), link(master, MASTER), message(11, guildName));
  await allGet(onlookers, link(master, MASTER));
}

/** The first of `members` is the master, and the rest have no rank. */
async function expectJoining({ guildName, whole, listed, link }: Packets, members: Actor[], newcomer: Actor) {
  const roll = [...members, newcomer].map((member, index) => listed(member, index === 0 ? MASTER : MEMBER));
  await newcomer.gets(whole(members[0]), ...roll, link(newcomer, MEMBER), message(13, guildName));
  await allGet(members, listed(newcomer, MEMBER), link(newcomer, MEMBER));
}

async function invite({ packet }: Packets, inviter: Actor, invitee: Actor) {
  inviter.guild.invite(invitee.name);
  await invitee.gets(packet(1, { masterName: inviter.name }));
}

/** They meet at the NPC, where the first founds a guild and invites the rest. */
async function gatherGuild(stage: Stage, packets: Packets, names: string[]) {
  const cast = await stage.gather(names, LENSES);
  await stage.place(cast[0]);
  await found(packets, cast[0], cast.slice(1));
  for (let size = 1; size < cast.length; size++) {
    await invite(packets, cast[0], cast[size]);
    cast[size].guild.join(packets.guildName);
    await expectJoining(packets, cast.slice(0, size), cast[size]);
    await allGet(cast.slice(size + 1), packets.link(cast[size], MEMBER));
  }
  return cast;
}

export const guildScenes = {
  async 'a guild is founded at its NPC, invites players, and takes in an applicant'(stage: Stage) {
    const owls = packetsOf('Owls');
    const [gus, gil, gia] = await stage.gather(['Gus', 'Gil', 'Gia'], LENSES);
    await stage.sendAway(gus);
    gus.guild.create('Owls', 'sesame');
    await hear(gus, 'founded at an NPC');
    for (const actor of [gus, gil]) await stage.place(actor);
    const { cid: sourceId } = await gus.until(() => gus.model.others('npc').find(({ functions }) => functions.has(23)));
    gus.guild.openAt(sourceId);
    await gus.gets(['guildEvent', { op: 1, event: { kind: 3, sourceId, function: 23 }, cid: gus.cid }]);
    gus.guild.create('No good', 'sesame');
    await gus.gets(message(4));
    await found(owls, gus, [gil, gia]);
    gus.guild.create('Larks', 'sesame');
    await gus.gets(message(5));
    gil.guild.create('OWLS', 'sesame');
    gil.guild.join('Larks');
    await gil.gets(message(0), message(7));

    await invite(owls, gus, gil);
    gil.guild.decline('Owls');
    await gus.gets(message(14, 'Gil'));
    gia.refuse(0x10);
    await gia.until(() => gia.model.refusals === 0x10);
    gus.guild.invite('Gia');
    await gus.gets(message(42, 'Gia'));

    gil.guild.join('Owls');
    await gil.gets(owls.listed(gil, APPLICANT), message(48, 'Owls'));
    await gus.gets(owls.listed(gil, APPLICANT));
    gus.guild.admit('Gil');
    await expectJoining(owls, [gus], gil);
    await gia.gets(owls.link(gil, MEMBER));
    gus.guild.invite('Gil');
    await gus.gets(message(17, 'Gil'));
    gil.guild.say('Hoot');
    await allGet([gus, gil], line(3, gil, 'Hoot'));

    await stage.sendAway(gia);
    await stage.dismiss(gil);
    await gus.gets(owls.link(gil, MEMBER, 0));
    await stage.place(gia);
    await gia.gets(owls.link(gus, MASTER));
    assert.is(gia.model.characters.get(gus.cid).guildName, 'Owls');
  },

  async 'guild members get ranks, leave and are kicked, and the master disbands it'(stage: Stage) {
    const hares = packetsOf('Hares');
    const { packet, whole, listed, link, gone } = hares;
    const cast = await gatherGuild(stage, hares, ['Hal', 'Hew', 'Hob', 'Huw']);
    const [hal, hew, hob, huw] = cast;
    hew.guild.kick('Hob');
    await hew.gets(message(9));
    hal.guild.leave();
    await hal.gets(message(8));
    hal.guild.setRank('Hew', 'deputy');
    await allGet(cast, listed(hew, DEPUTY));

    huw.guild.leave();
    await allGet(cast, listed(huw, LEAVING));
    await huw.gets(message(50));
    hew.guild.letLeave('Huw');
    await allGet(cast, gone(4, huw));
    await huw.gets(message(15, 'Hares'));
    hew.guild.kick('Hob');
    await allGet([hal, hew, hob], gone(5, hob));
    await hob.gets(message(16, 'Hares'));
    await huw.gets(gone(4, hob));

    hal.guild.setRank('Hew', 'master');
    const roll = [whole(hew), listed(hal, DEPUTY), listed(hew, MASTER)];
    await hal.gets(...roll, link(hal, DEPUTY));
    await hew.gets(...roll, link(hew, MASTER));
    hal.guild.disband('sesame');
    await hal.gets(message(9));
    hew.guild.disband('barley');
    await hew.gets(message(10));
    hew.guild.disband('sesame');
    await allGet([hal, hew], packet(6), message(12, 'Hares'));
    await allGet([hob, huw], gone(4, hal), gone(4, hew));
    for (const { model } of cast)
      assert.equal(
        [model.guild.name, ...cast.map(({ cid }) => model.characters.get(cid).guildName)],
        Array(5).fill(''),
      );
  },

  async 'a guild keeps its members, ranks, notice and password over a restart, and knows who is online'(stage: Stage) {
    const rooks = packetsOf('Rooks');
    const { packet, whole, listed, link } = rooks;
    let [rex, roy] = await gatherGuild(stage, rooks, ['Rex', 'Roy']);
    const notice = 'Café at nine'.padEnd(89, '!');
    rex.guild.setRank('Roy', 'deputy');
    await allGet([rex, roy], listed(roy, DEPUTY));
    roy.guild.setNotice(notice);
    await allGet([rex, roy], packet(9, { notice }));
    await stage.sendAway(roy);

    await stage.restart();
    const inGame: Lens = ({ name, fields }) => name === 'charManager' && fields.op === 7 && [name, fields];
    rex = await stage.enter('Rex', [...LENSES, inGame]);
    await rex.gets(['charManager', { op: 7, cid: rex.cid }]);
    await rex.gets(whole(rex, { notice }), listed(rex, MASTER), listed(roy, DEPUTY, 0), link(rex, MASTER));
    roy = await stage.enter('Roy', LENSES, stage.shard.webAddress);
    await roy.gets(whole(rex, { notice }), listed(rex, MASTER), listed(roy, DEPUTY), link(roy, DEPUTY));
    await rex.gets(link(roy, DEPUTY));
    assert.not.ok(rex.model.characters.has(roy.cid));
    roy.guild.say('Far off');
    await allGet([rex, roy], line(3, roy, 'Far off'));
    roy.guild.setNotice('');
    await allGet([rex, roy], packet(9));
    rex.guild.disband('sesame');
    await allGet([rex, roy], packet(6), message(12, 'Rooks'));
  },
};

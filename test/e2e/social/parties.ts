import * as assert from 'uvu/assert';
import { hear } from '../../support/socket-player.ts';
import { type Actor, allGet, type Expected, line, linesOn, only, type Stage } from './stage.ts';

const LENSES = [only('party', 'partyManage'), linesOn(4)];

const manage = (op: number, actor: Actor, target: Actor, name = target.name): Expected => [
  'partyManage',
  { op, actorCid: actor.cid, targetCid: target.cid, name },
];
const added = (partyId: number, { cid }: Actor): Expected => ['party', { op: 3, partyId, memberCid: cid }];
const removed = (partyId: number, { cid }: Actor): Expected => ['party', { op: 4, partyId, memberCid: cid }];
const left = (partyId: number, self: Actor): Expected[] => [removed(partyId, self), ['party', { op: 1, partyId }]];
const led = (heir: Actor, old: Actor): Expected => ['partyManage', { op: 11, actorCid: heir.cid, targetCid: old.cid }];

async function invite(leader: Actor, invitee: Actor, who: string | number = invitee.cid) {
  leader.party.invite(who);
  await invitee.gets(manage(0, leader, invitee, leader.name));
}

/** `members` are those who are in the party already, leader first. It gives the party's id. */
async function accept(members: Actor[], newcomer: Actor) {
  const [leader] = members;
  newcomer.party.accept(leader.cid);
  const partyId = await newcomer.until(() => newcomer.model.party.id);
  const all = [...members, newcomer];
  const roll = { maxMembers: 5, memberCount: all.length, members: all.map(({ cid }) => cid) };
  await allGet(
    members.length === 1 ? all : [newcomer],
    ['party', { op: 0, partyId, ...roll, expSharing: 1, itemSharing: 0 }],
    ...all.map((member) => added(partyId, member)),
  );
  if (members.length > 1) await allGet(members, added(partyId, newcomer));
  await leader.gets(manage(2, leader, newcomer));
  return partyId;
}

async function form([leader, ...others]: Actor[]) {
  for (const [index, other] of others.entries()) {
    await invite(leader, other);
    await accept([leader, ...others.slice(0, index)], other);
  }
  return leader.model.party.id;
}

export const partyScenes = {
  async 'a party invitation is declined, refused, or fails with the op for its reason'(stage: Stage) {
    const cast = await stage.gather(['Pia', 'Pat', 'Pam', 'Pip', 'Poe', 'Pru'], LENSES);
    const [pia, pat, pam, pip, poe, pru] = cast;
    await invite(pia, pat, 'pAT');
    pat.party.decline('Pia');
    await pia.gets(manage(1, pia, pat));
    pat.party.accept('Pia');
    await hear(pat, 'invitation');
    pia.party.invite('Nobody');
    await pia.gets(['partyManage', { op: 10, actorCid: pia.cid, name: 'Nobody' }]);

    pat.refuse(0x02);
    await pat.until(() => pat.model.refusals === 0x02);
    pia.party.invite(pat.cid);
    await pia.gets(manage(14, pia, pat));
    pat.refuse(0);
    await pat.until(() => pat.model.refusals === 0);

    await invite(pia, pru);
    await invite(pru, pat);
    await form([pia, pat, pam, pip, poe]);
    pru.party.accept(pia.cid);
    await pru.gets(manage(7, pru, pia));
    pat.party.accept(pru.cid);
    await pat.gets(manage(6, pat, pru));
    pia.party.invite(pru.cid);
    await pia.gets(manage(7, pia, pru));
    pat.party.invite(pru.cid);
    await pat.gets(manage(8, pat, pru));
    pru.party.invite(pat.cid);
    await pru.gets(manage(5, pru, pat));
  },

  async 'a party talks, changes its sharing and its leader, and shrinks until it is dissolved'(stage: Stage) {
    const cast = await stage.gather(['Ada', 'Abe', 'Amy', 'Art', 'Ava', 'Axel'], LENSES);
    const members = cast.slice(0, 5);
    const [ada, abe, amy, art, ava] = members;
    const partyId = await form(members);
    amy.party.say('Ready');
    await allGet(members, line(4, amy, 'Ready'));
    ada.party.shareExp(0);
    ada.party.shareItems(2);
    await allGet(
      members,
      ['party', { op: 5, partyId, memberCid: ada.cid, expSharing: 0 }],
      ['party', { op: 6, partyId, memberCid: ada.cid, itemSharing: 2 }],
    );

    ada.party.handOver('Abe');
    await allGet(members, led(abe, ada));
    ada.party.kick(ava.cid);
    await hear(ada, "Only a party's leader");
    abe.party.kick(ava.cid);
    await ava.gets(...left(partyId, ava), ['partyManage', { op: 4, actorCid: ava.cid }]);
    await allGet([ada, abe, amy, art], removed(partyId, ava));

    abe.party.leave();
    await abe.gets(...left(partyId, abe));
    await allGet([ada, amy, art], removed(partyId, abe), led(ada, abe));
    await stage.dismiss(art);
    await allGet([ada, amy], removed(partyId, art));
    assert.equal(amy.model.party.members, [ada.cid, amy.cid]);
    ada.party.leave();
    await ada.gets(...left(partyId, ada));
    await amy.gets(removed(partyId, ada), ...left(partyId, amy));
  },

  async 'a party member beyond view is known with its health, for as long as the party lasts'(stage: Stage) {
    const [flo, fay] = await stage.gather(['Flo', 'Fay'], LENSES);
    const isKnown = () => flo.model.characters.has(fay.cid);
    await stage.sendAway(fay);
    await flo.until(() => !isKnown());
    await invite(flo, fay, 'Fay');
    const partyId = await accept([flo], fay);
    const seen = flo.model.characters.get(fay.cid);
    assert.equal([seen.name, seen.hp, flo.model.inventory(fay.cid)], ['Fay', fay.model.self.hp, []]);

    await stage.command('/kill Fay');
    await flo.until(() => seen.dead && seen.hp === 0);
    await stage.command('/level 7 Fay');
    await flo.until(() => !seen.dead && seen.level === 7);
    fay.party.say('Far off');
    await allGet([flo, fay], line(4, fay, 'Far off'));
    assert.equal([seen.hp, seen.maxHp], [fay.model.self.hp, fay.model.self.maxHp]);

    await stage.place(fay);
    await flo.until(() => flo.model.inventory(fay.cid).length > 0);
    await stage.sendAway(fay);
    await flo.until(() => flo.model.inventory(fay.cid).length === 0);
    assert.ok(isKnown());
    await stage.dismiss(fay);
    await flo.gets(removed(partyId, fay), ...left(partyId, flo));
    await flo.until(() => !isKnown());
  },
};

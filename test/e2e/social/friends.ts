import { ignoreList } from '../../../src/protocols/aupacket/codec/layouts/friend.ts';
import { type Actor, allGet, type Expected, type Lens, linesOn, only, type Stage } from './stage.ts';

const [FRIEND, ONLINE] = [0x0200_0000, 0x0010_0000];
const [WHISPERS, TRADES, INVITATIONS] = [0x1, 0x2, 0x4];

const blockedWhispers: Lens = ({ name, fields }) => name === 'chat' && fields.op === 3 && [name, fields];
const LENSES = [only('friend', 'partyManage', 'trade'), blockedWhispers, linesOn(5)];

const to = ({ cid }: Actor, op: number, fields = {}): Expected => ['friend', { op, cid, ...fields }];
const entry = (owner: Actor, op: number, { name }: Actor, flags: number, region = -1) =>
  to(owner, op, { name, flags, region, mentor: 0 });

async function ask(asker: Actor, other: Actor) {
  asker.friends.ask(other.name);
  await other.gets(to(other, 2, { name: asker.name, flags: FRIEND }));
}

export const friendScenes = {
  async 'friends are asked, listed, located and removed, and hear of each other coming and going'(stage: Stage) {
    const [kim, kit] = await stage.gather(['Kim', 'Kit'], LENSES);
    for (const name of ['Kim', 'Nobody']) kim.friends.ask(name);
    await kim.gets(to(kim, 8, { result: 4 }), to(kim, 8, { result: 2 }));
    await ask(kim, kit);
    kit.friends.decline('Kim');
    await kim.gets(to(kim, 3, { name: 'Kit' }));
    await ask(kim, kit);
    kit.friends.accept('Kim');
    await kim.gets(entry(kim, 1, kit, FRIEND | ONLINE));
    await kit.gets(entry(kit, 1, kim, FRIEND | ONLINE));
    kim.friends.ask('Kit');
    kim.friends.locate('Kit');
    await kim.gets(to(kim, 8, { result: 1 }), entry(kim, 7, kit, FRIEND | ONLINE, 0));

    await stage.dismiss(kit);
    await kim.gets(entry(kim, 6, kit, FRIEND));
    kim.friends.locate('Kit');
    await kim.gets(entry(kim, 7, kit, FRIEND));
    const back = await stage.enter('Kit', LENSES);
    await back.gets(entry(back, 1, kim, FRIEND | ONLINE), to(back, 9));
    back.channel.send(ignoreList, { op: 15, cid: kit.cid, count: 1, names: Buffer.from('Kim'), flags: [WHISPERS] });
    await kim.gets(entry(kim, 6, kit, FRIEND | ONLINE));
    kim.friends.remove('Kit');
    await kim.gets(entry(kim, 4, kit, FRIEND | ONLINE));
  },

  async 'ignoring blocks whispers, invitations and trades, or those of them that are chosen'(stage: Stage) {
    const [earlier, ike] = await stage.gather(['Ida', 'Ike'], LENSES);
    earlier.friends.ignore('Ike', WHISPERS | TRADES | INVITATIONS);
    await earlier.gets(entry(earlier, 1, ike, 0x7));
    await stage.dismiss(earlier);
    const ida = await stage.enter('Ida', LENSES);
    await ida.gets(entry(ida, 1, ike, 0x7), to(ida, 9));
    await ike.until(() => ike.model.characters.has(ida.cid));

    ike.talk.whisper('Ida', 'Psst');
    await ike.gets(['chat', { op: 3, targetName: 'Ida' }]);
    ike.party.invite('Ida');
    await ike.gets(['partyManage', { op: 14, actorCid: ike.cid, targetCid: ida.cid, name: 'Ida' }]);
    ike.friends.ask('Ida');
    await ike.gets(to(ike, 3, { name: 'Ida' }));

    ida.friends.setBlocks('Ike', TRADES);
    await ida.gets(entry(ida, 5, ike, TRADES));
    ike.trade.ask(ida.cid);
    await ike.gets(['trade', { op: 25, cid: ida.cid }]);
    ike.talk.whisper('Ida', 'Psst');
    const whisper = { op: 0, senderCid: ike.cid, senderName: 'Ike', targetName: 'Ida', channel: 5, message: 'Psst' };
    await allGet([ida, ike], ['chat', whisper]);
    ida.friends.remove('Ike');
    await ida.gets(entry(ida, 4, ike, TRADES));
    ike.trade.ask(ida.cid);
    await ida.gets(['trade', { op: 3, cid: ike.cid, otherCid: ida.cid }]);
  },
};

// One evening beside an AuPacket player, over real sockets. Each test goes on from the last.
import { join } from 'node:path';
import { pino } from 'pino';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { startShard } from '../../src/deploy/shard.ts';
import { ChatChannel } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { ChatKind, Gait, GroupType } from '../../src/protocols/ffxiv1/codec/world.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { FFXIV1_PORTS, playFfxiv1 } from '../support/ffxiv1.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play } from '../support/socket-player.ts';
import { starter } from '../support/stepped-shard.ts';

const test = suite('FFXIV beside AuPacket');
const SETTINGS = {
  ...FFXIV1_PORTS,
  'net.login_port': 0,
  'net.world_port': 0,
  'net.http_port': 0,
  'auth.argon2_memory_kib': 8,
  'limits.players': 10,
  'limits.ground_items': 100,
  'limits.summons': 10,
  'limits.reconnect_seconds': 0,
  'limits.chat_burst': 100,
};

const file = join(tempFolder(), 'evening.rec');
let [shard, journal, ada, bea, knight] = [] as any[];

const namesIn = (group) => group?.members.map(({ name, isOnline }) => (isOnline ? name : `(${name})`)).join() ?? '';
const untilListed = (player, kind: string, names: string) => player.until(() => namesIn(player.model[kind]) === names);

async function stop() {
  const stopping = shard;
  shard = undefined;
  await stopping?.stop();
}
test.after(stop);

test('they see each other, and each other move', async () => {
  const log = pino({ level: 'silent' });
  journal = new Recorder(file, [], log);
  const settings = resolveSettings({ ...SETTINGS, 'net.gateways': 0 });
  shard = await startShard({
    settings,
    content: starter,
    dataFolder: tempFolder(),
    log,
    behaviourFolders: [],
    journal,
  });
  knight = await play(`127.0.0.1:${shard.ports.login}`, 'Knight');
  ada = await playFfxiv1(shard.ports, 'Ada Byron', { tribe: 12, class: 7, voice: 5 });
  bea = await playFfxiv1(shard.ports, 'Bea');
  const [adaToBea, knightToAda] = await Promise.all([
    bea.until(() => bea.model.named('Ada Byron')),
    ada.until(() => ada.model.named('Knight')),
  ]);
  assert.equal([adaToBea.model, adaToBea.looks[4], knightToAda.model, knightToAda.isPlayer], [8, 5, 1, true]);
  assert.is((await knight.until(() => knight.model.characters.get(ada.id))).name, 'Ada_Byron');

  const start = knight.model.self.lastMove.to;
  ada.report({ x: ada.self.pose.x - 1 });
  knight.moveTo({ ...start, z: start.z - 360 });
  await knight.until(() => {
    const { to } = knight.model.characters.get(ada.id).lastMove;
    return Math.hypot(to.x - (start.x - 120), to.z - start.z) < 1;
  });
  await ada.until(() => Math.abs(120 * knightToAda.pose.z - (start.z - 360)) < 1 && knightToAda.gait === Gait.standing);
  const steps = ada.zone.heard.filter(({ name, source }) => name === 'move' && source === knightToAda.id);
  assert.ok(steps.length >= 3 && steps.slice(0, -1).every(({ fields }) => fields.gait === Gait.running));
  assert.is(knightToAda.pose.rotation, Math.fround(Math.PI));
});

test('they say, shout and whisper, in any letters and at any length, and no speaker hears itself', async () => {
  ada.say('héllo 世界');
  assert.equal(await bea.hear('héllo'), { sender: 'Ada Byron', kind: ChatKind.say, text: 'héllo 世界' });
  assert.is((await hear(knight, 'héllo')).text, 'héllo ??');
  ada.say('ahoy', ChatKind.shout);
  ada.say('/tell Knight psst');
  assert.is((await bea.hear('ahoy')).kind, ChatKind.shout);
  assert.is((await hear(knight, 'psst')).channel, ChatChannel.whisper);
  bea.say('/tell "Ada Byron" between us');
  assert.is((await ada.hear('between us')).kind, ChatKind.tell);
  knight.talk.say(`${'€'.repeat(250)}\x02end`);
  await ada.hear('end');
  assert.is(
    ada.model.chat
      .slice(1)
      .map(({ text }) => text)
      .join(''),
    `${'€'.repeat(250)} end`,
  );

  ada.say('x'.repeat(300));
  assert.match((await ada.hear('too long')).text, 'over the limit: 45');
  ada.say('/invite');
  ada.say('/help');
  await Promise.all(['Usage: /invite <name>', '/linkshell create', '/s <text>'].map((text) => ada.hear(text)));
});

test('a trade is refused at once', async () => {
  const answer = knight.channel.next('trade', () => true);
  knight.trade.ask(ada.id);
  await answer;
  assert.is(shard.roles.zone.world.components.Trader.traders.size, 0);
});

test('a party forms by invitation, talks and breaks up', async () => {
  ada.say('/invite Knight');
  await knight.until(() => knight.model.party.invitations.open.length);
  knight.party.accept('Ada_Byron');
  await untilListed(ada, 'party', 'Ada Byron,Knight');
  ada.say('/invite Bea');
  await bea.hear('Ada Byron invites you to a party');
  bea.say('/accept Ada Byron');
  await untilListed(bea, 'party', 'Ada Byron,Knight,Bea');
  assert.is(bea.model.party.type, GroupType.party);

  bea.sayTo(bea.model.party, 'follow me');
  assert.equal(await ada.hear('follow me'), { sender: 'Bea', kind: ChatKind.party, text: 'follow me' });
  assert.is((await hear(knight, 'follow me')).channel, ChatChannel.party);
  knight.party.say('coming');
  assert.is((await bea.hear('coming')).kind, ChatKind.party);
  assert.not(bea.model.chat.some(({ text }) => text === 'follow me'));

  ada.say('/leader Bea');
  await untilListed(bea, 'party', 'Bea,Ada Byron,Knight');
  bea.say('/dismiss Knight');
  await untilListed(ada, 'party', 'Bea,Ada Byron');
  ada.say('/leave');
  await Promise.all([untilListed(ada, 'party', ''), untilListed(bea, 'party', '')]);
});

test('a linkshell is a guild: it is founded, joined, talked in, kept and left', async () => {
  ada.say('/linkshell create Ring open sesame');
  await untilListed(ada, 'linkshell', 'Ada Byron');
  assert.equal([ada.model.linkshell.name, ada.model.linkshell.type], ['Ring', GroupType.linkshell]);
  ada.say('/linkshell invite Bea');
  await bea.hear('invites you to the linkshell Ring');
  bea.say('/accept');
  await untilListed(bea, 'linkshell', 'Ada Byron,Bea');
  knight.guild.join('Ring');
  await ada.hear('Knight asks to join Ring');
  assert.is(namesIn(ada.model.linkshell), 'Ada Byron,Bea');
  ada.say('/linkshell admit Knight');
  await untilListed(bea, 'linkshell', 'Ada Byron,Bea,Knight');

  bea.sayTo(bea.model.linkshell, 'well met');
  assert.is((await hear(knight, 'well met')).channel, ChatChannel.guild);
  knight.guild.say('and you');
  assert.equal(await ada.hear('and you'), { sender: 'Knight', kind: ChatKind.linkshell, text: 'and you' });
  ada.say('/linkshell notice Meet at dawn');
  await bea.hear('Ring: Meet at dawn');

  bea.say('/logout');
  await bea.until(() => bea.zone.heard.some(({ name }) => name === 'logOut'));
  await bea.close();
  await untilListed(ada, 'linkshell', 'Ada Byron,(Bea),Knight');
  bea = await playFfxiv1(shard.ports, 'Bea');
  await Promise.all([ada, bea].map((player) => untilListed(player, 'linkshell', 'Ada Byron,Bea,Knight')));
  bea.say('/linkshell leave');
  await ada.hear('Bea asks to leave Ring');
  ada.say('/linkshell release Bea');
  await Promise.all([untilListed(bea, 'linkshell', ''), untilListed(ada, 'linkshell', 'Ada Byron,Knight')]);
  ada.say('/linkshell disband open sesame');
  await untilListed(ada, 'linkshell', '');
});

test('they see each other leave, and a second login ends the first', async () => {
  const again = await playFfxiv1(shard.ports, 'Bea');
  await Promise.all([bea.zone.closed, bea.chat.closed]);
  await knight.until(() => knight.model.characters.has(again.id));
  await again.close();
  await knight.until(() => !knight.model.characters.has(again.id));
  await knight.close();
  await ada.until(() => !ada.model.named('Knight') && !ada.model.named('Bea'));
});

test('the evening replays', async () => {
  const { world } = shard.roles.zone;
  await stop();
  journal.finish(world);
  const { report } = await replay(file, { loadContent: () => starter, overrides: {}, verify: true }, () => {});
  assert.equal([report.matches, report.isWhole, report.players], [true, true, 3]);
});

test.run();

import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { NpcFunction } from '../../src/tables/content.ts';
import { toHex } from '../support/bytes.ts';
import { aushard, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { packet32 } from '../support/sheet-32.ts';
import { createGm, giveByTrade, hear, play } from '../support/socket-player.ts';

const test = suite('the 32-bit client');
test.after(killShards);

const GOLD_CAP = 1_000_000_000;
const SETTINGS = ['world.tick_ms=10', 'auth.argon2_memory_kib=64', 'net.gateways=1', 'behaviours.timeout_ms=60000'];

const allSee = (players, check) => Promise.all(players.map((player) => player.until(() => check(player.model))));

async function tradeAllGold(giver, taker) {
  await giveByTrade(giver, taker, GOLD_CAP);
  assert.equal([giver.model.self.gold, taker.model.self.gold], [0, GOLD_CAP]);
}

test('over TCP and WebSocket it walks, talks, groups and trades with a 64-bit player, and that replays', async () => {
  const [data, recording] = [tempFolder(), join(tempFolder(), 'mixed.rec')];
  await createGm(data, 'Wide');
  const shard = await startShardProcess(data, ['--record', recording, ...SETTINGS.flatMap((pair) => ['--set', pair])]);
  const players = [
    await play(shard.address, 'Wide'),
    await play(shard.address, 'Tess', { bits: 32 }),
    await play(shard.webAddress, 'Webb', { bits: 32 }),
  ];
  const [wide, tess, webb] = players;
  await allSee(players, (model) => model.others('player').length === 2);

  for (const player of players) {
    const { cid, name, lastMove } = player.model.self;
    const x = Math.round(lastMove.to.x) + 50;
    player.moveTo({ ...lastMove.to, x });
    player.talk.say(`café, says ${name}`);
    await allSee(players, ({ characters }) => characters.get(cid).lastMove.to.x === x);
    await Promise.all(players.map((listener) => hear(listener, `café, says ${name}`)));
  }

  await wide.talk.command(`/money ${GOLD_CAP}`);
  await tradeAllGold(wide, tess);
  await tradeAllGold(tess, wide);

  webb.party.invite(wide.model.cid);
  await wide.channel.next('partyManage', () => true);
  wide.party.accept(webb.model.cid);
  await allSee([wide, webb], ({ party }) => party.members.length === 2);
  wide.party.say('to the party');
  await hear(webb, 'to the party');

  const chief = wide.model.others('npc').find(({ functions }) => functions.has(NpcFunction.guild));
  await wide.talk.command(`/move ${chief.lastMove.to.x},${chief.lastMove.to.z}`);
  await wide.talk.command('/summon Tess');
  tess.guild.openAt(chief.cid);
  tess.guild.create('Lanterns', 'secret');
  await tess.until(() => tess.model.guild.name);
  tess.guild.invite('Wide');
  await wide.channel.next('guild', ({ op }) => op === 1);
  wide.guild.join('Lanterns');
  await allSee([wide, tess], ({ guild }) => guild.members.size === 2);
  assert.equal(tess.model.guild.members, wide.model.guild.members);
  tess.guild.say('to the guild');
  await hear(wide, 'to the guild');

  await tess.close();
  await wide.until(() => !wide.model.characters.has(tess.model.cid));
  assert.equal(
    players.flatMap(({ model }) => model.contradictions),
    [],
  );
  assert.is(await shard.stop(), 0);
  const { matches, isWhole, players: count } = await json('replay', recording);
  assert.equal([matches, isWhole, count], [true, true, 3]);
});

test('inspect reads its packets with no flag, and says whose they are', async () => {
  const { stdout } = await aushard([
    'inspect',
    '--protocol',
    'aupacket',
    '--hex',
    toHex(packet32(7, '2100 17 fa000000')),
  ]);
  assert.is(stdout, '32-bit trade (0x07) at offset 0, 21 bytes\n  op: 23\n  money: 250\n');
});

test.run();

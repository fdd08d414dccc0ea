import { once } from 'node:events';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { Channel } from '../../src/client/channel.ts';
import { webSocketDialer } from '../../src/client/websocket.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { nearestMonster } from '../support/hunting.ts';
import { createGm, play } from '../support/socket-player.ts';
import { refusalOf } from '../support/stepped-shard.ts';

test.after.each(killShards);

test('a TCP player and a WebSocket player see, whisper to and fight beside each other', async () => {
  const shard = await startShardProcess(tempFolder(), ['--set', 'world.seed=1', '--set', 'net.gateways=1']);
  const attackers = new Set();
  const onPacket = ({ name, fields }) => name === 'action' && attackers.add(fields.attackerCid);
  const pair = [
    await play(shard.address, 'Tess', { software: 'a' }),
    await play(shard.webAddress, 'Webb', { software: 'b', onPacket }),
  ];
  const [tess, webb] = pair;
  for (const [speaker, listener] of [pair, pair.toReversed()]) {
    const { name } = await speaker.until(() => speaker.model.characters.get(listener.model.cid));
    speaker.talk.whisper(name, `hello, ${name}`);
    sendAddOn(speaker, { prefix: 'Hi', channel: 1, target: name });
    await listener.until(
      () => listener.model.chat.some(({ text }) => text === `hello, ${name}`) && listener.model.addOns.length > 0,
    );
  }

  const { cid } = nearestMonster(tess, 450);
  for (const client of pair) client.attack(cid);
  await Promise.all(pair.map((client) => client.until(() => client.model.characters.get(cid).dead, 60_000)));
  assert.equal(attackers, new Set([tess.model.cid, webb.model.cid, cid]));
  assert.ok(await webb.returnToLobby());
  await tess.until(() => tess.model.others('player').length === 0);
  await webb.channel.closed;
  assert.equal(
    [tess.model.contradictions, webb.model.contradictions, shard.logs.filter(({ level }) => level >= 40)],
    [[], [], []],
  );
  await shard.stop();
});

test('WebSocket messages may split frames, and text, garbage or a huge message closes only its sender', async () => {
  const shard = await startShardProcess(tempFolder(), ['--set', 'net.gateways=1']);
  const byteByByte = async (address, events) => {
    const stream = await webSocketDialer(WebSocket)(address, events);
    return { ...stream, send: (bytes) => bytes.forEach((byte) => stream.send(Uint8Array.of(byte))) };
  };
  const player = await play(shard.webAddress, 'Hero', { dial: byteByByte });
  for (const message of ['text', Buffer.from('garbage'), Buffer.alloc(8 * 32_768 + 1)]) {
    const socket = new WebSocket(shard.webAddress).on('error', () => {});
    await once(socket, 'open');
    socket.send(message);
    await new Promise((resolve) => socket.on('close', resolve));
  }
  assert.match(
    await refusalOf(Channel.open(`${shard.webAddress}x`, { dial: webSocketDialer(WebSocket) })),
    /cannot connect/,
  );
  assert.not.ok(await player.pickUp(1));
  await shard.stop();
  const reasons = shard.logs.filter(({ level }) => level >= 40).map(({ reason }) => reason);
  assert.match(reasons.join('|'), /^it sent a text message[^|]*\|0x67 starts neither[^|]*\|Max payload size exceeded$/);
});

test('R-GM-16: the countdown stops the shard only if the setting says so; a ban from the command line outlasts that', async () => {
  const data = tempFolder();
  await createGm(data, 'Hero');
  const staying = await startShardProcess(data);
  const first = await play(staying.address, 'Hero');
  await first.talk.command('/announce_restart 0 1');
  await first.until(() => first.model.chat.at(-1).text === 'The server is restarting now.');
  await play(staying.address, 'Rogue');
  assert.is(
    (await aushard(['account', 'ban', 'rogue', '--reason', 'botting', '--data', data])).stdout,
    'rogue is banned for good: botting\n',
  );
  await first.until(() => first.model.others('player').length === 0);
  assert.is((await fetch(`http://127.0.0.1:${staying.ports.http}/healthz`)).status, 200);
  await staying.stop();

  const stopping = await startShardProcess(data, ['--set', 'restart.stops_shard=true']);
  assert.is(await refusalOf(play(stopping.address, 'Rogue')), 2);
  assert.equal(JSON.parse((await aushard(['account', 'unban', 'Rogue', '--json', '--data', data])).stdout), {
    name: 'Rogue',
    wasBanned: true,
  });
  const rogue = await play(stopping.address, 'Rogue');
  await (await play(stopping.address, 'Hero')).talk.command('/announce_restart 0 1');
  assert.is(await stopping.exited, 0);
  await rogue.channel.closed;
  assert.equal(
    rogue.model.chat.slice(-2).map(({ text }) => text),
    ['The server is restarting now.', 'The server is shutting down.'],
  );
});

test.run();

import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { groundDistance } from '../../src/client/seen.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { loadContent } from '../../src/tables/load.ts';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { ANCHORVILLE, journey, stopCleanly, WORM } from '../support/journey.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { play } from '../support/socket-player.ts';
import { PASSWORD, refusalOf } from '../support/stepped-shard.ts';

const options = { dial: dialTcp };

test.after.each(killShards);

test('a crash two seconds after the hunt loses none of it', () =>
  journey([], async (shard) => {
    await delay(2_000);
    await shard.stop('SIGKILL');
  }));

needsReference(test, 'tables')("the same journey works on the game's own tables", async () => {
  const homes = loadContent([referencePath('tables')]).content.spawnPoints.filter(
    ({ tid, count }) => tid === WORM && count > 0,
  );
  const [nearest] = homes
    .map(({ position }) => position)
    .sort((a, b) => groundDistance(a, ANCHORVILLE) - groundDistance(b, ANCHORVILLE));
  await journey(['--content', referencePath('tables')], stopCleanly, nearest);
});

test('garbage and resets on real sockets leave a player untouched', async () => {
  const shard = await startShardProcess(tempFolder(), ['--set', 'net.gateways=1']);
  const player = await play(shard.address, 'Hero');
  for (const port of [shard.ports.login, shard.ports.world]) {
    const garbage = connect(port, '127.0.0.1')
      .on('error', () => {})
      .resume();
    garbage.write('hello');
    await new Promise((resolve) => garbage.on('close', resolve));
    const reset = connect(port, '127.0.0.1');
    await once(reset, 'connect');
    reset.resetAndDestroy();
  }
  assert.not.ok(await player.pickUp(1));
  await shard.stop('SIGINT');
  assert.equal(
    shard.logs.filter(({ level }) => level >= 40).map(({ port }) => port),
    ['login', 'world'],
  );
});

test('an account made on the command line works at once on a running shard, and so does a new password', async () => {
  const data = tempFolder();
  const shard = await startShardProcess(data, ['--set', 'auth.auto_register=false']);
  const lobby = await LoginClient.connect(shard.address, options);
  assert.is(await refusalOf(lobby.signIn('alice', PASSWORD)), 0);
  await aushard(['account', 'create', 'alice', '--password-stdin', '--data', data], { input: `${PASSWORD}\n` });
  await lobby.signIn('alice', PASSWORD);
  await aushard(['account', 'password', 'alice', '--password-stdin', '--data', data], { input: 'another one' });
  await lobby.channel.closed;
  const again = await LoginClient.connect(shard.address, options);
  assert.is(await refusalOf(again.signIn('alice', PASSWORD)), 0);
  await again.signIn('alice', 'another one');

  const second = await aushard(['start', '--set', `net.login_port=${shard.ports.login}`, '--set', 'net.world_port=0']);
  assert.is(second.status, 1);
  assert.match(second.stderr, /^error: cannot listen on 127\.0\.0\.1:\d+: the port is in use.*net\.login_port\n$/);
  await shard.stop();
});

test.run();

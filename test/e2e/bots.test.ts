import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm, play } from '../support/socket-player.ts';
import { PASSWORD, refusalOf } from '../support/stepped-shard.ts';

test.after.each(killShards);

test("bots hunt in view of a player, nobody can sign in as one, and they never take over a person's account", async () => {
  const data = tempFolder();
  await createGm(data, 'bot.2');
  const shard = await startShardProcess(data, ['--bots', '12']);
  const ann = await play(shard.address, 'Ann');
  await ann.until(
    () => ann.model.others('player').some(({ name, level }) => name.startsWith('Bot_') && level > 1),
    90_000,
  );
  const lobby = await LoginClient.connect(shard.address, { dial: dialTcp });
  assert.is(await refusalOf(lobby.signIn('bot.1', PASSWORD)), 0);
  await shard.stop();

  assert.equal([shard.logs.find(({ msg }) => msg === 'bots are hunting').bots, shard.setupLink], [11, undefined]);
  const accounts = JSON.parse((await aushard(['account', 'list', '--json', '--data', data])).stdout);
  assert.equal(
    accounts.filter(({ characters }) => characters.length === 0).map(({ name }) => name),
    ['bot.2'],
  );
  assert.is((await aushard(['start', '--bots', '5000'])).status, 2);
});

test.run();

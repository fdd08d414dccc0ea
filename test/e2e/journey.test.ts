import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { groundDistance } from '../../src/client/seen.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { GOLD_TID, NpcFunction } from '../../src/tables/content.ts';
import { loadContent } from '../../src/tables/load.ts';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { nearestMonster } from '../support/hunting.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { play, possessionsOf } from '../support/socket-player.ts';
import { PASSWORD, refusalOf } from '../support/stepped-shard.ts';

const ANCHORVILLE = { x: -475_955, y: 4_608.5, z: -66_219 };
const WORM = 450;
const FIGHT_MS = 60_000;
const options = { dial: dialTcp };

test.after.each(killShards);

/** `towards` is where to run if no worm is in sight of the village. */
async function journey(args: string[], stop: (shard) => Promise<void>, towards?) {
  const data = tempFolder();
  const shard = await startShardProcess(data, ['--set', 'world.seed=1', ...args]);
  const onlooker = await play(shard.address, 'Onlooker');
  const hero = await play(shard.address, 'Hero');
  const { self } = hero.model;
  assert.equal([self.level, self.gold, self.lastMove.to], [1, 0, ANCHORVILLE]);
  assert.ok(hero.model.others('npc').some(({ functions }) => functions.has(NpcFunction.shop)));
  const heroSeen = await onlooker.until(() => onlooker.model.characters.get(self.cid));

  if (towards) {
    for (const client of [hero, onlooker]) client.moveTo(towards);
    await onlooker.until(() => nearestMonster(onlooker, WORM) && nearestMonster(hero, WORM), FIGHT_MS);
  }
  const worm = await hero.until(() => nearestMonster(hero, WORM));
  const wormSeen = await onlooker.until(() => onlooker.model.characters.get(worm.cid));
  hero.attack(worm.cid);
  await onlooker.until(() => heroSeen.lastMove.running && groundDistance(heroSeen.lastMove.to, worm.lastMove.to) < 400);
  await onlooker.until(() => heroSeen.hp < heroSeen.maxHp && wormSeen.hp < wormSeen.maxHp, FIGHT_MS);
  await onlooker.until(() => wormSeen.dead && heroSeen.level > 1, FIGHT_MS);

  const gold = await hero.until(() => hero.model.groundItems().find(({ tid }) => tid === GOLD_TID));
  assert.equal([worm.dead, self.level, self.hp], [true, heroSeen.level, self.maxHp]);
  assert.match(hero.model.chat[0].text, /^You gain \d+ experience\.$/);
  await onlooker.until(() => onlooker.model.items.has(gold.iid));
  for (const { iid } of hero.model.groundItems()) assert.ok(await hero.pickUp(iid));
  assert.is(self.gold, gold.count);
  await onlooker.until(() => onlooker.model.groundItems().length === 0);
  assert.equal([hero.model.contradictions, onlooker.model.contradictions], [[], []]);

  await stop(shard);
  await Promise.all([hero.channel.closed, onlooker.channel.closed]);
  const restarted = await startShardProcess(data, args);
  const back = await play(restarted.address, 'Hero');
  assert.equal(possessionsOf(back), possessionsOf(hero));
  assert.ok(groundDistance(back.model.self.lastMove.to, hero.model.positionOf(self)) < 1);
  await restarted.stop();
}

const stopCleanly = async (shard) => assert.is(await shard.stop('SIGTERM'), process.platform === 'win32' ? null : 0);

test('a new Knight hunts, levels up and loots in view of another player, and has it all after a restart', () =>
  journey([], stopCleanly));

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
  const shard = await startShardProcess(tempFolder());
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
  aushard(['account', 'create', 'alice', '--password-stdin', '--data', data], { input: `${PASSWORD}\n` });
  await lobby.signIn('alice', PASSWORD);
  aushard(['account', 'password', 'alice', '--password-stdin', '--data', data], { input: 'another one' });
  await lobby.channel.closed;
  const again = await LoginClient.connect(shard.address, options);
  assert.is(await refusalOf(again.signIn('alice', PASSWORD)), 0);
  await again.signIn('alice', 'another one');

  const second = aushard(['start', '--set', `net.login_port=${shard.ports.login}`, '--set', 'net.world_port=0']);
  assert.is(second.status, 1);
  assert.match(second.stderr, /^error: cannot listen on 127\.0\.0\.1:\d+: the port is in use.*net\.login_port\n$/);
  await shard.stop();
});

test.run();

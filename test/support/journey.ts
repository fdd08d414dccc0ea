// A player's first minutes on the built command, over real sockets.
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { GOLD_TID, NpcFunction } from '../../src/tables/content.ts';
import { startShardProcess } from './command-line.ts';
import { tempFolder } from './folders.ts';
import { nearestMonster } from './hunting.ts';
import { play, possessionsOf } from './socket-player.ts';

export const ANCHORVILLE = { x: -475_955, y: 4_608.5, z: -66_219 };
export const WORM = 450;
const FIGHT_MS = 60_000;

/** `towards` is where to run if no worm is in sight of the village. */
export async function journey(args: string[], stop: (shard) => Promise<void>, towards?) {
  const data = tempFolder();
  const shard = await startShardProcess(data, ['--set', 'world.seed=1', '--set', 'net.gateways=1', ...args]);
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

export const stopCleanly = async (shard) =>
  assert.is(await shard.stop('SIGTERM'), process.platform === 'win32' ? null : 0);

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Hunter } from '../../bench/hunter.ts';
import { Random } from '../../src/base/random.ts';
import { starter, withShard } from '../support/stepped-shard.ts';

test(
  'a bot gives up the monster that a person attacks',
  withShard(async (shard) => {
    const [bot, ann] = [await shard.join('Bot'), await shard.join('Ann')];
    const { cid } = bot.model;
    const grounds = starter.spawnPoints.slice(3, 7).map((point) => ({ point, level: 1, distance: 0 }));
    const hunter = new Hunter({
      world: shard.world,
      random: new Random(1),
      channel: bot.channel,
      cid,
      botIds: new Set([cid]),
      grounds,
    });
    async function huntUntil(condition) {
      for (let ticks = 0; ticks < 1_000 && !condition(); ticks++) {
        hunter.act();
        await shard.step();
      }
      return condition();
    }

    const grub = await huntUntil(() => ann.model.others('monster').find(({ hp, maxHp }) => hp < maxHp));
    ann.attack(grub.cid);
    await huntUntil(() => grub.dead);
    assert.equal([ann.model.self.level, bot.model.self.level], [2, 1]);
  }),
);

test.run();

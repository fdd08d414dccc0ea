import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_TID } from '../../src/tables/content.ts';
import { webShard } from '../support/web-shard.ts';

test('the economy is in the metrics, and the console gets its views', async () => {
  const shard = await webShard();
  try {
    const cookie = await shard.setUpGm();
    const gold = { at: new Date().toISOString(), name: 'Gold', tid: GOLD_TID, characterId: 1, character: 'Ann' };
    await shard.roles.store.putStates(
      [],
      [
        { ...gold, cause: 'quest', change: 50, left: 50 },
        { ...gold, cause: 'trained', change: -8, left: 42 },
      ],
    );
    const ask = (path: string, options = { cookie }) => shard.request(`/console/api/economy/${path}`, options);
    const { held, periods } = await (await ask('economy?days=7')).json();
    assert.equal([held, periods.length], [42, 168]);
    const metrics = (await (await shard.request('/metrics')).text()).split('\n');
    for (const line of [
      'aushard_gold_made_total{cause="quest"} 50',
      'aushard_gold_made_total{cause="gm"} 0',
      'aushard_gold_destroyed_total{cause="trained"} 8',
      'aushard_gold_held 42',
    ])
      assert.ok(metrics.includes(line), line);

    const refusals = await Promise.all([
      ask('playtime?days=8'),
      ask('economy?days=x'),
      ask('other'),
      ask('richest', {}),
    ]);
    assert.equal(
      refusals.map(({ status }) => status),
      [400, 400, 404, 401],
    );
  } finally {
    await shard.stop();
  }
});

test.run();

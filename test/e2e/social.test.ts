import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { json, killShards } from '../support/command-line.ts';
import { friendScenes } from './social/friends.ts';
import { guildScenes } from './social/guilds.ts';
import { partyScenes } from './social/parties.ts';
import { Stage } from './social/stage.ts';
import { tradeScenes } from './social/trades.ts';

const test = suite('playing together');
test.after(killShards);

const stage = new Stage();

for (const [title, scene] of Object.entries({ ...partyScenes, ...friendScenes, ...tradeScenes, ...guildScenes }))
  test(title, async () => {
    // Not in a `before` hook, because uvu passes a suite whose hook throws.
    if (!stage.shard) await stage.open();
    try {
      await scene(stage);
    } catch (error) {
      await stage.clear().catch(() => {});
      throw error;
    }
    await stage.clear();
  });

test('the recordings of all those scenes replay to the same state', async () => {
  assert.is(await stage.shard.stop(), 0);
  const reports = await Promise.all(stage.recordings.map((file) => json('replay', file)));
  assert.equal(
    reports.map(({ matches, isWhole, players }) => [matches, isWhole, players > 2]),
    [
      [true, true, true],
      [true, true, true],
    ],
  );
});

test.run();

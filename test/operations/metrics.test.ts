import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { checkedMetrics, needsPromtool } from '../support/promtool.ts';

test.after(killShards);

needsPromtool(test)("promtool finds nothing wrong with a shard's metrics", async () => {
  const shard = await startShardProcess(tempFolder(), ['--set=net.gateways=1']);
  assert.match(await checkedMetrics(shard), /^aushard_tick_seconds_count \d+$/m);
});

test.run();

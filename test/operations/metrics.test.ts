import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { checkedMetrics, needsPromtool, unservedMetrics } from '../support/promtool.ts';

test.after(killShards);

needsPromtool(test)(
  "promtool finds nothing wrong with a shard's metrics, and the deployment kit names no others",
  async () => {
    const shard = await startShardProcess(tempFolder(), ['--set=net.gateways=1']);
    const served = await eventually(async () =>
      [await checkedMetrics(shard)].find((text) => /^aushard_gold_held/m.test(text)),
    );
    assert.match(served, /^aushard_tick_seconds_count \d+$/m);
    const isForClusters = (name: string) => /^aushard_(zone|process)_/.test(name);
    assert.equal(
      unservedMetrics(served).filter((name) => !isForClusters(name)),
      [],
    );
  },
);

test.run();

import { spawnSync } from 'node:child_process';
import * as assert from 'uvu/assert';
import { hasProgram, needs } from './needs.ts';

export const needsPromtool = (test) => needs(test, hasProgram('promtool'), 'promtool on PATH');

/** Returns the metrics, once promtool has found nothing wrong with them. */
export async function checkedMetrics({ site }): Promise<string> {
  const response = await fetch(`${site}/metrics`);
  const input = await response.text();
  const { status, stderr } = spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' });
  assert.equal([response.status, status, stderr], [200, 0, '']);
  return input;
}

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { DASHBOARD } from '../../src/cli/deploy-kit/dashboard.ts';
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

export const DASHBOARD_QUERIES = DASHBOARD.panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));

/** The metrics that the dashboard or the alerts name, and of which `served` has no sample. */
export function unservedMetrics(served: string): string[] {
  const alerts = readFileSync(new URL('../../src/cli/deploy-kit/files/alerts.yml', import.meta.url), 'utf8');
  const named = new Set([alerts, ...DASHBOARD_QUERIES].join().match(/\b(aushard|process|nodejs)_\w+/g));
  return [...named].filter((name) => !new RegExp(`^${name}[{ ]`, 'm').test(served));
}

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeDeployKit } from '../../src/cli/deploy-kit/index.ts';
import { json } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { hasProgram, needs } from '../support/needs.ts';
import { DASHBOARD_QUERIES, needsPromtool } from '../support/promtool.ts';

function newKit() {
  const project = tempFolder();
  writeDeployKit(project);
  const cwd = join(project, 'deploy');
  return {
    project,
    cwd,
    read: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    write: (name: string, text: string) => writeFileSync(join(cwd, name), text),
    /** Returns stderr, once the program has succeeded. */
    run(program: string, ...args: string[]) {
      const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
      assert.is(status, 0, stdout + stderr);
      return stderr;
    },
  };
}

test("init --deploy writes what is missing, and keeps the operator's edits", async () => {
  const { cwd, project, read, write } = newKit();
  write('shard.service', 'edited');
  rmSync(join(cwd, 'Dockerfile'));
  assert.equal((await json('init', '--deploy', project)).files, [join(cwd, 'Dockerfile')]);
  assert.is(read('shard.service'), 'edited');
});

needs(
  test,
  hasProgram('systemd-analyze'),
  'systemd-analyze on PATH',
)('the units are valid, and exposed by 1.5 at most', () => {
  const { cwd, read, run, write } = newKit();
  const services = readdirSync(cwd).filter((name) => name.endsWith('.service'));
  assert.is(services.length, 4);
  for (const name of services) {
    // This Node may be outside the folders that systemd searches.
    write(name, read(name).replace('ExecStart=node', `ExecStart=${process.execPath}`));
    run('systemd-analyze', 'security', '--offline=true', '--threshold=15', `./${name}`);
  }
  // A misspelt key is only a warning, and the machine's own units may have some too.
  const warnings = run('systemd-analyze', 'verify', './shard-cluster.target', ...services.map((name) => `./${name}`));
  assert.not.match(warnings, 'shard');
});

needsPromtool(test)("every alert fires when it should, and Prometheus accepts the dashboard's queries", () => {
  const { read, run, write } = newKit();
  run('promtool', 'test', 'rules', 'alerts.test.yml');
  const alertsIn = (name: string) => [...new Set(read(name).match(/(?<=alert(name)?: )\w+/g))];
  assert.equal(alertsIn('alerts.test.yml'), alertsIn('alerts.yml'));

  write('aushard-token.key', 'secret');
  run('promtool', 'check', 'config', 'prometheus.yml');
  const rules = DASHBOARD_QUERIES.map((query, index) => ({
    record: `query${index}`,
    expr: query.replaceAll('$__rate_interval', '1m'),
  }));
  write('queries.json', JSON.stringify({ groups: [{ name: 'dashboard', rules }] }));
  run('promtool', 'check', 'rules', 'queries.json');
});

needsPromtool(test)('the dashboard counts the healthy processes of each role', () => {
  const { run, write } = newKit();
  const input_series = ['realm', 'zone', 'zone'].flatMap((role, index) => [
    { series: `aushard_process_info{job="$job", instance="${index}", role="${role}"}`, values: '1' },
    { series: `aushard_process_healthy{job="$job", instance="${index}"}`, values: index < 2 ? '1' : '0' },
  ]);
  const expr = DASHBOARD_QUERIES.find((query) => query.includes('aushard_process_healthy'));
  const exp_samples = ['realm', 'zone'].map((role) => ({ labels: `{role="${role}"}`, value: 1 }));
  const tests = [{ interval: '1m', input_series, promql_expr_test: [{ expr, exp_samples }] }];
  write('panel.json', JSON.stringify({ tests }));
  run('promtool', 'test', 'rules', 'panel.json');
});

test.run();

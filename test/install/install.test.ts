import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { countCreatures } from '../../src/tables/content.ts';
import { hear, play } from '../support/socket-player.ts';
import { PASSWORD, starter } from '../support/stepped-shard.ts';
import { gitUrl, install, packTarball } from './installation.ts';

const ERROR_LEVEL = 50;
/** A busy machine must not switch a script off. */
const PATIENT = ['--set', 'behaviours.timeout_ms=60000'];

const CRIER = `import { defineSystem } from 'aushard';
enum Call { oyez = 'hear ye, hear ye' }
export default defineSystem({
  name: 'crier',
  timers: ['cry'],
  run({ timers, act }): void {
    timers.cry.every(200);
    if (timers.cry.fired) act.announce(Call.oyez);
  },
});`;

async function expectPages(site: string, setupLink: string) {
  const body = new URLSearchParams({ username: 'Operator', password: PASSWORD, confirm: PASSWORD });
  const signedUp = await fetch(setupLink, { method: 'POST', body, redirect: 'manual' });
  const cookie = signedUp.headers.get('set-cookie')?.split(';')[0] ?? '';
  async function textAt(path: string, type: RegExp) {
    const response = await fetch(site + path, { headers: { cookie }, redirect: 'manual' });
    assert.is(response.status, 200, path);
    assert.match(response.headers.get('content-type'), type, path);
    return response.text();
  }

  const linked = new Set<string>();
  for (const page of ['/login', '/play', '/console']) {
    for (const [path] of (await textAt(page, /html/)).matchAll(/\/assets\/[\w.]+/g)) linked.add(path);
  }
  assert.ok(linked.has('/assets/play.js') && linked.has('/assets/console.js'));
  for (const path of linked) assert.ok(await textAt(path, /javascript|css|svg/), `${path} is empty`);
}

function expectNoErrors(logs: any[]) {
  assert.equal(
    logs.filter(({ level }) => level >= ERROR_LEVEL),
    [],
  );
}

for (const [source, installArgs] of [
  // With no install scripts, so with no compiler either.
  ['a tarball', () => [packTarball(), '--ignore-scripts']],
  ['a git URL', () => [gitUrl(), '--ignore-scripts=false']],
] as const) {
  const test = suite(`installed from ${source}`);
  /** The first test makes it for the others, because uvu hides what a `before` hook throws. */
  let installed: ReturnType<typeof install>;

  test('it installs outside the checkout', () => {
    installed = install(...installArgs());
    assert.match(installed.aushard('--version'), /^\d+\.\d+\.\d+\n$/);
  });

  test('start serves the starter world, with its scripts, and the pages', async () => {
    const logs = await installed.whileRunning(PATIENT, async (ports, logs) => {
      await expectPages(`http://127.0.0.1:${ports.http}`, logs.find(({ url }) => url?.includes('/setup/')).url);
      const player = await play(`ws://127.0.0.1:${ports.http}/ws/login`, 'Visitor');
      await player.until(() => player.model.others('npc').length > 0);
      await player.close();
    });
    assert.is(logs.find(({ msg }) => msg === 'world built').creatures, countCreatures(starter));
    const { file } = logs.find(({ msg }) => msg === 'script file loaded');
    assert.ok(file.startsWith(realpathSync(join(installed.folder, 'node_modules/aushard/content'))), file);
    expectNoErrors(logs);
  });

  test("the operator's own .ts script runs, and is heard through a gateway process", async () => {
    mkdirSync(join(installed.folder, 'scripts'));
    writeFileSync(join(installed.folder, 'scripts/crier.ts'), CRIER);
    const args = ['--behaviours', 'scripts', '--set', 'net.gateways=1', ...PATIENT];
    const logs = await installed.whileRunning(args, async (ports) => {
      const player = await play(`127.0.0.1:${ports.login}`, 'Listener');
      await hear(player, 'hear ye, hear ye');
      await player.close();
    });
    expectNoErrors(logs);
  });

  test('it has the deployment kit', () => {
    installed.aushard('init', '--deploy', '.');
    assert.ok(existsSync(join(installed.folder, 'deploy/Dockerfile.dockerignore')));
  });

  test('bench tick runs', () => {
    const report = JSON.parse(installed.aushard('bench', 'tick', '--players', '10', '--ticks', '100', '--json'));
    assert.equal([report.players, report.ticks], [10, 100]);
    assert.ok(report.hits > 0 && report.bytesPerPlayerSecond > 0);
  });

  test.run();
}

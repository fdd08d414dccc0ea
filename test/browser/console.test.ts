import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import {
  LAPTOP,
  MARKUP,
  needsChromium,
  newVisitor,
  PHONE,
  submitCredentials,
  withBrowser,
} from '../support/browser.ts';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import {
  announce,
  banPlayer,
  findDot,
  inspectorOf,
  kickPlayer,
  mapOf,
  mutePlayer,
  openView,
  press,
  pressForPlayer,
  runCommand,
  searchPlayers,
  seeReply,
  seeScriptProblems,
  seeText,
  setRate,
  waitForDot,
} from '../support/console-page.ts';
import { FAULTY_SCRIPTS, SCRIPT_PROBLEMS } from '../support/faulty-scripts.ts';
import { tempFolder } from '../support/folders.ts';
import { needs } from '../support/needs.ts';
import { SLUGGARD } from '../support/sluggard.ts';
import { createGm, hear, play } from '../support/socket-player.ts';

const consolePage = suite('the console page');
const test = needsChromium(consolePage);
consolePage.after.each(killShards);

const MIRE_WARDEN = 323;

/** It stands still and never strikes, so a fight with it lasts. */
const SULK = `import { defineBehaviour } from 'aushard';
export default defineBehaviour({
  name: 'sulk', monsters: [${MIRE_WARDEN}], takesOver: true, state: { mood: 'calm' },
  run({ events, state }) { for (const monster of events.engaged) state.of(monster).mood = '${MARKUP}'; },
});`;

const THROWER = `import { defineBehaviour } from 'aushard';
export default defineBehaviour({ name: '${MARKUP}', spawns: ['*'], run() { throw new Error('oops ${MARKUP}'); } });`;

/** Opens the console of a new shard by its setup link, and fails on any fault of the page. */
async function withConsole(
  { viewport = LAPTOP, scripts = {} as Record<string, string> },
  work: (
    page: Page,
    shard: Awaited<ReturnType<typeof startShardProcess>> & { data: string; folder: string },
  ) => Promise<void>,
) {
  const [data, folder] = [tempFolder(), tempFolder()];
  for (const [file, source] of Object.entries(scripts)) writeFileSync(join(folder, file), source);
  const shard = await startShardProcess(data, ['--behaviours', folder]);
  await withBrowser(async (browser) => {
    const { page, faults } = await newVisitor(browser, shard.site, viewport);
    page.setDefaultTimeout(15_000);
    await submitCredentials(page, shard.setupLink, 'operator');
    await work(page, { ...shard, data, folder });
    assert.equal(faults, []);
  });
}

test('an operator finds, mutes, kicks and bans a player, and lifts the ban', () =>
  withConsole({}, async (page, shard) => {
    const [rowdy, quiet] = await Promise.all([play(shard.address, 'Rowdy'), play(shard.address, 'Quiet')]);
    await openView(page, 'Players');
    await page.getByText('2 shown of 2 online').waitFor();
    await searchPlayers(page, 'OWD');
    await page.getByText('1 shown of 2 online').waitFor();
    assert.match(await page.getByRole('rowheader').innerText(), 'Rowdy');

    await mutePlayer(page, 'Rowdy', 5);
    await seeText(page.getByRole('rowheader'), 'muted 5 min');
    assert.match(await rowdy.talk.command('while muted'), /mute/i);
    await pressForPlayer(page, 'Rowdy', 'Unmute');
    await seeReply(page, 'may speak again');
    rowdy.talk.say('free again');
    await hear(quiet, 'free again');
    assert.not.ok(quiet.model.chat.some(({ text }) => text.includes('while muted')));

    await pressForPlayer(page, 'Quiet', 'Ban');
    await page.getByRole('button', { name: 'Cancel' }).click();
    await kickPlayer(page, 'Rowdy', 'Too loud');
    await rowdy.channel.closed;
    assert.match(rowdy.model.chat.at(-1).text, 'Too loud');

    await banPlayer(page, 'Quiet', { reason: `3 times ${MARKUP}` });
    await seeReply(page, /for good.*3 times <img/);
    await quiet.channel.closed;
    assert.instance(await play(shard.address, 'Quiet').catch((error) => error), Error);
    await press(page.getByRole('button', { name: 'Lift ban' }));
    await seeReply(page, 'may sign in again');
    await (await play(shard.address, 'Quiet')).close();
  }));

test('an operator sets a rate, announces and types commands, until demoted', () =>
  withConsole({}, async (page, shard) => {
    const player = await play(shard.address, 'Listener');
    await setRate(page, 'Experience', 2.5);
    await runCommand(page, '/GetExp', 'The exp rate is 2.5.');
    await setRate(page, 'Respawn time', 0.25);
    await runCommand(page, '/GetRespawn', 'The respawn time rate is 0.25.');
    await announce(page, `Hear ${MARKUP}`);
    await hear(player, `Hear ${MARKUP}`);
    await runCommand(page, `/kick "${MARKUP}"`, `${MARKUP} is not online.`);

    const line = page.getByRole('textbox', { name: 'GM command' });
    await line.fill('/lev');
    await seeText(page.getByRole('list', { name: 'Matching commands' }), /^\/level <level: 1-120>/);
    await line.press('Tab');
    await line.pressSequentially('7 Listener\n');
    await player.until(() => player.model.self.level === 7);
    await line.press('ArrowUp');
    assert.is(await line.inputValue(), '/level 7 Listener');
    await player.close();

    await aushard(['account', 'gm', 'operator', '0', '--data', shard.data]);
    await seeText(page.getByRole('alert'), 'Your sign-in has ended');
    assert.is(await page.getByRole('navigation').count(), 0);
    assert.is(await page.getByRole('link', { name: 'Sign in again' }).getAttribute('href'), '/login?next=console');
  }));

test('a click on a fighting monster shows its threat list and state, until it is gone', () =>
  withConsole({ scripts: { 'sulk.ts': SULK } }, async (page, shard) => {
    await createGm(shard.data, 'Hunter');
    const hunter = await play(shard.address, 'Hunter');
    await hunter.talk.command('/move 1000,1000');
    await hunter.talk.command(`/spawn ${MIRE_WARDEN}`);
    const monster = await hunter.until(() => hunter.model.others('monster').find(({ tid }) => tid === MIRE_WARDEN));
    hunter.attack(monster.cid);

    await pressForPlayer(page, 'Hunter', 'Show on map');
    const inspector = inspectorOf(page);
    await seeText(inspector.getByRole('heading', { level: 2 }), 'Hunter');
    // The hunter's name or dot may cover the monster.
    await inspector.getByRole('button', { name: 'Follow' }).press('Escape');
    await seeText(inspector, 'Pick a dot');
    assert.ok(await mapOf(page).evaluate((map) => map === document.activeElement));
    await page.getByRole('button', { name: /^Players \d/ }).click();
    await mapOf(page).click({ position: await waitForDot(page, 'Fighting') });
    await seeText(inspector.getByRole('heading', { level: 2 }), 'Mire Warden');
    await seeText(inspector.getByRole('region', { name: 'Threat list' }), /Hunter\d/);
    await seeText(inspector.getByRole('region', { name: 'Behaviour state' }), `sulkstate.mood${MARKUP}`);
    assert.match(await inspector.getByRole('region', { name: 'Components' }).innerText(), /Position[^]*Vitals/);

    await hunter.talk.command('/despawn');
    await seeText(inspector, 'It has left the world.');
    await page.getByRole('button', { name: 'Fighting 0' }).waitFor();
    await hunter.close();
  }));

test('errors of scripts and their names stay text, charts fill, and a silent shard is reported', () =>
  withConsole({ scripts: { 'thrower.ts': THROWER } }, async (page, shard) => {
    const player = await play(shard.address, 'Waker');
    await openView(page, 'Behaviours');
    const script = page.getByRole('listitem', { name: MARKUP });
    await seeText(script, 'Switched off');
    assert.match(await script.innerText(), /Last error: .*thrower\.ts:2:\d+: .*oops <img src=x onerror=alert\(1\)>/);
    writeFileSync(join(shard.folder, 'unfinished.ts'), 'export default {');
    await seeText(page.getByRole('region', { name: 'Files that did not load' }), 'unfinished.ts:1');
    assert.is(await page.locator('main img').count(), 0);

    const asked = new Set<string>();
    page.on('request', (request) => asked.add(new URL(request.url()).pathname));
    await openView(page, 'Charts');
    const legends = {
      'Tick time': /mean [\d.]+ ms.*budget 50\.0 ms/,
      'By system': /[\d.]+ ms/,
      'By behaviour': /<img src=x onerror=alert\(1\)> [\d.]+ ms/,
      Players: /online 1$/,
      Traffic: /out [\d.]+ kB\/s/,
      Memory: /resident [1-9]\d+ MiB/,
    };
    for (const [name, legend] of Object.entries(legends)) await seeText(page.getByRole('figure', { name }), legend);
    await page.waitForFunction(() => {
      const canvas = document.querySelector<HTMLCanvasElement>('[aria-label="Tick time"] canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      // Only the budget's line is this red.
      return data.some((red, at) => at % 4 === 0 && red > 220 && data[at + 1] < 120);
    });
    assert.is(await page.locator('main img').count(), 0);
    await page.waitForRequest(/status/);
    assert.equal(
      [...asked].filter((path) => path.includes('/api/')),
      ['/console/api/status'],
      'it polls only what is on screen',
    );

    await player.close();
    await shard.stop();
    await seeText(page.getByRole('alert'), 'The shard does not answer');
  }));

test('each problem in a script is shown and counted once, until its file is mended', () =>
  withConsole({ scripts: FAULTY_SCRIPTS }, async (page, { folder }) => {
    const badgeOf = (name: string) => page.getByRole('listitem', { name }).locator('.badge');
    await seeScriptProblems(page, SCRIPT_PROBLEMS);
    for (const name of ['no-tid', 'no-spawn', 'twin', 'promiser'])
      assert.is(await badgeOf(name).innerText(), 'Has a problem', name);

    writeFileSync(join(folder, 'no-tid.ts'), FAULTY_SCRIPTS['no-tid.ts'].replace('4500', '450'));
    writeFileSync(join(folder, 'shared.ts'), 'export function run() {}');
    for (const file of ['no-spawn', 'no-export', 'twin-2', 'promise', 'timer']) rmSync(join(folder, `${file}.ts`));
    await page.getByTitle('Problems in scripts').waitFor({ state: 'detached' });
    assert.equal(await page.locator('main .badge').allInnerTexts(), Array(4).fill('Running'));
  }));

needs(
  test,
  spawnSync('prlimit', ['--version']).status === 0,
  'prlimit',
)('a banner says that the disk refuses the store, and a refused ban keeps its input until it can be written', () =>
  withConsole({}, async (page, shard) => {
    const limitFilesTo = (bytes) => spawnSync('prlimit', ['--pid', `${shard.pid}`, `--fsize=${bytes}:`]);
    const [banner, dialog] = [page.locator('.alarm'), page.getByRole('dialog')];
    const player = await play(shard.address, 'Rowdy');
    await pressForPlayer(page, 'Rowdy', 'Ban');
    await dialog.getByLabel('Reason').fill('botting');
    limitFilesTo(8_192);
    await page.keyboard.press('Enter');
    await seeText(dialog.getByRole('alert'), 'Refused: the store cannot be written');
    await seeText(banner, /because the store cannot be written: .*too large/i);

    limitFilesTo('unlimited');
    await banner.waitFor({ state: 'detached' });
    await press(dialog.getByRole('button', { name: 'Ban' }));
    await seeReply(page, 'is banned for good: botting');
    await player.channel.closed;
  }),
);

test('a slow tick names the script that held it up, and leads to the busiest place on the map', () =>
  withConsole({ scripts: { 'sluggard.ts': SLUGGARD } }, async (page, shard) => {
    await openView(page, 'Slow ticks');
    const player = await play(shard.address, 'Waker');
    const report = page
      .getByRole('list', { name: 'Slow ticks' })
      .getByRole('listitem')
      .filter({ has: page.getByRole('rowheader', { name: 'sluggard' }), hasText: '1 in game' })
      .first();
    await seeText(report, /sluggard[\d.]+ ms.*Garbage collection took (none|[\d.]+ ms)/);
    await seeText(report, /Busiest at -?\d+, -?\d+, with 1 player and \d+ monsters?\./);
    assert.is(await page.getByText('Slowest', { exact: true }).count(), 1);

    await report.getByRole('button', { name: 'Show on map' }).click();
    const box = await mapOf(page).boundingBox();
    await waitForDot(page, 'Players', ({ x, y }) => Math.hypot(x - box.width / 2, y - box.height / 2) < box.height / 4);
    await player.close();
  }));

test('on a phone, fingers pan, pinch and pick, every view fits, and logging out works', () =>
  withConsole({ viewport: PHONE, scripts: { 'sluggard.ts': SLUGGARD } }, async (page, shard) => {
    const player = await play(shard.address, 'Walker');
    await pressForPlayer(page, 'Walker', 'Show on map');
    await inspectorOf(page).getByRole('button', { name: 'Close' }).tap();
    await seeText(inspectorOf(page), 'Pick a dot');
    const box = await mapOf(page).boundingBox();
    const [x, y] = [box.width / 2, box.height / 2];
    const near = (left: number, top: number) => (dot) => Math.hypot(dot.x - left, dot.y - top) < 10;
    await waitForDot(page, 'Players', near(x, y));

    const devTools = await page.context().newCDPSession(page);
    async function swipe(from: number[], to: number[]) {
      for (const [type, lefts] of [
        ['touchStart', from],
        ['touchMove', to],
        ['touchEnd', []],
      ] as const) {
        const touchPoints = lefts.map((left, id) => ({ id, x: box.x + left, y: box.y + y }));
        await devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
    }
    await swipe([x], [x + 50]);
    await waitForDot(page, 'Players', near(x + 50, y));
    await swipe([x - 40, x + 40], [x - 80, x + 80]);
    await waitForDot(page, 'Players', near(x + 100, y));
    await mapOf(page).tap({ position: await findDot(page, 'Players') });
    await seeText(inspectorOf(page).getByRole('heading', { level: 2 }), 'Walker');

    for (const view of [
      'World',
      'Players',
      'Accounts',
      'Bans',
      'History',
      'Charts',
      'Slow ticks',
      'Behaviours',
      'Commands',
    ] as const) {
      await openView(page, view);
      if (view === 'Slow ticks') await page.getByRole('rowheader', { name: 'sluggard' }).first().waitFor();
      assert.is(await page.getByRole('main').evaluate((main) => main.scrollWidth), PHONE.width, view);
    }
    await player.close();
    await page.getByRole('button', { name: 'Log out' }).tap();
    await page.waitForURL('/login');
    assert.is((await page.request.get('/console/api/status')).status(), 401);
  }));

consolePage.run();

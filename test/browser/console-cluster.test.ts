import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsChromium, newVisitor, submitCredentials, withBrowser } from '../support/browser.ts';
import { EAST, needsNats, withCluster } from '../support/cluster.ts';
import {
  banPlayer,
  confirmSanction,
  inspectorOf,
  openView,
  press,
  pressForPlayer,
  runCommand,
  seeHistory,
  seeScriptProblems,
  seeText,
} from '../support/console-page.ts';
import { FAULTY_SCRIPTS, SCRIPT_PROBLEMS } from '../support/faulty-scripts.ts';
import { tempFolder } from '../support/folders.ts';

needsNats(needsChromium(test))('the console shows and polices two zones as one world, and says when one is down', () =>
  withCluster({ set: ['gm.move=0'] }, async (cluster) => {
    const folder = tempFolder();
    for (const [file, source] of Object.entries(FAULTY_SCRIPTS)) writeFileSync(join(folder, file), source);
    const [realm, gateway, east] = await Promise.all([
      cluster.start('realm'),
      cluster.start('gateway'),
      ...['east', 'west'].map((zone) => cluster.start('zone', ['--zone', zone, '--behaviours', folder])),
    ]);
    await cluster.untilHealthy(gateway);
    const { url } = await realm.logged((line) => line.url?.includes('/setup/'));
    const [, eve] = await Promise.all([cluster.play(gateway, 'Walt'), cluster.play(gateway, 'Eve')]);
    eve.talk.say(`/move ${EAST.x},${EAST.z}`);

    await withBrowser(async (browser) => {
      const { page, faults } = await newVisitor(browser, gateway.site);
      await submitCredentials(page, url.slice(url.indexOf('/setup/')), 'operator');
      await seeScriptProblems(page, SCRIPT_PROBLEMS);

      await openView(page, 'Players');
      await seeText(page.getByRole('row'), /Walt.*west: /);
      await seeText(page.getByRole('row'), /Eve.*east: /);
      await pressForPlayer(page, 'Eve', 'Show on map');
      await seeText(inspectorOf(page).getByRole('heading', { level: 2 }), 'Eve');
      await runCommand(page, '/rename_char Eve Eva', 'Eve is Eva');
      await runCommand(page, '/kick Nobody', 'Refused: Nobody is not online.');
      await pressForPlayer(page, 'Eve', 'History');
      await seeHistory(page, 'for Eva,');
      await seeText(page.getByRole('region', { name: 'Character' }), 'Account Eve. Formerly Eve.');

      await banPlayer(page, 'Walt');
      await openView(page, 'Bans');
      await press(page.getByRole('button', { name: 'Lift the ban on Walt' }));
      await confirmSanction(page, 'the ban on Walt', 'Lift', {});
      await seeText(page.getByRole('region', { name: 'Banned accounts' }), 'None.');

      await east.stop();
      await seeText(page.getByRole('alert'), 'east');
      assert.equal(faults, []);
    });
  }),
);

test.run();

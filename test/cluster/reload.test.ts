import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ReloadFollower } from '../../src/deploy/cluster/reload-follower.ts';
import { consoleOf, EAST, needsNats, teleport, withCluster } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { editableContent } from '../support/editing.ts';
import { createGm } from '../support/socket-player.ts';

const GRUB = 450;

async function healthOfNewGrub(gm) {
  const known = new Set(gm.model.characters.keys());
  await gm.talk.command(`/spawn ${GRUB}`);
  return (await gm.until(() => gm.model.others('monster').find(({ cid }) => !known.has(cid)))).maxHp;
}

needsNats(test)('R-RELOAD: all zones take new tables on or none does, and gateways and spares follow', () =>
  withCluster({}, async (cluster) => {
    const [common, eastern] = [editableContent(), editableContent()];
    const [own, others] = [eastern, common].map(({ folder }) => ['--content', folder]);
    await createGm(cluster.data, 'warden');
    const [gateway, east] = await Promise.all([
      cluster.start('gateway', others),
      cluster.start('zone', ['--zone', 'east', ...own]),
      cluster.start('zone', ['--zone', 'west', ...others]),
      cluster.start('realm', others),
    ]);
    await cluster.untilHealthy(gateway);
    const spare = await cluster.start('zone', others);
    const [warden, desk] = [await cluster.play(gateway, 'warden'), await consoleOf(gateway, 'warden')];
    const edit = ({ setCell }) => {
      setCell('characterdatatable.txt', GRUB, 'MAX_HP', 777);
      setCell('itemdatatable.txt', 190, 'ItemName', 'Greenroot Tonic');
    };

    edit(common);
    const refusal = await desk.command('/reload');
    assert.match(refusal.lines[0], /^Nothing has changed: in the zone east, table characterdatatable.* differs/);
    assert.is(await healthOfNewGrub(warden), 100);

    edit(eastern);
    assert.is((await desk.command('/reload')).lines[0], 'Reloaded.');
    assert.is(await healthOfNewGrub(warden), 777);
    await teleport(warden, EAST);
    assert.is(await healthOfNewGrub(warden), 777);
    await eventually(async () => (await (await desk.request('../../play/tables')).text()).includes('Greenroot Tonic'));

    await east.stop();
    await eventually(async () => (await cluster.status()).zones[1].owner?.pid === spare.pid);
    await cluster.untilHealthy(gateway);
    await eventually(async () => (await desk.command('/who')).lines.join().includes('warden'));
    await warden.until(() => warden.model.others('monster').length === 0);
    assert.is(await healthOfNewGrub(warden), 777);
    assert.equal(warden.model.contradictions, []);
  }),
);

test('a gateway or a spare that is still reading for one reload follows the next one too', async () => {
  const [readings, committed] = [[], []];
  const tables = {
    prepare: () =>
      readings.length > 0 ? Promise.reject(new Error('busy')) : new Promise((resolve) => readings.push(resolve)),
    commit: (reload) => committed.push(reload),
  };
  const follower = new ReloadFollower({ tables, log: { error: () => {} } } as any);
  for (const reloadedAt of [undefined, 1, 2]) follower.follow({ id: 'realm', reloadedAt } as any, undefined);
  for (const files of ['first', 'second']) (await eventually(() => readings.pop()))(files);
  await eventually(() => committed.length === 2);
  assert.equal(committed, ['first', 'second']);
});

test.run();

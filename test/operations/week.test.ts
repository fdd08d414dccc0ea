// A week's support work on a running shard, from the shell, the API, the console and chat.
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { consoleOf, needsNats, withCluster } from '../support/cluster.ts';
import { aushard, eventually, json, killShards, startShardProcess } from '../support/command-line.ts';
import { editableContent } from '../support/editing.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm, giveByTrade, hear, play, possessionsOf } from '../support/socket-player.ts';
import { PASSWORD } from '../support/stepped-shard.ts';

const [GRUB, TONIC, BLUECAP] = [450, 190, 193];
const MERCHANT = '<Merchant> Odile Farrow';

test.after.each(killShards);

async function week(data: string, files: ReturnType<typeof editableContent>, { address, site }) {
  const [warden, ann, crook, dora] = await Promise.all(
    ['warden', 'Ann', 'Crook', 'Dora'].map((name) => play(address, name)),
  );
  const desk = await consoleOf({ site }, 'warden');
  const shell = (line: string) => json('admin', line, '--data', data);
  const token = (await shell('/token_create bot 3')).reply.split('\n').at(-1);
  async function api(line: string) {
    const [headers, body] = [{ authorization: `Bearer ${token}` }, JSON.stringify({ line })];
    const { ok, reply } = await (await fetch(`${site}/api/command`, { method: 'POST', headers, body })).json();
    assert.ok(ok, reply);
    return reply;
  }
  const post = (url: string, fields) =>
    fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });

  // A drop and a price.
  files.setCell('itemdatatable.txt', TONIC, 'NPC Price', 9);
  files.setCell('characterdatatable.txt', GRUB, 'MAX_HP', 1);
  files.edit('itemdroptable.txt', (text) => `${text}Furrow Grub\t${GRUB}\t${BLUECAP}\t77\t77\t100000\n`);
  assert.match((await shell('/reload')).reply, /buyPrice 6 -> 9/);
  const merchant = warden.model.others('npc').find(({ name }) => name === MERCHANT);
  await warden.talk.command(`/move ${merchant.lastMove.to.x},${merchant.lastMove.to.z}`);
  assert.is((await warden.shop.list(merchant.cid)).find(({ tid }) => tid === TONIC).price, 9);
  await warden.talk.command(`/spawn ${GRUB}`);
  warden.attack((await warden.until(() => warden.model.others('monster').find(({ maxHp }) => maxHp === 1))).cid);
  await warden.until(() => warden.model.groundItems().some(({ tid, count }) => tid === BLUECAP && count === 77));

  // A scam.
  await api('/money 500 Ann');
  await ann.until(() => ann.model.self.gold === 500);
  const bagOf = async (name: string) => (await api(`/bag ${name}`)).split('\n').sort();
  const owned = await eventually(() => bagOf('Ann').then((lines) => lines.join().includes('500 gold') && lines));
  await giveByTrade(
    ann,
    crook,
    400,
    ann.model.inventory().find(({ tid }) => tid === TONIC),
  );
  const trade = await eventually(async () => (await json('history', 'Ann', '--data', data)).at(-1).trade);
  assert.match(await api(`/undo_trade ${trade}`), 'Nothing has changed');
  assert.ok((await desk.command(`/undo_trade ${trade} confirm`)).ok);
  await Promise.all([ann.until(() => ann.model.self.gold === 500), crook.until(() => crook.model.self.gold === 0)]);
  assert.equal(await bagOf('Ann'), owned);

  // A stolen account: its character is restored, and its password reset.
  const kit = possessionsOf(dora);
  assert.is((await aushard(['backup', join(data, 'monday.backup'), '--data', data])).status, 0);
  dora.bag.destroy(dora.model.inventory().find(({ tid }) => tid === TONIC).iid);
  await eventually(async () => !(await api('/bag Dora')).includes(`TID ${TONIC}`));
  await api('/restore_char Dora monday.backup confirm');
  await dora.channel.closed;
  const restored = await play(address, 'Dora');
  assert.equal(possessionsOf(restored), kit);
  const link = new URL(/http\S+/.exec((await desk.command('/reset_link Dora')).lines.join(' '))[0]);
  await post(`${site}${link.pathname}`, { password: 'a new password', confirm: 'a new password' });
  await restored.channel.closed;
  const logIn = async (password: string) => (await post(`${site}/login`, { username: 'Dora', password })).status;
  assert.equal([await logIn(PASSWORD), await logIn('a new password')], [401, 303]);

  // A weekend, and then maintenance.
  const soon = new Date(Date.now() + 2_000).toISOString().slice(0, 19);
  await api(`/schedule weekend ${soon} UTC /SetExp 2 48h`);
  await eventually(async () => / is 2\b/.test(await api('/GetExp')));
  await warden.talk.command('/maintenance 1 new hats');
  await hear(ann, 'new hats');
  assert.is(
    await play(address, 'Latecomer').then(
      () => 'entered',
      () => 'refused',
    ),
    'refused',
  );

  const audited = (await json('audit', '--data', data)).map(
    ({ source, line, outcome }) => `${source} ${line} ${outcome}`,
  );
  const wanted = [
    'shell /reload ok',
    `console /undo_trade ${trade} confirm ok`,
    'api /restore_char Dora monday.backup confirm ok',
    'console /reset_link Dora ok',
    'schedule /SetExp 2 48h ok',
    'chat /maintenance 1 new hats ok',
  ];
  assert.equal(
    audited.filter((entry) => wanted.includes(entry)),
    wanted,
  );
  assert.equal((await json('db', 'check', '--data', data)).problems, []);
  for (const player of [warden, ann, crook]) {
    assert.equal([player.channel.ending, player.model.contradictions], [undefined, []]);
    await player.close();
  }
}

test("an operator's week on one process, with players connected throughout", async () => {
  const [data, files] = [tempFolder(), editableContent()];
  await createGm(data, 'warden');
  await week(data, files, await startShardProcess(data, ['--content', files.folder]));
});

needsNats(test)("an operator's week on a cluster", () =>
  withCluster({}, async (cluster) => {
    const files = editableContent();
    await createGm(cluster.data, 'warden');
    const roles = [['gateway'], ['realm'], ['zone', '--zone', 'west'], ['zone', '--zone', 'east']];
    const [gateway] = await Promise.all(
      roles.map(([role, ...args]) => cluster.start(role, [...args, '--content', files.folder])),
    );
    await cluster.untilHealthy(gateway);
    await week(cluster.data, files, gateway);
  }),
);

test.run();

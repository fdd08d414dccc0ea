// R-RELOAD, with clients that object to anything that contradicts what they were told.
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { piecesOf } from '../../src/cli/table-pieces.ts';
import { ShopResult } from '../../src/protocols/aupacket/codec/layouts/npc.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { loadContent } from '../../src/tables/load.ts';
import { editableContent } from '../support/editing.ts';
import { tempFolder } from '../support/folders.ts';
import { withShard } from '../support/stepped-shard.ts';

const [GRUB, HEN, TONIC, BLUECAP] = [450, 102, 190, 193];
const [HENS, MERCHANT] = ['anchorville_speckled_layer', '<Merchant> Odile Farrow'];

const editing =
  (body, options = {}) =>
  () => {
    const files = editableContent();
    const settings = {};
    const tableSource = (atStart) => ({
      readSettings: () => ({ ...atStart, ...settings }),
      async *load(read, mapHash) {
        for (const piece of piecesOf({ folders: [files.folder], settings: read, mapHash })) yield piece;
      },
    });
    async function play(shard) {
      const gm = await shard.joinAsGm('Gwen');
      const reload = async (line = '/reload') => {
        const lines = await gm.type(line);
        await shard.step(500);
        return lines;
      };
      const seen = (tid) => gm.model.others('monster').filter((monster) => monster.tid === tid && !monster.dead);
      const npc = (name) => gm.model.others('npc').find((other) => other.name === name);
      await body({ ...files, shard, gm, reload, settings, seen, npc });
      assert.equal([gm.model.contradictions, shard.warnings()], [[], []]);
    }
    return withShard(play, {}, { content: loadContent([files.folder]).content, tableSource, ...options })();
  };

async function slay({ shard, gm }, monster) {
  gm.attack(monster.cid);
  await shard.run(gm.until(() => monster.dead, 600_000));
  await shard.step(500);
}

test(
  'check says what would change and changes nothing, and a second reload finds nothing',
  editing(async ({ shard, setCell, reload }) => {
    assert.equal(await reload(), ['There is nothing to reload.']);
    setCell('itemdatatable.txt', TONIC, 'NPC Price', 9);
    const change = ['itemdatatable: 1 changed', '- Redroot Tonic (190): buyPrice 6 -> 9'];
    assert.equal(await reload('/reload check'), ['A reload would change this:', ...change]);
    assert.is(shard.world.content.items.get(TONIC).buyPrice, 6);
    assert.equal(await reload(), ['Reloaded.', ...change]);
    assert.equal(await reload(), ['There is nothing to reload.']);
    assert.equal(await reload('/reload now'), ['Usage: /reload [check]']);
  }),
);

test(
  'tables with an error change nothing, not even the tables and settings that have none',
  editing(async ({ shard, setCell, reload, settings }) => {
    const before = shard.world.content;
    setCell('itemdatatable.txt', TONIC, 'NPC Price', 9);
    setCell('characterdatatable.txt', GRUB, 'MAX_HP', 'lots');
    settings['rates.exp'] = 5;
    assert.match((await reload()).join(), /^Nothing has changed: .*characterdatatable\.txt:12: .*MAX_HP/);
    assert.equal([shard.world.content === before, shard.world.settings['rates.exp']], [true, 1]);
  }),
);

test(
  'R-RELOAD-3: nobody pays a price that it was not shown',
  editing(async ({ shard, gm, setCell, reload, npc }) => {
    const { cid, lastMove } = npc(MERCHANT);
    for (const line of ['/money 100', `/move ${lastMove.to.x},${lastMove.to.z}`]) await gm.type(line);
    const tonic = async () => (await shard.run(gm.shop.list(cid))).find(({ tid }) => tid === TONIC);
    const stale = await tonic();
    setCell('itemdatatable.txt', TONIC, 'NPC Price', 9);
    await reload();
    gm.shop.buy(stale.iid, 1).catch(() => {});
    await shard.step(200);
    assert.is(gm.model.self.gold, 100);
    const { iid, price } = await tonic();
    assert.equal([price, await shard.run(gm.shop.buy(iid, 1)), gm.model.self.gold], [9, ShopResult.bought, 91]);
  }),
);

test(
  'R-RELOAD-1: a monster in play takes on its new stats with its share of health, and drops the new loot',
  editing(async (scene) => {
    const { shard, gm, edit, setCell, reload, seen } = scene;
    for (const line of ['/level 30', '/move -400000,-66219', `/spawn ${GRUB}`]) await gm.type(line);
    const [grub] = seen(GRUB);
    shard.world.components.Vitals.hp[shard.world.entityById.get(grub.cid)] = 25;
    setCell('characterdatatable.txt', GRUB, 'MAX_HP', 400);
    edit('itemdroptable.txt', (text) => `${text}Furrow Grub\t${GRUB}\t${BLUECAP}\t77\t77\t100000\n`);
    await reload();
    assert.equal([grub.hp, grub.maxHp], [100, 400]);
    await slay(scene, grub);
    assert.ok(gm.model.groundItems().some(({ tid, count }) => tid === BLUECAP && count === 77));
  }),
);

test(
  'R-RELOAD-2: spawn points grow, shrink, move and go, and monsters of the others are left alone',
  editing(async ({ edit, setCell, reload, seen }) => {
    const cids = (tid) => seen(tid).map(({ cid }) => cid);
    const [hens, cows] = [cids(HEN), cids(104)];
    setCell('spawndatatable.txt', HENS, 'TotalMobCount', 5);
    await reload();
    assert.equal([cids(HEN).length, hens.every((cid) => cids(HEN).includes(cid))], [5, true]);
    setCell('spawndatatable.txt', HENS, 'TotalMobCount', 1);
    await reload();
    assert.is(cids(HEN).length, 1);
    setCell('spawninstancetable.txt', HENS, 'Position', '-475955,4608.5,-67500');
    await reload();
    assert.equal(
      seen(HEN).map(({ lastMove }) => Math.abs(lastMove.to.z + 67_500) <= 200),
      [true],
    );
    edit('spawninstancetable.txt', (text) => text.replace(new RegExp(`${HENS}.*\n`), ''));
    await reload();
    assert.equal([cids(HEN), cids(104)], [[], cows]);
  }),
);

test(
  'a monster that is dead at the reload comes back as the new tables have it, and only once',
  editing(async (scene) => {
    const { shard, gm, setCell, reload, seen } = scene;
    const { x, z } = [...shard.world.content.spawnPoints].find(({ tid }) => tid === GRUB).position;
    for (const line of ['/level 30', `/move ${x},${z}`]) await gm.type(line);
    const count = seen(GRUB).length;
    await slay(scene, seen(GRUB)[0]);
    await gm.type(`/move ${x},${z}`);
    setCell('characterdatatable.txt', GRUB, 'MAX_HP', 400);
    await reload();
    await shard.step(60_000);
    assert.equal(
      seen(GRUB).map(({ hp }) => hp),
      Array(count).fill(400),
    );
  }),
);

test(
  'R-RELOAD-3: NPCs are renamed, added and removed in view, and the shops of the others still sell',
  editing(async ({ shard, gm, edit, reload, npc }) => {
    const newcomer = '[999]\nName=Wren\nTID=584\nPosition=-475955,4608.5,-66119\nFunction=9\nTemplate=11\nEnumEnd=0\n';
    edit('npc.ini', (text) => newcomer + text.replace('Hester Quill', 'Hester Reed').replace(/\[12\][^[]*/, ''));
    await reload();
    const names = ['Wren', '<Chief> Hester Reed', '<Chief> Hester Quill', '<Smith> Bram Tolliver'];
    assert.equal(
      names.map((name) => !!npc(name)),
      [true, true, false, false],
    );
    await gm.type('/money 100');
    for (const { cid, lastMove } of [npc('Wren'), npc(MERCHANT)]) {
      await gm.type(`/move ${lastMove.to.x},${lastMove.to.z}`);
      const [{ iid }] = await shard.run(gm.shop.list(cid));
      assert.is(await shard.run(gm.shop.buy(iid, 1)), ShopResult.bought);
    }
  }),
);

test(
  "a worn item's new numbers count at once",
  editing(async ({ shard, gm, setCell, reload }) => {
    const { maxDamage } = shard.world.components.Stats;
    const before = maxDamage[gm.entity];
    setCell('itemdatatable.txt', 11, 'Physical_Max_Damage', 500);
    await reload();
    assert.ok(maxDamage[gm.entity] > before + 400);
  }),
);

test(
  'R-RELOAD-4: an item whose row is gone is kept, and works again when the row is back',
  editing(async ({ shard, gm, edit, reload }) => {
    const row = '9999\tOdd Tonic\t1\t200\t6\t2\t\t\t\t\t\t60\t\t2000\n';
    edit('itemdatatable.txt', (text) => text + row);
    await reload();
    await gm.type('/additem 9999 3');
    edit('itemdatatable.txt', (text) => text.replace(row, ''));
    await reload();
    const held = ({ model }) => model.inventory().find(({ tid }) => tid === 9999);
    gm.bag.use(held(gm).iid);
    await shard.step(500);
    await gm.close();
    await shard.step(500);
    await (await shard.join('Gwen')).close();
    await shard.step(500);
    const other = await shard.joinAsGm('Otto');
    edit('itemdatatable.txt', (text) => text + row);
    await other.type('/reload');
    assert.is(held(await shard.join('Gwen')).count, 3);
    shard.logs.length = 0;
  }),
);

test(
  'a reload that finds no items is refused',
  editing(async ({ edit, reload }) => {
    edit('itemdatatable.txt', (text) => text.split('\n')[0]);
    assert.match((await reload())[0], /^Nothing has changed: itemdatatable.txt is missing or has no rows/);
  }),
);

test(
  "a reload that takes away players' template, or needs more entities than there are, is refused",
  editing(async ({ edit, setCell, reload }) => {
    setCell('spawndatatable.txt', HENS, 'TotalMobCount', 1_000);
    const again = (text) => [1, 2, 3].map((x) => `${HENS}\t${x}000,0,0\t200\n`).reduce((all, row) => all + row, text);
    edit('spawninstancetable.txt', again);
    assert.match((await reload())[0], /^Nothing has changed: there would be \d+ monsters and NPCs.*need a restart/);
    edit('characterdatatable.txt', (text) => text.replace(/\n6\tMage.*/, ''));
    assert.match((await reload())[0], /^Nothing has changed: .*template 6/);
  }),
);

test(
  'settings that can change in play do, and the rest are named',
  editing(async ({ shard, gm, reload, settings }) => {
    Object.assign(settings, { 'rates.exp': 3, 'gm.who': 3, 'net.world_port': 1, 'limits.players': 7 });
    const lines = await reload();
    assert.ok(lines.includes('rates.exp: 1 -> 3'));
    assert.match(lines.at(-1), /^These need a restart: (?=.*net\.world_port)(?=.*limits\.players)/);
    assert.equal([shard.world.rates.exp, shard.world.settings['limits.players']], [3, 50]);
    assert.match((await (await shard.joinAsGm('Mod', 1)).type('/who'))[0], /needs GM level 3/);
    assert.match((await gm.type('/reload'))[0], /nothing to reload/);
  }),
);

test(
  "the starter world's bosses and NPCs leave with its spawn points, without a warning, and return with them",
  editing(async ({ shard, gm, folder, edit, reload }) => {
    await shard.scriptsFrom(join(folder, 'behaviours'))();
    await gm.type('/invincible 1');
    await gm.type('/move -475955,-40500');
    const hasKing = () => gm.model.others('monster').some(({ name }) => name === 'Mire King');
    const rename = (from, to) => {
      for (const file of ['spawndatatable.txt', 'spawninstancetable.txt'])
        edit(file, (text) => text.replaceAll(from, to));
      return reload();
    };
    assert.is(hasKing(), true);
    await rename('anchorville_', 'elsewhere_');
    assert.equal([hasKing(), shard.zone.scripts.active.npcs.size], [false, 0]);
    assert.ok(shard.logs.some(({ file, msg }) => file?.endsWith('mire-king.ts') && msg.includes('left out')));
    await rename('elsewhere_', 'anchorville_');
    assert.is(hasKing(), true);
  }),
);

test('a recording replays its reloads, on the tables as they were before, between or after them', async () => {
  const file = join(tempFolder(), 'a.rec');
  const journal = new Recorder(file, [], pino({ level: 'silent' }));
  const versions = [];
  let world;
  async function play(scene) {
    const { shard, gm, folder, setCell, reload, seen, settings } = scene;
    world = shard.world;
    for (const line of ['/level 30', `/spawn ${GRUB} 3`]) await gm.type(line);
    for (const count of [6, 1]) {
      versions.push(loadContent([folder]).content);
      setCell('characterdatatable.txt', GRUB, 'MAX_HP', count * 50);
      setCell('spawndatatable.txt', HENS, 'TotalMobCount', count);
      settings['rates.gold'] = count;
      await reload();
      await slay(scene, seen(GRUB)[0]);
    }
    versions.push(loadContent([folder]).content);
  }
  await editing(play, { journal })();
  journal.finish(world);
  for (const content of versions) {
    const { report } = await replay(file, { loadContent: () => content, overrides: {}, verify: true }, () => {});
    assert.is(report.matches, true);
  }
});

test.run();

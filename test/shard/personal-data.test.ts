import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findAccount } from '../../src/roles/realm/accounts.ts';
import { holderOfLink } from '../../src/roles/realm/auth/links.ts';
import { backUp } from '../../src/roles/realm/backups/backup.ts';
import { restoreBackup } from '../../src/roles/realm/backups/restore.ts';
import { exportPart } from '../../src/roles/realm/personal-data/export.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { tempFolder } from '../support/folders.ts';
import { historyOf } from '../support/ledger.ts';
import { PASSWORD, refusalOf, steppedShard, withShard } from '../support/stepped-shard.ts';
import { withClockOff } from '../support/wall-clock.ts';

const DAY_MS = 86_400_000;
const SHELL = { source: 'shell', name: 'op', level: 3 };
const inConsole = (account) => ({ source: 'console', account, address: '127.0.0.1' });
const run = async (shard, line, caller: object = SHELL) =>
  (await shard.run(shard.realm.commands.execute(caller, line))).lines.join('\n');
const signUp = (shard, account, address, isForLauncher = false) =>
  shard.realm.web.signUp({ account, address, password: PASSWORD, isForLauncher });

/** Every key and value of every database but the audit log, with the ledger unpacked. */
function dump({ store }) {
  const names = [...store.root.getKeys()].filter((name) => name !== 'audit');
  const records = names.flatMap((name) => [...store.root.openDB({ name, encoding: 'string' }).getRange()]);
  return JSON.stringify([records, store.ledger.keys().map((key) => store.ledger.read(key))]);
}

async function settle(shard) {
  do {
    await shard.step();
    await shard.store.transaction(() => {});
  } while (shard.store.getMeta('erasing')?.length);
}

/** Zelda leads a guild, is Bob's friend, has traded with him, was once Yvonne, and has deleted Xanthe. */
async function withPast(shard) {
  const lobby = await shard.signIn('Zelda-account');
  for (const name of ['Yvonne', 'Xanthe']) await lobby.createCharacter(name, 96);
  await shard.realm.deleteCharacter({ name: 'Xanthe', ...shard.principalOf('Zelda-account') });
  await run(shard, '/rename_char Yvonne Zelda');
  const [zelda, bob] = [await shard.join('Zelda'), await shard.join('Bob')];
  const [z, b, { store }] = [zelda.model.cid, bob.model.cid, shard];
  await shard.realm.web.logIn({ account: 'Zelda-account', password: PASSWORD, address: '203.0.113.9' });
  for (let gold = 1; gold <= 30; gold++) await run(shard, `/money ${gold} Zelda`).then(() => shard.step(100));
  await store.transaction(() => {
    const members = [
      { id: z, rank: 'master', joinedAt: 1 },
      { id: b, rank: 'member', joinedAt: 2 },
    ];
    store.social.putGuild({
      id: store.next('group'),
      name: 'Owls',
      notice: '',
      createdAt: 1,
      passwordHash: 'argon2',
      members,
    });
    store.social.putContact(z, { id: b, isFriend: true, blocks: [] });
    store.social.putContact(b, { id: z, isFriend: true, blocks: [] });
    const gold = { at: new Date().toISOString(), name: 'Gold', tid: 0, change: 0, left: 0 };
    store.ledger.append([{ ...gold, characterId: b, character: 'Bob', cause: 'traded', other: 'Zelda', otherId: z }]);
  });
  await shard.realm.signIns.flush();
  return { z, b };
}

test(
  'every way in is recorded, and none waits for a write',
  withShard(async (shard) => {
    const { realm, store } = shard;
    const { token } = await signUp(shard, 'Ann', '198.51.100.1', true);
    await realm.web.logIn({ account: 'Ann', password: PASSWORD, address: '198.51.100.2' });
    const principal = shard.principalOf('Ann');
    await realm.signInByKey({ ...(await realm.web.issueKey(principal)), address: '198.51.100.3' });
    await realm.signIn({
      account: 'ann',
      ...(await realm.web.issuePass(principal)),
      address: '::ffff:198.51.100.4',
      connection: 1,
    });
    await realm.signIn({ account: 'ann', password: 'a wrong one', address: '198.51.100.5', connection: 1 });
    await realm.signInByToken({ token, address: '198.51.100.1' });
    assert.is(store.signIns.byAccount.get('ann'), undefined);
    await shard.step();
    await store.transaction(() => {});
    assert.equal(
      store.signIns.byAccount.get('ann').addresses.map(({ address, via }) => `${address.slice(-1)} ${via}`),
      ['1 ffxiv1', '4 game', '3 dfc', '2 web'],
    );
  }),
);

test(
  'accounts in one /64 share an address, and a moderator is not shown a higher GM there',
  withShard(async (shard) => {
    for (const [name, address] of Object.entries({ Ann: '1::1', Bob: '1:ffff::2', Cy1: '2::1', Top: '1::3' }))
      await signUp(shard, name, `2001:db8:0:${address}`);
    await shard.makeGm('Top');
    await shard.makeGm('Mod', 2);
    await run(shard, '/ban @Bob');
    assert.match(await run(shard, '/account @ann'), /2001:db8:0:1::1, .* shared with Bob \(banned\), Top$/);
    assert.match(await run(shard, '/account @ann', inConsole('Mod')), /shared with Bob \(banned\)$/);
    assert.equal((await run(shard, '/accounts_at 2001:db8:0:1::/64', inConsole('Mod'))).match(/^\w+/gm), [
      'Accounts',
      'Ann',
      'Bob',
    ]);
    assert.match(await run(shard, '/accounts_at 10.0.0.0/8'), 'is not an address');
  }),
);

test('an address leaves every record once it is auth.address_days old', async () => {
  const dataFolder = tempFolder();
  const holdsAddress = (days: number, work = async (_shard) => {}) =>
    withClockOff(days * DAY_MS, async () => {
      const shard = await steppedShard({}, { dataFolder });
      await work(shard);
      for (let slices = 0; slices < 12; slices++) await settle(shard);
      await shard.realm.signIns.flush();
      const holds = dump(shard).includes('203.0.113.');
      assert.match(await run(shard, '/account @user39'), 'Last sign-in');
      assert.equal(checkStore(shard.store).problems, []);
      await shard.stop();
      return holds;
    });
  const signUpAll = async (shard) => {
    for (let n = 10; n < 40; n++) await signUp(shard, `user${n}`, `203.0.113.${n}`, true);
  };
  assert.equal([await holdsAddress(0, signUpAll), await holdsAddress(29), await holdsAddress(31)], [true, true, false]);
});

test(
  'with auth.address_days at 0 no address is stored',
  withShard(
    async (shard) => {
      await signUp(shard, 'Ann', '203.0.113.1');
      await shard.realm.web.logIn({ account: 'Ann', password: PASSWORD, address: '203.0.113.2' });
      assert.match(await run(shard, '/account @Ann'), 'Last sign-in');
      assert.not.match(dump(shard), '203.0.113');
    },
    { 'auth.address_days': 0 },
  ),
);

test(
  'links and deletion reach only lower levels, but from the shell, and no link is given in chat',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Top');
    for (const [name, level] of Object.entries({ Mod: 2, Peer: 2, Ann: 0 })) await shard.makeGm(name, level);
    assert.match(await run(shard, '/reset_link @Peer', inConsole('Mod')), 'only from the shell');
    assert.match(await run(shard, '/reset_link Top', { source: 'api', name: 'bot', level: 3 }), 'only from the shell');
    assert.match(
      await run(shard, '/account_delete @Top-account confirm', inConsole('Top-account')),
      'only from the shell',
    );
    assert.not.match((await gm.type('/reset_link @Ann')).join(), '/reset/');
    assert.not.match(dump(shard), '"hash');
    assert.match(await run(shard, '/reset_link @Ann', inConsole('Mod')), '/reset/Ann/');
    assert.match(await run(shard, '/reset_link Top'), '/reset/Top-account/');
  }),
);

test(
  'a link expires',
  withShard(
    async (shard) => {
      await shard.makeGm('Ann', 0);
      const link = { kind: 'reset', account: 'Ann', key: (await run(shard, '/reset_link @Ann')).slice(-48) } as const;
      assert.ok(holderOfLink(shard.store, link));
      await shard.step(60_000);
      assert.not.ok(holderOfLink(shard.store, link));
    },
    { 'auth.link_minutes': 1 },
  ),
);

test(
  "an export has the person's records, and no hash, staff name or other player's entry",
  withShard(async (shard) => {
    await withPast(shard);
    await run(shard, '/reset_link Zelda');
    assert.match(await run(shard, '/undelete Xanthe confirm'), 'Done.');
    let [text, part] = ['', undefined];
    do {
      part = exportPart(shard.store, findAccount(shard.store, 'Zelda-account'), part?.next);
      text += part.text;
    } while (part.next);
    const { addresses, characters, ledger, sessions } = JSON.parse(text);
    assert.equal([addresses[0].address, sessions.length, characters[0].state.gold], ['203.0.113.9', 1, 30]);
    assert.equal([characters[0].guild.rank, characters[0].contacts[0].name], ['master', 'Bob']);
    assert.equal(new Set(ledger.map(({ character }) => character)), new Set(['Zelda', 'Yvonne', 'Xanthe']));
    assert.is(ledger.filter(({ cause }) => cause === 'gm').length, 30);
    assert.not.match(text, /argon2|[\da-f]{48}|Bob-account|shell:op/);
  }),
);

test(
  'deleting an account that is in game leaves no name or address, and a consistent store',
  withShard(async (shard) => {
    const { b, z } = await withPast(shard);
    assert.match(await run(shard, '/account_delete Zelda confirm'), 'Name the account itself: @Zelda-account');
    assert.match(await run(shard, '/account_delete @Zelda-account'), 'Bob would become the master of Owls');
    assert.ok(shard.realm.presence.isLive(z));
    assert.match(await run(shard, '/account_delete @Zelda-account confirm'), 'is deleted');
    await settle(shard);
    assert.not.ok(shard.realm.presence.isLive(z));
    assert.equal(dump(shard).match(/.{0,60}(zelda|yvonne|xanthe|203\.0\.113).{0,60}/gi), null);
    assert.equal(checkStore(shard.store).problems, []);
    assert.equal([shard.store.social.rankOf(b), shard.store.social.contactsOf(b)], ['master', []]);
    assert.is(historyOf(shard, 'Bob').at(-1).other, '(deleted)');
    for (const name of ['Zelda', 'Yvonne', 'Xanthe', `#${z}`]) assert.is(historyOf(shard, name), undefined);
  }),
);

test(
  "a deleted account's ban keeps its name from being taken, until it is lifted",
  withShard(async (shard) => {
    await signUp(shard, 'Ann', '203.0.113.1');
    await run(shard, '/ban @Ann');
    await run(shard, '/account_delete @Ann confirm');
    assert.is((await signUp(shard, 'ann', '203.0.113.2')).ok, false);
    assert.is.not(await refusalOf(shard.signIn('Ann')), 'accepted');
    assert.match(await run(shard, '/unban @ann'), 'may sign in again');
    assert.is((await signUp(shard, 'ann', '203.0.113.2')).ok, true);
  }),
);

test(
  "a deleted GM's tokens and schedules go with it, and so do not pass to a later GM of that name",
  withShard(async (shard) => {
    await shard.makeGm('Boss', 3);
    await run(shard, '/token_create bot 3', inConsole('Boss'));
    await run(shard, '/schedule rich @daily UTC /SetGold 9', inConsole('Boss'));
    await run(shard, '/token_create cron 1');
    assert.match(
      await run(shard, '/account_delete @boss'),
      'Its tokens would be removed: bot.\nIts schedules would be removed: rich.',
    );
    await run(shard, '/account_delete @boss confirm');
    assert.match(await run(shard, '/tokens'), /^Tokens: 1\.\ncron:/);
    assert.is(await run(shard, '/schedules'), 'There are no schedules.');
  }),
);

test('a restore brings back neither a deleted account nor a link', async () => {
  const [dataFolder, file] = [tempFolder(), join(tempFolder(), 'before.backup')];
  const before = await steppedShard({}, { dataFolder });
  const { b } = await withPast(before);
  await run(before, '/reset_link Bob');
  await backUp(dataFolder, file);
  await run(before, '/account_delete @Zelda-account confirm');
  await before.stop();

  assert.equal((await restoreBackup(file, dataFolder)).kept.deletions, ['Zelda-account']);
  const after = await steppedShard({}, { dataFolder });
  await settle(after);
  assert.equal(dump(after).match(/.{0,60}(zelda|yvonne|xanthe|203\.0\.113|"hash).{0,60}/gi), null);
  assert.equal([checkStore(after.store).problems, after.store.social.rankOf(b)], [[], 'master']);
  await after.stop();
});

test.run();

// What a restore does not take back in time.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { ObjectKind } from '../../src/protocols/aupacket/codec/layouts/skill.ts';
import { changeAccount, createAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { banAddress, findBan, findMute, lift, listAddressBans, sanctionAccount } from '../../src/roles/realm/bans.ts';
import { SEQUENCES, Store } from '../../src/roles/realm/store/store.ts';
import { aushard, json } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { Tid } from '../support/reconnecting.ts';
import { afflict } from '../support/statuses.ts';
import { withShard } from '../support/stepped-shard.ts';

const test = suite('restore');

async function inStore(data: string, work) {
  const store = await Store.open(data);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

const backUp = async (data: string) => (await json('backup', join(tempFolder(), 'backup'), '--data', data)).file;
const sequencesOf = (store) => SEQUENCES.map((sequence) => store.last(sequence));
const session = { account: 'ann', until: '2999-01-01T00:00:00.000Z', passwordMark: '' };

/** A store in which much has been taken away since its backup. */
async function changedSinceBackup() {
  const data = tempFolder();
  await inStore(data, async (store) => {
    for (const name of ['ann', 'bea', 'cal', 'dan']) await createAccount(store, name, 'old', { gmLevel: 2 });
    await sanctionAccount(store, 'bans', 'ann', { minutes: 5 });
    await sanctionAccount(store, 'bans', 'dan', {});
    for (const hash of ['goes on', 'ended']) await store.sessions.put(hash, session);
  });
  const file = await backUp(data);
  const sequences = await inStore(data, async (store) => {
    await createAccount(store, 'eve', 'old');
    for (const name of ['ann', 'eve']) await sanctionAccount(store, 'bans', name, { reason: 'theft' });
    await sanctionAccount(store, 'mutes', 'bea', { minutes: 60 });
    await banAddress(store, '192.0.2.0/24', {});
    await lift(store, 'bans', 'dan');
    await changeAccount(store, 'bea', { passwordHash: 'new', gmLevel: 3 });
    await changeAccount(store, 'cal', { gmLevel: 0 });
    await store.sessions.remove('ended');
    await store.transaction(() => SEQUENCES.map((sequence) => store.next(sequence, 50)));
    return sequencesOf(store);
  });
  return { data, file, sequences };
}

test('access that was taken away since the backup stays away, ids do not repeat, and it says so', async () => {
  const { data, file, sequences } = await changedSinceBackup();
  assert.equal((await aushard(['restore', file, '--data', data])).stdout.split('\n').slice(1, 7), [
    'kept the bans made since the backup: ann, eve',
    'kept the mutes made since the backup: bea',
    'kept the address bans made since the backup: 192.0.2.0/24',
    'kept the changes of password made since the backup: bea',
    'kept the demotions made since the backup: cal',
    "ended 1 of the backup's sessions",
  ]);
  await inStore(data, (store) => {
    assert.equal(findBan(store, 'ann'), { account: 'ann', reason: 'theft' });
    assert.ok(findBan(store, 'dan') && findBan(store, 'eve') && findMute(store, 'bea') && listAddressBans(store)[0]);
    const [bea, cal] = ['bea', 'cal'].map((name) => findAccount(store, name));
    assert.equal([bea.passwordHash, bea.gmLevel, cal.gmLevel], ['new', 2, 0]);
    assert.equal([[...store.sessions.getKeys()], sequencesOf(store)], [['goes on'], sequences]);
  });
});

test('from a damaged store it keeps what can be read, and names what cannot', async () => {
  const { data, file } = await changedSinceBackup();
  const dataFile = join(data, 'store', 'data.mdb');
  const bytes = readFileSync(dataFile);
  for (let at = bytes.indexOf('cal{'); at >= 0; at = bytes.indexOf('cal{', at + 1)) bytes[at - 5] ^= 0x10;
  writeFileSync(dataFile, bytes);
  const { kept } = await json('restore', file, '--data', data);
  assert.equal([kept.bans, kept.unread], [['ann', 'eve'], ['accounts']]);
});

test('with no store to replace it ends all sessions, skips ids, and says what to repeat', async () => {
  const [{ file, sequences }, data] = [await changedSinceBackup(), tempFolder()];
  assert.match((await aushard(['restore', file, '--data', data])).stdout, /ended 2 of.*\n.*repeat any bans/);
  await inStore(data, (store) =>
    assert.ok(store.last('epoch') > sequences[0] && store.last('character') > sequences[1]),
  );
});

test('a later backup over an older store, as on a standby, brings its own passwords', async () => {
  const [{ data, file }, standby] = [await changedSinceBackup(), tempFolder()];
  await json('restore', file, '--data', standby);
  await inStore(data, (store) => store.putMeta('clock', { runningMs: 60_000 }));
  assert.equal((await json('restore', await backUp(data), '--data', standby)).kept.passwords, []);
  await inStore(standby, (store) => assert.is(findAccount(store, 'bea').passwordHash, 'new'));
});

test('skills, shortcuts, cooldowns and statuses go through a backup and a restore', async () => {
  const [data, elsewhere] = [tempFolder(), tempFolder()];
  const play = async (shard) => {
    const ann = await shard.joinAsGm('Ann');
    await ann.type(`/learn ${Tid.battleTempo}`);
    ann.skills.setShortcut(1, { kind: ObjectKind.skill, id: ann.model.skills.find(Tid.battleTempo).skillId });
    ann.skills.cast(Tid.battleTempo);
    afflict(shard.world, ann.model.cid, Tid.nettleArrow);
    await shard.step();
  };
  await withShard(play, {}, { dataFolder: data })();
  assert.equal((await json('restore', await backUp(data), '--data', elsewhere)).problems, []);
  const stateIn = (folder) => inStore(folder, (store) => JSON.parse(store.states.get(1)));
  const state = await stateIn(elsewhere);
  assert.equal(state, await stateIn(data));
  assert.ok(state.skills && state.shortcuts && state.cooldowns && state.statuses);
});

test.run();

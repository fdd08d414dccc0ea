// Brings back one character: from a backup (R-GM-20), or as it was when it was deleted (R-GM-21).
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isCharacterName } from '../../../contracts/characters.ts';
import { CloseReason } from '../../../contracts/farewells.ts';
import { type CharacterRecord, referenceTo, type StoredCharacter } from '../../../contracts/ledger.ts';
import { findAccount } from '../accounts.ts';
import { backupFolderOf } from '../backups/files.ts';
import { type BackedUpCharacter, readCharacter } from '../backups/read-character.ts';
import { entriesAbout, findCharacters } from '../ledger/characters.ts';
import { EMPTY_INVENTORY } from '../ledger/entries.ts';
import { readOnwards } from '../ledger/history.ts';
import { Rollback } from '../ledger/rollback.ts';
import { findProfileByName, freeSlotOf, insertCharacter, loadState } from '../roster.ts';
import { namesOf } from '../store/ledger.ts';
import { type Call, checkRank, type Handlers, refuse } from './call.ts';
import { commit, describePlan, type Plan, planOf } from './edits.ts';

const MAX_LISTED = 20;

export const RESTORE_HANDLERS: Pick<Handlers, 'backups' | 'restore_char' | 'undelete'> = {
  async backups(call) {
    const files = [];
    for (const folder of foldersOf(call).filter((one) => existsSync(one)))
      for (const name of await readdir(folder))
        if (name.endsWith('.backup')) files.push({ name, at: (await stat(join(folder, name))).mtimeMs });
    const latest = files.sort((a, b) => b.at - a.at).slice(0, MAX_LISTED);
    return latest.length > 0
      ? latest.map(({ name }) => name)
      : refuse('There is no backup in backup.folder or the data folder.');
  },

  async restore_char(call, { name, backup, confirm }) {
    const { presence, store } = call;
    const [record = refuse(`There is no character named ${name}.`), ...namesakes] = findCharacters(store, name);
    const others = namesakes.map(({ id }) => ` ${referenceTo(id)} had that name too.`).join('');
    const found =
      (await readCharacter(backupFileOf(call, backup), record.id, call.dataFolder)) ??
      refuse(`${record.name} is not in that backup.${others}`);
    checkRank(call, found.profile);
    return call.mutex.take(found.profile.account, async () => {
      if (findAccount(store, found.profile.account)?.createdAt !== found.accountCreatedAt)
        refuse(`Character #${record.id} in that backup belongs to an account that this shard does not have.`);
      // Before the player is disconnected, in case it is refused.
      let plan = await planRestore(call, found);
      const playerSession = presence.playerSessionOf(record.id);
      if (playerSession && confirm) {
        await presence.evict(playerSession, CloseReason.restored);
        plan = await planRestore(call, found);
      }
      const [{ profile, state }] = plan.characters;
      if (!store.profiles.doesExist(record.id))
        return bringBack(call, { profile: { ...profile, name: record.name }, state }, confirm, plan.notes);
      if (confirm) await commit(call, plan);
      const warning = playerSession && !confirm ? [`${record.name} is online, and would be disconnected.`] : [];
      return describePlan({ ...plan, notes: [...plan.notes, ...warning] }, confirm);
    });
  },

  undelete(call, { name, newName, confirm }) {
    const record =
      findCharacters(call.store, name).find(({ deletedAt }) => deletedAt) ??
      refuse(`The ledger has no deleted character named ${name}.`);
    const { account } = deletedCopyOf(call, record).profile;
    checkRank(call, { account, name: record.name });
    return call.mutex.take(account, () => {
      const { profile, state } = deletedCopyOf(call, record);
      const notes = [`${record.name}: level ${state.level}, in the account ${account}, with no guild or contacts`];
      if (newName !== undefined && (!isCharacterName(newName) || call.reservedNames.forbids(newName, account)))
        refuse(`${newName} is not a name that this account may use.`);
      return bringBack(call, { profile: { ...profile, name: newName ?? profile.name }, state }, confirm, notes);
    });
  },
};

/** A GM need not have access to the host, so only these two folders are read. */
function foldersOf({ dataFolder, settings }: Call): string[] {
  return [...new Set([backupFolderOf(dataFolder, settings), resolve(dataFolder)])];
}

function backupFileOf(call: Call, name: string): string {
  const folders = foldersOf(call);
  const file = folders
    .map((folder) => resolve(folder, name))
    .find((path) => folders.includes(dirname(path)) && existsSync(path));
  return file ?? refuse(`There is no ${name} in backup.folder or the data folder. /backups lists the latest.`);
}

function deletedCopyOf({ store }: Call, { id, name }: CharacterRecord): StoredCharacter {
  for (const { characterId, deleted } of entriesAbout(store, namesOf(id)))
    if (deleted && characterId === id) return deleted;
  return refuse(`No copy of ${name} was kept when it was deleted. Use /restore_char.`);
}

async function planRestore(call: Call, { lastKey, profile: old, state: backup }: BackedUpCharacter): Promise<Plan> {
  const { rules, store } = call;
  const rollback = new Rollback(backup);
  await readOnwards(
    store,
    () => [old.id],
    lastKey,
    (entry) => entry.characterId === old.id && rollback.note(entry),
  );
  const profile = store.profiles.get(old.id);
  const now = profile && loadState(store, old.id);
  if (!rollback.leadsTo(now ?? EMPTY_INVENTORY))
    refuse(
      `The ledger does not have all that ${(profile ?? old).name} did since that backup, so items could be duplicated. Use a later one.`,
    );

  const { state, notes } = rollback.apply(now ?? EMPTY_INVENTORY, rules, call.newItemId);
  const redone = (['questsDone', 'titles'] as const).map(
    (field) => Object.entries(now?.[field] ?? {}).filter(([tid, at]) => backup[field]?.[tid] !== at).length,
  );
  notes.push(
    `${(profile ?? old).name}: level ${now ? `${now.level} to ` : ''}${state.level}. Its place, skills, quests, titles and scripts' data are the backup's too.`,
  );
  if (redone[0] + redone[1] > 0)
    notes.push(`It can earn again what it has finished since: quests ${redone[0]}, titles ${redone[1]}.`);
  if (rollback.rewarders.size > 0)
    notes.push(
      `Rewards could be earned twice, if the first were passed on, from: ${[...rollback.rewarders].join(', ')}.`,
    );
  return { ...planOf(call, { profile: profile ?? old, state }, { cause: 'restored', other: call.account }), notes };
}

/** Call it under the account's lock. */
async function bringBack(
  call: Call,
  { profile, state }: StoredCharacter,
  isConfirmed: boolean | undefined,
  notes: readonly string[],
): Promise<string[]> {
  const { rules, store } = call;
  const { account, id, name, slot: _, ...looks } = profile;
  const why = { cause: 'restored', other: call.account } as const;
  const plan = { ...planOf(call, { profile, state }, why), notes };
  const insert = (): void => {
    if (store.profiles.doesExist(id)) refuse(`${name} is back already.`);
    if (!findAccount(store, account)) refuse(`The account ${account} has been deleted.`);
    if (findProfileByName(store, name))
      refuse(`The name ${name} is taken. Give /undelete another, or rename its holder.`);
    if (freeSlotOf(store, account) === undefined) refuse(`The account ${account} has no free slot.`);
    if (isConfirmed) insertCharacter(store, { account, name, looks, state, formerId: id }, why, rules);
  };
  await store.transaction(insert);
  return describePlan(plan, isConfirmed);
}

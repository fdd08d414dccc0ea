// The commands that also work on a character that is offline.
import { type CharacterProfile, isCharacterName } from '../../../contracts/characters.ts';
import type { ItemStack } from '../../../tables/content.ts';
import { entriesBetween } from '../ledger/entries.ts';
import { loadState, renameCharacter, serialiseState } from '../roster.ts';
import { type Call, orderFor, refuse, refuseUnlessDone } from './call.ts';

/** Runs `work` under the account's lock, so that the character cannot be admitted or deleted meanwhile. */
function withAccountLock(
  call: Call,
  { account, id, name }: CharacterProfile,
  work: (stored: CharacterProfile) => Promise<void>,
): Promise<void> {
  return call.mutex.take(account, () => work(call.store.profiles.get(id) ?? refuse(`${name} has been deleted.`)));
}

/** R-GM-11 */
export async function rename(call: Call, target: CharacterProfile, newName: string): Promise<string> {
  if (!isCharacterName(newName)) refuse('A name is 2 to 24 letters, digits or underscores.');
  if (call.reservedNames.forbids(newName, target.account)) refuse(`The name ${newName} is reserved for staff.`);
  await withAccountLock(call, target, async (stored) => {
    if (!(await renameCharacter(call.store, stored, newName))) refuse(`The name ${newName} is taken.`);
    if (!call.presence.isLive(stored.id)) call.socialService.noteRenamed(stored.id, stored.name);
  });
  return `${target.name} is ${newName} from its next login.`;
}

/** R-GM-12 */
export async function giveItem(call: Call, target: CharacterProfile, gift: ItemStack): Promise<string> {
  const { newItemId, presence, rules, store } = call;
  const giveLive = (): Promise<void> => orderFor(call, target, { kind: 'give', gift, by: call.account });
  const giveStored = async (): Promise<void> => {
    const before = loadState(store, target.id);
    const state = rules.give(before, gift, newItemId);
    if (typeof state === 'string') return refuseUnlessDone(state, target);
    const entries = entriesBetween(target, [before, state], { cause: 'gm', other: call.account }, rules);
    await store.putStates([[target.id, serialiseState(store, state)]], entries);
  };
  const give = (): Promise<void> => (presence.isLive(target.id) ? giveLive() : giveStored());
  // Skip the lock for an online character, so that gifts stay in order with other commands.
  await (presence.isLive(target.id) ? giveLive() : withAccountLock(call, target, give));
  return `Gave ${target.name} ${gift.count} of item ${gift.tid}.`;
}

// The commands that also work on a character that is offline.
import { plainText } from '../../../base/text.ts';
import { type CharacterProfile, type CharacterState, isCharacterName } from '../../../contracts/characters.ts';
import { templateId } from '../../../contracts/gm-parameters.ts';
import type { PlayerOrder } from '../../../contracts/orders.ts';
import { GOLD_TID, type ItemStack } from '../../../tables/content.ts';
import { isItemId } from '../ledger/history.ts';
import { loadState, renameCharacter } from '../roster.ts';
import { anyCharacter, type Call, type Handlers, orderFor, refuse, refuseUnlessDone, selfOf } from './call.ts';
import { commit, describePlan, editCharacters, type Plan, planOf, without } from './edits.ts';

export const RECORD_HANDLERS: Pick<Handlers, 'bag' | 'take' | 'level' | 'money'> = {
  bag(call, { name }) {
    const target = anyCharacter(call, name);
    const { exp, gold, items, level, scripts = {} } = loadState(call.store, target.id);
    const where = call.presence.isLive(target.id) ? 'online' : 'offline';
    return [
      `${target.name} (#${target.id}, ${where}) is level ${level}, with ${exp} experience and ${gold} gold.`,
      ...items.map(
        ({ count, id, tid, worn }) =>
          `${count} ${call.rules.nameOfItem(tid)} (${id}), TID ${tid}${worn ? ', worn' : ''}`,
      ),
      ...Object.entries(scripts).map(([component, json]) => plainText(`Script data ${component}: ${json}`)),
    ];
  },

  take(call, { name, what, count, confirm }) {
    const target = anyCharacter(call, name);
    const wanted = isItemId(what) ? what : what === 'gold' ? GOLD_TID : templateId.read(what);
    if (wanted === undefined) refuse(`${what} is not a TID, an item's id such as 2-17, or the word gold.`);
    return editCharacters(call, [target], confirm, () =>
      planChange(call, target, (state) => take(target, state, wanted, count)),
    );
  },

  level(call, { level, name, confirm }) {
    const target = name === undefined ? selfOf(call) : anyCharacter(call, name);
    return orderOrEdit(call, target, { kind: 'setLevel', level }, `is level ${level}`, confirm, () => ({
      ...planChange(call, target, (state) => call.rules.setLevel(target, state, level)),
      notes: [`${target.name}: level ${loadState(call.store, target.id).level} to ${level}, with no experience`],
    }));
  },

  money(call, { gold, name, confirm }) {
    const target = name === undefined ? selfOf(call) : anyCharacter(call, name);
    return orderOrEdit(call, target, { kind: 'setGold', gold, by: call.account }, `has ${gold} gold`, confirm, () =>
      planChange(call, target, (state) => ({ ...state, gold })),
    );
  },
};

function planChange(call: Call, target: CharacterProfile, change: (state: CharacterState) => CharacterState): Plan {
  const state = change(loadState(call.store, target.id));
  return planOf(call, { profile: target, state }, { cause: 'gm', other: call.account });
}

/** `wanted` is a stack's id or a TID. With no `count`, all of it is taken. What is worn goes last. */
function take(
  { name }: CharacterProfile,
  state: CharacterState,
  wanted: string | number,
  count?: number,
): CharacterState {
  const stacks = state.items.filter(({ id, tid }) => id === wanted || tid === wanted);
  const held = wanted === GOLD_TID ? state.gold : stacks.reduce((sum, stack) => sum + stack.count, 0);
  let owed = count ?? held;
  if (held === 0 || owed > held) refuse(`${name} has ${held === 0 ? 'none' : `only ${held}`} of that.`);
  if (wanted === GOLD_TID) return { ...state, gold: held - owed };
  let { items } = state;
  for (const stack of stacks.sort((a, b) => Number(a.worn) - Number(b.worn))) {
    const taken = Math.min(owed, stack.count);
    items = without(items, stack.id, taken);
    owed -= taken;
  }
  return { ...state, items };
}

/** An online player gets the order at once. For an offline character, the plan is shown or, if confirmed, stored. */
async function orderOrEdit(
  call: Call,
  target: CharacterProfile,
  order: PlayerOrder,
  result: string,
  isConfirmed: boolean | undefined,
  plan: () => Plan,
): Promise<string[]> {
  if (call.presence.isLive(target.id)) return orderFor(call, target, order).then(() => [`${target.name} ${result}.`]);
  return withAccountLock(call, target, async () => {
    if (call.presence.isLive(target.id)) refuseUnlessDone('absent', target);
    const planned = plan();
    if (isConfirmed) await commit(call, planned);
    return describePlan(planned, isConfirmed);
  });
}

/** Runs `work` under the account's lock, so that the character cannot be admitted or deleted meanwhile. */
function withAccountLock<Result>(
  call: Call,
  { account, id, name }: CharacterProfile,
  work: (stored: CharacterProfile) => Promise<Result>,
): Promise<Result> {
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
    const state = rules.give(loadState(store, target.id), gift, newItemId);
    if (typeof state === 'string') return refuseUnlessDone(state, target);
    await commit(
      call,
      planChange(call, target, () => state),
    );
  };
  const give = (): Promise<void> => (presence.isLive(target.id) ? giveLive() : giveStored());
  // Skip the lock for an online character, so that gifts stay in order with other commands.
  await (presence.isLive(target.id) ? giveLive() : withAccountLock(call, target, give));
  return `Gave ${target.name} ${gift.count} of item ${gift.tid}.`;
}

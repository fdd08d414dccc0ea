// R-GM-19
import { type CharacterProfile, type CharacterState, GOLD_CAP } from '../../../contracts/characters.ts';
import { MAX_GM_LEVEL } from '../../../contracts/gm-commands.ts';
import { isTradeId, type LedgerEntry } from '../../../contracts/ledger.ts';
import { describeCause } from '../../../contracts/ledger-text.ts';
import { GOLD_TID, type ItemStack } from '../../../tables/content.ts';
import { traceItems } from '../ledger/trace.ts';
import { NO_NAME } from '../personal-data/erase.ts';
import { loadState } from '../roster.ts';
import { type Call, checkRank, type Handlers, refuse } from './call.ts';
import { editCharacters, type Plan, planOf, without } from './edits.ts';

/** A trade may span two pages, and so may its undoing. */
const MAX_PAGES = 4;

interface Trade {
  readonly id: string;
  /** Its first page in the ledger. */
  readonly key: number;
  readonly entries: readonly LedgerEntry[];
}

/** What one trader gives back. */
interface Side {
  /** Without what it gives back. */
  readonly state: CharacterState;
  readonly gold: number;
  readonly stacks: readonly (ItemStack & { readonly id: string })[];
  readonly notes: readonly string[];
}

export const undoTrade: Handlers['undo_trade'] = (call, { trade: id, confirm }) => {
  const [{ character, characterId, other, otherId = 0 }] = findTrade(call, id).entries;
  const traders = [traderOf(call, characterId, character), traderOf(call, otherId, other)];
  // Read again under the locks, as another GM may be undoing it.
  return editCharacters(call, traders, confirm, () => planUndo(call, findTrade(call, id), traders));
};

const sumOf = (entries: readonly LedgerEntry[]): number => entries.reduce((sum, { change }) => sum + change, 0);

function findTrade({ store: { ledger } }: Call, id: string): Trade {
  if (!isTradeId(id)) refuse(`${id} is not a trade's id. Take one like T2-17 from a character's history.`);
  const keys = ledger.keysAbout(id, MAX_PAGES).reverse();
  const entries = keys.flatMap((key) => ledger.read(key)).filter(({ trade }) => trade === id);
  const undone = entries.find(({ cause }) => cause === 'undone');
  if (undone) refuse(`Trade ${id} was undone at ${undone.at}.`);
  if (entries.length === 0) refuse(`The ledger has no trade ${id}.`);
  if (sumOf(entries) !== 0) refuse(`The ledger has only a part of trade ${id}.`);
  return { id, key: keys[0], entries };
}

function traderOf(call: Call, id: number, name: string | undefined): CharacterProfile {
  if (name === NO_NAME) refuse("One trader's account has been deleted, so this trade cannot be undone.");
  const profile = call.store.profiles.get(id) ?? refuse(`${name} has been deleted. Use /undelete #${id} first.`);
  checkRank(call, profile);
  if (profile.account === call.account && call.gmLevel < MAX_GM_LEVEL) refuse('You cannot undo a trade of your own.');
  return profile;
}

async function planUndo(call: Call, trade: Trade, traders: readonly CharacterProfile[]): Promise<Plan> {
  const sides = await Promise.all(traders.map((trader) => sideOf(call, trade, trader)));
  const notes = sides.flatMap((side) => side.notes);
  if (sides.every(({ gold, stacks }) => gold + stacks.length === 0))
    refuse([`Nothing of trade ${trade.id} is left to move back.`, ...notes].join(' '));
  const plans = traders.map((trader, index) => {
    const [partner, { gold, stacks }] = [traders[1 - index], sides[1 - index]];
    let state = { ...sides[index].state, gold: sides[index].state.gold + gold };
    if (state.gold > GOLD_CAP) refuse(`${trader.name} cannot hold that much more gold.`);
    for (const stack of stacks)
      state = call.rules.addStack(state, stack) ?? refuse(`${trader.name} has no room for all of it.`);
    return planOf(
      call,
      { profile: trader, state },
      { cause: 'undone', other: partner.name, otherId: partner.id, trade: trade.id },
    );
  });
  // Losses first, so that a stack's last entry is its new holder's.
  const entries = plans.flatMap((plan) => plan.entries).sort((a, b) => Math.sign(a.change) - Math.sign(b.change));
  return { characters: plans.flatMap((plan) => plan.characters), entries, notes };
}

async function sideOf(call: Call, trade: Trade, { id, name }: CharacterProfile): Promise<Side> {
  const own = trade.entries.filter(({ characterId }) => characterId === id);
  const gains = own.filter(({ change, item }) => change > 0 && item !== undefined);
  const byTid = [...new Set(gains.map(({ tid }) => tid))].map((tid) => gains.filter((gain) => gain.tid === tid));
  const traces = [];
  for (const received of byTid) traces.push(await traceItems(call.store, trade.key, received));

  const state = loadState(call.store, id);
  const owed = Math.max(0, sumOf(own.filter(({ tid }) => tid === GOLD_TID)));
  const gold = Math.min(owed, state.gold);
  const notes = gold < owed ? [`${name} no longer has ${owed - gold} of the ${owed} gold.`] : [];
  const stacks = [];
  let { items } = state;
  for (const [index, { held, lost }] of traces.entries()) {
    const [{ name: itemName, tid }] = byTid[index];
    let missing = sumOf(byTid[index]);
    for (const stack of state.items) {
      const count = Math.min(missing, stack.count, held.get(stack.id) ?? 0);
      if (count === 0) continue;
      stacks.push({ id: count === stack.count ? stack.id : call.newItemId(), tid, count });
      items = without(items, stack.id, count);
      missing -= count;
    }
    const causes = [...lost.values()].flatMap(({ count, entry }) =>
      count > 0 ? `${describeCause(entry)}${entry.trade ? ` (${entry.trade})` : ''}` : [],
    );
    if (missing > 0)
      notes.push(
        `${name} no longer has ${missing} ${itemName}: ${[...new Set(causes)].join(', ') || 'the ledger does not say why'}.`,
      );
  }
  return { state: { ...state, gold: state.gold - gold, items }, gold, stacks, notes };
}

// Resynchronises a client that has missed packets: removes what it knows, then resends its own state.

import { type KnownEntities, KnownKey } from '../../../../contracts/handoff.ts';
import { levelsLearned, sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { CharacterOp, character, MoveFlag } from '../../codec/layouts/character.ts';
import { ItemOp, item } from '../../codec/layouts/item.ts';
import { QuestOp } from '../../codec/layouts/quest.ts';
import { skill } from '../../codec/layouts/skill.ts';
import { actionStatusOf, standingAt } from '../sheets.ts';
import { factorsOf, specialStatusOf } from './factors.ts';
import { placedItemFields } from './items.ts';
import type { Outbox } from './outbox.ts';
import { sendPartyEnd } from './parties.ts';
import { sendJournal } from './quests.ts';
import { sendEffectRemoval, sendEffects, sendShortcuts, skillList } from './skills.ts';
import { sendTradeStep } from './trades.ts';

export function sendRemovals(out: Outbox, world: World, player: number, known: KnownEntities): void {
  const cid = world.components.Identity.id[player];
  for (const [key, ownerCid] of known) {
    if (key < KnownKey.effects) sendEffectRemoval(out, cid, KnownKey.effects - key);
    else if (key < 0) out.packet(item, { op: ItemOp.remove, iid: -key, ownerCid });
  }
  // No packet is known to remove a skill, so they are listed again only if the client has missed a change.
  if (known.has(KnownKey.self) && known.get(KnownKey.skills) !== levelsLearned(world, player))
    for (const fields of skillList(out, world, player)) out.packet(skill, fields);
  if (known.has(KnownKey.trade)) sendTradeStep(out, cid, { kind: 'traded', step: 'cancelled', otherId: 0, gold: 0 });
  const partyId = known.get(KnownKey.party);
  if (partyId !== undefined) sendPartyEnd(out, cid, partyId);
  for (const key of known.keys()) if (key > 0 && key < KnownKey.map) out.removal(key);
}

export function sendOwnState(out: Outbox, world: World, player: number): void {
  const sheet = sheetOf(world, player);
  const { id: cid, gold, hp, position } = sheet;
  for (const held of world.components.Inventory.items[player])
    out.packet(item, placedItemFields(ItemOp.add, held, cid));
  out.move(cid, position, position, MoveFlag.snap);
  out.packet(character, {
    op: CharacterOp.update,
    cid,
    move: standingAt(position, MoveFlag.snap),
    factors: factorsOf(world, player, true),
    specialStatus: specialStatusOf(world, player),
    money: BigInt(gold),
    actionStatus: actionStatusOf(hp, world.components.Trader.traders.has(player)),
  });
  // Not as new entries, which a client that has kept its journal might list twice.
  sendJournal(out, world, player, QuestOp.progress);
  sendEffects(out, world, player);
  sendShortcuts(out, world, player);
}

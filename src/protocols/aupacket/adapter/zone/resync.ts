// Resynchronises a client that has missed packets: removes what it knows, then resends its own state.

import { type KnownEntities, KnownKey } from '../../../../contracts/handoff.ts';
import { sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { CharacterOp, character, MoveFlag } from '../../codec/layouts/character.ts';
import { ItemOp, item } from '../../codec/layouts/item.ts';
import { actionStatusOf, playerFactors, standingAt } from '../sheets.ts';
import { placedItemFields } from './items.ts';
import type { Outbox } from './outbox.ts';
import { sendPartyEnd } from './parties.ts';
import { sendTradeStep } from './trades.ts';

export function sendRemovals(out: Outbox, cid: number, known: KnownEntities): void {
  for (const [key, ownerCid] of known) if (key < 0) out.packet(item, { op: ItemOp.remove, iid: -key, ownerCid });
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
    factors: playerFactors(sheet, world.settings),
    money: BigInt(gold),
    actionStatus: actionStatusOf(hp, world.components.Trader.traders.has(player)),
  });
}

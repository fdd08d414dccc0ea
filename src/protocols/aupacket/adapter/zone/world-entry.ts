// The packets of world entry, in the order that the client needs.
import { CLOCK_SPEED, shownTimeMs } from '../../../../engine/clock.ts';
import { positionOf } from '../../../../engine/entities.ts';
import { sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { CharacterOp, character, LoginStatus, MoveFlag } from '../../codec/layouts/character.ts';
import { ItemOp } from '../../codec/layouts/item.ts';
import { admin, charManager, config, ManagerOp, timer } from '../../codec/layouts/session.ts';
import { ViewOp, view } from '../../codec/layouts/view.ts';
import { playerFactors, standingAt, wholeCharacter } from '../sheets.ts';
import { placedItemFields } from './items.ts';
import type { Outbox } from './outbox.ts';

export function sendMapToLoad(out: Outbox, world: World, player: number): void {
  const cid = world.components.Identity.id[player];
  out.packet(config, { dropItemOnDeath: 0, expLossOnDeath: 0, testServer: 0 });
  out.packet(character, { op: CharacterOp.bankSize, cid, bankSize: 0 });
  out.packet(charManager, { op: ManagerOp.loadMap, cid, position: positionOf(world, player) });
  out.packet(timer, { speed: CLOCK_SPEED, gameTimeMs: BigInt(shownTimeMs(world)) });
}

export function sendOwnCharacter(out: Outbox, world: World, player: number): void {
  const { Inventory, Player } = world.components;
  const sheet = sheetOf(world, player);
  const { id: cid, name, position } = sheet;
  out.packet(character, wholeCharacter(sheet, world.settings));

  const { gmLevel, profile } = Player.admission[player];
  if (gmLevel > 0)
    out.packet(admin, { op: 0, cid, gm: { op: 1, cid, name, level: gmLevel, account: profile.account } });

  const items = Inventory.items[player].map((item) => placedItemFields(ItemOp.add, item, cid));
  out.packet(view, { op: ViewOp.inventory, items: items.length > 0 ? items : undefined });
  // The servers that the client is known to work with also send this empty packet.
  out.packet(view, { op: ViewOp.inventory });
  out.move(cid, position, position, MoveFlag.snap);
}

export function sendEntryComplete(out: Outbox, world: World, player: number): void {
  const sheet = sheetOf(world, player);
  const update = { op: CharacterOp.update, cid: sheet.id, loginStatus: LoginStatus.inWorld };
  out.packet(character, { ...update, move: standingAt(sheet.position, 0) });
  out.packet(character, { ...update, factors: playerFactors(sheet, world.settings) });
}

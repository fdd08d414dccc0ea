// The packets of world entry, in the order that the client needs.

import { CLOCK_SPEED, shownTimeMs } from '../../../../engine/clock.ts';
import { positionOf } from '../../../../engine/entities.ts';
import { sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { CharacterOp, character, LoginStatus, MoveFlag } from '../../codec/layouts/character.ts';
import { ItemOp } from '../../codec/layouts/item.ts';
import { IN_A_SAFE_REGION, pvp } from '../../codec/layouts/pvp.ts';
import { QuestOp } from '../../codec/layouts/quest.ts';
import { admin, charManager, config, ManagerOp, ReconnectOp, reconnect, timer } from '../../codec/layouts/session.ts';
import { ViewOp, view } from '../../codec/layouts/view.ts';
import { standingAt, wholeCharacter } from '../sheets.ts';
import { factorsOf, specialStatusOf } from './factors.ts';
import { placedItemFields } from './items.ts';
import type { Outbox } from './outbox.ts';
import { sendJournal } from './quests.ts';
import { sendEffects, sendShortcuts, skillList } from './skills.ts';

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
  const live = { factors: factorsOf(world, player), specialStatus: specialStatusOf(world, player) };
  out.packet(character, { ...wholeCharacter(sheet, world.settings), ...live });

  const { gmLevel, profile } = Player.admission[player];
  if (gmLevel > 0)
    out.packet(admin, { op: 0, cid, gm: { op: 1, cid, name, level: gmLevel, account: profile.account } });

  sendJournal(out, world, player, QuestOp.running);
  const items = Inventory.items[player].map((item) => placedItemFields(ItemOp.add, item, cid));
  out.packet(view, {
    op: ViewOp.inventory,
    items: items.length > 0 ? items : undefined,
    skills: skillList(out, world, player),
  });
  // The servers that the client is known to work with also send this empty packet.
  out.packet(view, { op: ViewOp.inventory });
  out.move(cid, position, position, MoveFlag.snap);
}

export function sendInGame(out: Outbox, world: World, player: number): void {
  const cid = world.components.Identity.id[player];
  out.packet(charManager, { op: ManagerOp.inGame, cid });
  sendEffects(out, world, player);
  sendShortcuts(out, world, player);
  out.packet(pvp, { cid, ...IN_A_SAFE_REGION });
}

export function sendReconnectKey(out: Outbox, world: World, player: number, isAccepted: boolean): void {
  const { profile, route } = world.components.Player.admission[player];
  if (route.reconnectKey)
    out.packet(reconnect, {
      op: ReconnectOp.answer,
      cid: profile.id,
      key: route.reconnectKey,
      accepted: Number(isAccepted),
    });
}

export function sendEntryComplete(out: Outbox, world: World, player: number): void {
  const sheet = sheetOf(world, player);
  const update = { op: CharacterOp.update, cid: sheet.id, loginStatus: LoginStatus.inWorld };
  out.packet(character, { ...update, move: standingAt(sheet.position, 0) });
  out.packet(character, { ...update, factors: factorsOf(world, player) });
  sendReconnectKey(out, world, player, false);
}

import { Presence } from '../../components/player.ts';
import type { Request } from '../../src/engine/commands.ts';
import { isAlive } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { requestAddOnMessage } from './add-on.ts';
import { requestAttack } from './attack.ts';
import { requestGoldDrop } from './bag.ts';
import { requestChat, requestWhisperBlock } from './chat.ts';
import { requestForItem } from './item.ts';
import { requestMove } from './move.ts';
import { admitRequest, chargeLedgerEntries } from './pacing.ts';
import { requestPickUp } from './pick-up.ts';
import { enter, requestReturnToLobby } from './presence.ts';
import { requestResurrection } from './resurrect.ts';
import { requestPurchase, requestSale, requestShopList } from './shop.ts';
import { requestGuildDesk, requestOfRealm, requestRefusals } from './social.ts';
import { requestDialog } from './talk.ts';
import { requestTradeStep } from './trade.ts';

export function handleRequest(world: World, player: number, request: Request): void {
  if (request.kind === 'enter') return enter(world, player);
  if (request.kind === 'refuse') return requestRefusals(world, player, request);
  if (world.components.Player.presence[player] !== Presence.inGame || world.views.reloading.has(player)) return;
  if (!admitRequest(world, player, request)) return;
  const entriesBefore = world.dealings.length;
  dispatch(world, player, request);
  if (world.dealings.length > entriesBefore) chargeLedgerEntries(world, entriesBefore);
}

function dispatch(world: World, player: number, request: Exclude<Request, { kind: 'enter' | 'refuse' }>): void {
  switch (request.kind) {
    case 'move':
      return requestMove(world, player, request);
    case 'attack':
      return requestAttack(world, player, request.targetId);
    case 'resurrect':
      return requestResurrection(world, player);
    case 'returnToLobby':
      return requestReturnToLobby(world, player);

    case 'pickUp':
      return requestPickUp(world, player, request.pileId);
    case 'dropGold':
      return requestGoldDrop(world, player, request.count);
    case 'moveItem':
    case 'splitItem':
    case 'equip':
    case 'useItem':
    case 'destroyItem':
    case 'dropItem':
      return requestForItem(world, player, request);

    case 'talk':
      return requestDialog(world, player, request.npcId);
    case 'listShop':
      return requestShopList(world, player, request.npcId);
    case 'buy':
      return requestPurchase(world, player, request);
    case 'sell':
      return requestSale(world, player, request);

    case 'trade':
      return requestTradeStep(world, player, request.request);
    case 'openGuildDesk':
      return requestGuildDesk(world, player, request.npcId);
    case 'party':
    case 'guild':
    case 'contact':
      return requestOfRealm(world, player, request);

    case 'chat':
      return requestChat(world, player, request);
    case 'blockWhispers':
      return requestWhisperBlock(world, player, request.isOn);
    case 'addOn':
      return requestAddOnMessage(world, player, request);
    case 'emote':
      if (isAlive(world, player)) world.events.toAll(player, { kind: 'emoted', emote: request.emote });
  }
}

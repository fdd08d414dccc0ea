import type { Feature } from '../../src/engine/feature.ts';
import { requestGoldDrop } from './bag.ts';
import { requestForItem } from './item-request.ts';
import { saveIfLocked } from './lock.ts';
import { requestDialog } from './npcs.ts';
import { closeShop, requestPurchase, requestSale, requestShopList } from './shop.ts';

/** Bags, equipment, potions, and NPCs with their shops. */
export const itemsFeature = {
  requests: {
    moveItem: requestForItem,
    splitItem: requestForItem,
    equip: requestForItem,
    useItem: requestForItem,
    destroyItem: requestForItem,
    dropItem: requestForItem,
    dropGold: (world, player, { count }) => requestGoldDrop(world, player, count),
    talk: (world, player, { npcId }) => requestDialog(world, player, npcId),
    listShop: (world, player, { npcId }) => requestShopList(world, player, npcId),
    buy: requestPurchase,
    sell: requestSale,
  },
  on: {
    departing: (world, { player }) => closeShop(world, player),
    entered: (world, { player }) => saveIfLocked(world, player),
  },
} satisfies Feature;

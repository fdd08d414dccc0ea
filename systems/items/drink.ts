import type { Item } from '../../components/inventory.ts';
import { isAlive } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { ItemType } from '../../src/tables/content.ts';
import { heal } from '../stats/stats.ts';
import { setCount } from './inventory.ts';

/** R-POTION. A refusal gets no answer. */
export function drink(world: World, player: number, item: Item): void {
  const { Inventory } = world.components;
  const potion = world.content.items.get(item.tid);
  if (item.worn || !potion || !isAlive(world, player)) return;
  const used = { kind: 'used', player, tid: item.tid } as const;
  // A script may give such an item a use.
  if (potion.itemType !== ItemType.usable || (potion.restoresHp <= 0 && potion.restoresMp <= 0))
    return world.bus.emit(used);
  const readyAt = potion.restoresHp > 0 ? Inventory.hpPotionAt : Inventory.mpPotionAt;
  if (world.now < readyAt[player]) return;
  if (!heal(world, player, Math.max(0, potion.restoresHp), Math.max(0, potion.restoresMp))) return;
  readyAt[player] = world.now + potion.cooldownMs;
  setCount(world, player, item, item.count - 1, { cause: 'used' });
  world.events.toSelf(player, { kind: 'itemUsed', tid: item.tid, cooldownMs: potion.cooldownMs });
  world.events.toAll(player, Plain.statsChanged);
  world.bus.emit(used);
}

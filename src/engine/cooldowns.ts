// R-CHAR-9: the waits that a player takes with it when it logs out.
import type { Cooldowns } from '../messages/characters.ts';
import type { World } from './world.ts';

/** By the names under which they are stored. Each holds the game time at which its wait ends. */
export function cooldownColumnsOf({ components }: World): Record<string, Float64Array> {
  const { Allowance, Attack, Chatter, Inventory, Pacing, Social } = components;
  return {
    attack: Attack.readyAt,
    hpPotion: Inventory.hpPotionAt,
    mpPotion: Inventory.mpPotionAt,
    goldDrops: Inventory.dropsFullAt,
    shopLists: Inventory.listsFullAt,
    chat: Chatter.linesFullAt,
    addOns: Chatter.addOnsFullAt,
    social: Social.requestsFullAt,
    displays: Pacing.displaysFullAt,
    ledger: Pacing.ledgerFullAt,
    positionClaims: Allowance.settledAt,
  };
}

/** Undefined if none is running. */
export function cooldownsOf(world: World, player: number): Cooldowns | undefined {
  const columns = cooldownColumnsOf(world);
  let running: Record<string, number> | undefined;
  for (const name in columns) {
    if (columns[name][player] > world.now) (running ??= {})[name] = Math.ceil(columns[name][player] - world.now);
  }
  return running;
}

export function resumeCooldowns(world: World, player: number, cooldowns: Cooldowns): void {
  for (const [name, column] of Object.entries(cooldownColumnsOf(world))) {
    if (name in cooldowns) column[player] = world.now + cooldowns[name];
  }
}

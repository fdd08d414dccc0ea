import type { Component, Creature, Monster, Place, Player, Where } from './entities.ts';
import type { MonsterKey } from './monster.ts';

export interface StrikeOptions {
  /**
   * It cannot miss, though the monster's boosts and the player's defence count. 0 deals 0. Without it, an ordinary
   * hit is rolled.
   */
  readonly damage?: number;
}

export interface TelegraphOptions extends StrikeOptions {
  readonly radius: number;
  readonly windUpMs: number;
  /** Fixed when the warning is given. By default, where the monster stands. */
  readonly at?: Where;
  /** What it says. */
  readonly warning?: string;
}

/**
 * Factors from 0 to 100. One that is left out is 1. A boost that would pass the limits of `defineMonster` on speeds is
 * refused.
 */
export interface Boost {
  readonly speed?: number;
  readonly damage?: number;
  /** At 0 it does not swing. */
  readonly attackSpeed?: number;
  /** At 0 it blocks every hit. */
  readonly damageTaken?: number;
  /** By default, until it evades or dies. */
  readonly forMs?: number;
}

export interface SummonOptions {
  /** They appear up to this far away on each axis. The default is 300. */
  readonly radius?: number;
  /** Those still alive then vanish. */
  readonly forMs?: number;
  /** A spawn name, for behaviours to attach by. */
  readonly spawn?: string;
  /** Components that each starts with. */
  readonly with?: readonly Component[];
  /** Whether killing them pays their experience, gold and loot. The default is false, except in a system's `spawn`. */
  readonly rewards?: boolean;
}

export interface SpawnOptions extends SummonOptions {
  /** The default is 1. */
  readonly count?: number;
}

/**
 * What a script can have done. Actions wait until `run` has returned, and are dropped if it throws.
 * One with a dead handle, a bad number or an unknown option is refused with a warning in the log, and the rest go ahead.
 */
export interface Act {
  /** In a fight, retaliation waits until it has arrived. */
  moveTo(monster: Monster, where: Where, options?: { readonly walk?: boolean }): void;
  /**
   * Follows without striking, `distance` (150) behind, until it is told otherwise. In a fight, retaliation waits
   * `forMs` (5,000).
   */
  chase(monster: Monster, creature: Creature, options?: { readonly distance?: number; readonly forMs?: number }): void;
  /** Runs `distance` (1,500) straight away. In a fight, retaliation waits until it has arrived. */
  flee(monster: Monster, from: Where, options?: { readonly distance?: number }): void;
  /** Ends its move, chase or attack. In a fight, retaliation waits `forMs` (0). */
  stop(monster: Monster, options?: { readonly forMs?: number }): void;
  /** Where it returns to, and what its leash is tied to, until it respawns. */
  setHome(monster: Monster, where: Where): void;

  /** Attacks that player, which starts a fight. Retaliation chooses again after `forMs` (5,000). */
  target(monster: Monster, player: Creature, options?: { readonly forMs?: number }): void;
  /** As if the player had done that much damage, which starts a fight. */
  addThreat(monster: Monster, player: Creature, amount: number): void;
  /** Forgets that player, or everyone. A monster that remembers nobody evades. */
  forget(monster: Monster, player?: Creature): void;

  /** At once, from any distance. */
  strike(monster: Monster, player: Creature, options?: StrikeOptions): void;
  /** Every player within `radius` of `at`, which is the monster by default. A monster that has just died can do it. */
  strikeArea(monster: Monster, options: StrikeOptions & { readonly radius: number; readonly at?: Where }): void;
  /** Speaks a warning, stands still for `windUpMs`, then strikes whoever is still in the area. */
  telegraph(monster: Monster, options: TelegraphOptions): void;
  heal(creature: Creature, hp: number): void;
  /** It replaces this script's last boost of that monster, and multiplies with other scripts'. */
  boost(monster: Monster, boost: Boost): void;

  /** They join its fight, and vanish when it evades or dies. One that has just died can summon, until it respawns. */
  summon(monster: Monster, what: MonsterKey, count?: number, options?: SummonOptions): void;
  /** Places monsters that have one life, and belong to nobody. */
  spawn(what: MonsterKey, where: Place | Creature, options?: SpawnOptions): void;
  /** It vanishes without dying. One from a spawn point comes back after its usual wait. */
  despawn(monster: Monster): void;
  /** Its behaviours run for that long even if nobody watches. */
  keepAwake(monster: Monster, forMs: number): void;

  /** Heard within the view radius. One that has just died can speak. */
  say(monster: Monster, text: string): void;
  /** Heard within three view radii. */
  shout(monster: Monster, text: string): void;
  /** A system message. */
  tell(player: Player, text: string): void;
  announce(text: string): void;
  /** It drops with the rest of the monster's loot, or at once if that has just died. Gold is item 268. */
  addLoot(monster: Monster, itemTid: number, count?: number): void;
}

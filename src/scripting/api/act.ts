import type { PlayerContext } from './context.ts';
import type { Component, Creature, Instance, Monster, Npc, Rows, Where } from './entities.ts';
import type { Goods } from './goods.ts';
import type { DoorKey, InstanceDefinition } from './map.ts';
import type { MonsterKey } from './monster.ts';
import type { QuestKey, TitleKey } from './quest.ts';
import type { Status } from './status.ts';

/** The three kinds of damage add up. With any of them a strike cannot miss. */
export interface Harm {
  /** The source's boosts and the target's defence count. 0 deals 0. */
  readonly damage?: number;
  /** Nothing raises or reduces it. */
  readonly trueDamage?: number;
  /** True damage, in percent of the target's maximum HP. */
  readonly percentDamage?: number;
}

/** Without any damage, an ordinary hit is rolled. */
export interface StrikeOptions extends Harm {
  /** Each one that is struck gets a stack of it. */
  readonly status?: Status;
  /** How far each is thrown from the centre of the area, or from the monster. */
  readonly knockBack?: number;
}

/** Where a cone or a line points. */
interface Aim {
  /** By default, the way that the monster faces. */
  readonly toward?: Where;
  /** Degrees to add: 180 is straight behind. */
  readonly turn?: number;
}

export type Area = {
  /** Its centre, or where a cone or a line begins. By default, where the monster stands. */
  readonly at?: Where;
} & (
  | { readonly shape?: 'circle'; readonly radius: number }
  | { readonly shape: 'ring'; readonly radius: number; readonly innerRadius: number }
  | ({ readonly shape: 'cone'; readonly radius: number; readonly degrees: number } & Aim)
  | ({ readonly shape: 'line'; readonly length: number; readonly width: number } & Aim)
);

/** The area is fixed when the warning is given. */
export type TelegraphOptions = Area &
  StrikeOptions & {
    readonly windUpMs: number;
    /** For `events.landed` and `events.interrupted`. */
    readonly name?: string;
    /** What it says. */
    readonly warning?: string;
    /** It says nothing. The area is still drawn. */
    readonly silent?: boolean;
    /** It deals no damage. `status`, `knockBack` and `events.landed` still apply. */
    readonly harmless?: boolean;
    /** It stays on the ground for that long, and lands again every `everyMs` (1,000). */
    readonly lingerMs?: number;
    readonly everyMs?: number;
    /** A stun, or anything else that stops casts, cancels it during the wind-up. */
    readonly interruptible?: boolean;
    /** With false, the monster goes on moving and fighting during the wind-up. */
    readonly roots?: boolean;
  };

export interface StatusOptions {
  /** Who is credited with its damage. If that one dies or leaves, the damage goes on, but leaves 1 HP. */
  readonly from?: Creature;
  /** In place of its own duration. */
  readonly forMs?: number;
  /** How many stacks to add. The default is 1. */
  readonly stacks?: number;
  /** For a skill's effect. The default is 1. */
  readonly level?: number;
}

/**
 * Factors from 0 to 100. One that is left out is 1. A boost that would pass the limits of `defineMonster` on speeds is
 * refused.
 */
export interface Boost {
  /** It replaces only this script's boost of the same name. */
  readonly name?: string;
  readonly speed?: number;
  readonly damage?: number;
  /** At 0 it does not swing. */
  readonly attackSpeed?: number;
  /** At 0 it blocks every hit. */
  readonly damageTaken?: number;
  /** By default, until it evades or dies. */
  readonly forMs?: number;
}

interface GroupOptions {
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
  /** By default, that of the summoner, or else of their definition. */
  readonly faction?: string;
}

export interface SummonOptions extends GroupOptions {
  /** By default, where the summoner stands. */
  readonly at?: Where;
  /** They stay when it evades. */
  readonly stays?: boolean;
}

export interface SpawnOptions extends GroupOptions {
  /** The default is 1. */
  readonly count?: number;
}

export interface Choice {
  readonly label: string;
  /** Called when the player picks it, which closes the dialog. Check again here whatever may have changed. */
  readonly run?: (context: PlayerContext) => void;
}

export interface DialogOptions {
  /** Up to 12 lines. */
  readonly text: string;
  /** Up to 100. Whatever is false or undefined is left out. */
  readonly choices?: readonly (string | Choice | false | undefined)[];
  /** Who speaks. The player must stay near it. */
  readonly npc?: Npc;
  /** By default, the NPC's name. */
  readonly title?: string;
  /** For `events.chose`. By default, the script's. */
  readonly name?: string;
}

/**
 * What a script can have done. Actions wait until `run` has returned, and are dropped if it throws.
 * One with a dead handle, a bad number or an unknown option is refused with a warning in the log, and the rest go ahead.
 */
export interface Act {
  /** In a fight, retaliation waits until it has arrived. */
  moveTo(monster: Monster, where: Where, options?: { readonly walk?: boolean }): void;
  /** As `moveTo` for each row, to its cells in two columns. It keeps them awake, and passes over a NaN. */
  moveAll(
    rows: Rows<Monster>,
    toX: ArrayLike<number>,
    toZ: ArrayLike<number>,
    options?: { readonly walk?: boolean },
  ): void;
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

  /** Stops it and turns it. It looks that way for `forMs` (0), and after that until it moves or has a target. */
  face(monster: Monster, toward: Where, options?: { readonly forMs?: number }): void;
  /** To the nearest open place. A player's attack ends, and it goes into or out of an instance as the place requires. */
  teleport(creature: Creature, where: Where): void;
  /** Throws it `distance` straight away, or up to a wall. */
  knockBack(creature: Creature, from: Where, distance: number): void;

  /** Attacks that enemy, which starts a fight. Retaliation chooses again after `forMs` (5,000). */
  target(monster: Monster, enemy: Creature, options?: { readonly forMs?: number }): void;
  /** As if the enemy had done that much damage, which starts a fight. */
  addThreat(monster: Monster, enemy: Creature, amount: number): void;
  /** Forgets that enemy, or everyone. A monster that remembers nobody evades. */
  forget(monster: Monster, enemy?: Creature): void;
  /** Until it respawns. Creatures of different factions are enemies, and players are in `'players'`. */
  setFaction(monster: Monster, faction: string): void;

  /** At once, from any distance, unless it cannot see the enemy, or is stunned or otherwise kept from attacking. */
  strike(monster: Monster, enemy: Creature, options?: StrikeOptions): void;
  /** Likewise, every enemy in the area. A monster that has just died can do it. */
  strikeArea(monster: Monster, options: Area & StrikeOptions): void;
  /** Speaks a warning, stands still for `windUpMs`, then strikes the enemies who are still in the area.
   * A monster that has just died can do it, and the area then goes with its corpse. */
  telegraph(monster: Monster, options: TelegraphOptions): void;
  /**
   * Begins a skill of the tables, whatever its cooldown and reach, unless the monster is casting or kept from it. The
   * default target is the one that it is attacking, or itself for a friendly skill.
   */
  cast(monster: Monster, skillTid: number, target?: Creature, options?: { readonly level?: number }): void;
  /** Cancels its cast, and its interruptible wind-ups. */
  interrupt(creature: Creature): void;

  /** Friend or enemy, and untargetable or not. `from` gains the threat and the kill. */
  hurt(creature: Creature, harm: Harm & { readonly from?: Creature }): void;
  /** Whatever its health floor. */
  kill(creature: Creature, options?: { readonly by?: Creature }): void;
  heal(creature: Creature, hp: number): void;
  /** One from `defineStatus`, or the effect of the skill with that TID. */
  addStatus(creature: Creature, status: Status | number, options?: StatusOptions): void;
  removeStatus(creature: Creature, status: Status | number): void;
  /** It replaces this script's last boost of that name, and multiplies with all others. */
  boost(monster: Monster, boost: Boost): void;

  /** They join its fight, and vanish when it evades or dies. One that has just died can summon, until it respawns. */
  summon(monster: Monster, what: MonsterKey, count?: number, options?: SummonOptions): void;
  /** Places monsters that have one life, and belong to nobody. */
  spawn(what: MonsterKey, where: Where, options?: SpawnOptions): void;
  /** It vanishes without dying. One from a spawn point comes back after its usual wait. */
  despawn(monster: Monster): void;
  /** Its behaviours run for that long even if nobody watches. */
  keepAwake(monster: Monster, forMs: number): void;

  /** Heard within the view radius. One that has just died can speak. */
  say(monster: Monster, text: string): void;
  /** Heard within three view radii. */
  shout(monster: Monster, text: string): void;
  /** A system message. To a monster it does nothing. */
  tell(player: Creature, text: string): void;
  announce(text: string): void;
  /** It drops with the rest of the monster's loot, or at once if that has just died. Gold is item 268. */
  addLoot(monster: Monster, itemTid: number, count?: number): void;

  /** In the instance of `beside`, or else in the open world. Whoever stands in a door that closes is moved aside. */
  openDoor(door: DoorKey, beside?: Where): void;
  closeDoor(door: DoorKey, beside?: Where): void;
  /** Into the copy that one of its party is in, or else a new one. At a limit, the player is told to wait. */
  enterInstance(player: Creature, instance: InstanceDefinition | string): void;
  /** To the entrance. */
  leaveInstance(player: Creature): void;
  /** Its players are put at the entrance, and all else in it vanishes. */
  closeInstance(instance: Instance): void;

  /** All or nothing. It returns whether it will be done, and a player with no room is told. No rate scales it. */
  give(player: Creature, goods: Goods): boolean;
  /** Likewise. Items come from the bag, and experience from the present level. */
  take(player: Creature, goods: Goods): boolean;
  /** Both, or neither. */
  exchange(player: Creature, terms: { readonly take: Goods; readonly give: Goods }): boolean;
  /** A window in the browser client, and numbered chat lines in others. It replaces any that is open. */
  dialog(player: Creature, options: DialogOptions): void;
  /** As if the player had accepted it from its giver. One who does not meet its requirements is told. */
  startQuest(player: Creature, quest: QuestKey): void;
  /** Whatever its requirements, goals and price. */
  grantTitle(player: Creature, title: TitleKey): void;
}

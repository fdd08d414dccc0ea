import { defineComponent, denseSet, f32, f64, flag, i16, i32, object, time, timer, u16 } from '../src/ecs/component.ts';
import type { CharacterTemplate, ItemStack, OwnDrop, Point } from '../src/tables/content.ts';
import type { Claim } from './ground-drop.ts';

export interface ThreatEntry {
  /** A handle. */
  readonly attacker: number;
  damage: number;
  lastHitAt: number;
}

/** Creatures of different factions are enemies (R-FACTION-1). */
export const Faction = { players: 'players', monsters: 'monsters' } as const;

/** A row of the tables, or a script's variant of one, which clients draw by the same `tid`. */
export interface MonsterTemplate extends CharacterTemplate {
  /** The name that `defineMonster` gave it. */
  readonly definedAs?: string;
  readonly faction?: string;
  /** Replaces the drops of the table's row. */
  readonly ownDrops?: readonly OwnDrop[];
}

/** Clients cap speed here, so a faster monster would be drawn in the wrong place. */
export const MAX_SPEED = 60_000;
/** One swing in every tick. It limits scripts' monsters, as each swing is a packet to every watcher. */
export const MAX_ATTACK_SPEED = 1_200;

/** What scripts have done to a monster. The engine undoes it, so that no script has to. */
export interface Effects {
  loot: ItemStack[];
  /** The killer and the loot's owner, kept for summons and loot that a script adds after the death. */
  killerId: number;
  claim: Claim;
  /** Handles. */
  summons: number[];
  summoner: number;
  /** As a summon, it stays when its summoner evades. */
  outlastsFight: boolean;
  /** Handles of those who bear a status that ends with this monster's fight. */
  afflicted: number[];
  /** The monster's original home, if a script has moved it. */
  spawnHome: Point | undefined;
  /** When a script last had it strike, or it last landed a skill. */
  struckAt: number;
}

/** The `respawnMs` of a summoned monster, which leaves the world with its corpse. */
export const NEVER = Number.POSITIVE_INFINITY;

/** Any creature but a player or an NPC, ambient ones included. It respawns in place, as the same entity. */
export const Monster = defineComponent({
  template: object<MonsterTemplate>({ hidden: true }),
  spawnName: object<string>({ hidden: true }),
  /** For one of the tables: the key of its spawn point, by which a reload finds that again. */
  pointKey: object<string | undefined>({ hidden: true }),
  /** The monsters of one spawn point form a ring. */
  nextInGroup: i32(),
  homeX: f32(),
  homeY: f32(),
  homeZ: f32(),
  /** Where it looks while it stands with no target, and until `holdsHeadingUntil` in any case. */
  heading: i16(),
  holdsHeadingUntil: time(),
  faction: object<string | undefined>(),
  attackable: flag(),
  respawnMs: f64(),
  /** Whether killing it pays its template's experience, gold and loot. */
  rewards: flag(),
  /** Earliest attacker first; undefined while it remembers nobody. */
  threat: object<ThreatEntry[] | undefined>(),
  /** When the fight began, or when the monster was last able to fight back (R-AI-7). */
  ableAt: time(),
  thinkTimer: timer(),
  corpseTimer: timer(),
  respawnTimer: timer(),

  /** How many behaviours it carries, and how many of those have taken over from retaliation. */
  behaviours: u16(),
  takenOver: u16(),
  /** Those whose behaviours are to run from the next tick. */
  woken: denseSet(),
  /** Until then a script steers it, and retaliation waits. */
  steeredUntil: time(),
  effects: object<Effects | undefined>(),
});

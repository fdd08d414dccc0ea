import type { Creature, Entity, Instance, Monster, Player, Point, Where } from './entities.ts';
import type { DoorKey } from './map.ts';
import type { QuestKey, TitleKey } from './quest.ts';
import type { Status } from './status.ts';

/** Questions about the world. Of an entity that has gone, the answer is nothing, 0, false or infinitely far. */
export interface Look {
  /** The players within `radius` who can be fought: alive, and not invincible. */
  players(around: Where, radius: number): Player[];
  nearestPlayer(around: Where, radius: number): Player | undefined;
  /** The living monsters within `radius`, other than `around` itself. */
  monsters(around: Where, radius: number): Monster[];
  /** The creatures of other factions within `radius` that it could strike and can see, nearest first. */
  enemies(creature: Creature, radius: number): Creature[];
  /** The living monsters of its spawn point, itself included. They come in the same order whichever of them asks. */
  group(monster: Monster): Monster[];
  /** Those of its summons that are alive. */
  summons(monster: Monster): Monster[];
  summoner(monster: Monster): Monster | undefined;

  /** Whom it remembers, most threat first. */
  opponents(monster: Monster): Creature[];
  /** The players among them. */
  threats(monster: Monster): { player: Player; threat: number }[];
  /** Whom it is attacking. */
  target(creature: Creature): Creature | undefined;

  distance(from: Where | undefined, to: Where | undefined): number;
  /** NaNs for an entity that has gone, which any action refuses. */
  position(entity: Entity): Point;
  home(monster: Monster): Point;
  /** The point that far in front of it, or `turn` degrees round from there. */
  ahead(creature: Creature, distance: number, options?: { readonly turn?: number }): Point;
  isBehind(creature: Creature, other: Creature): boolean;
  name(entity: Entity): string;
  faction(creature: Creature): string;
  level(creature: Creature): number;
  /** The share of its HP that is left, from 0 to 1. */
  health(creature: Creature): number;
  hp(creature: Creature): number;
  maxHp(creature: Creature): number;
  /** These two are as numbered in the tables. */
  race(creature: Creature): number;
  class(creature: Creature): number;

  /** The player in this zone who has that name, in any case. */
  findPlayer(name: string): Player | undefined;
  /** It outlasts a logout, a restart and a new name, which makes it the key for saved data. */
  characterId(player: Creature): number;
  gmLevel(player: Creature): number;
  gold(player: Creature): number;
  /** How many are in its bag, which is what `act.take` can take. */
  count(player: Creature, itemTid: number): number;
  /** Every stack that it carries or wears. */
  bag(player: Creature): { item: number; name: string; count: number; isWorn: boolean }[];
  /** The members who are in this zone, leader first. Without a party, the player alone. */
  party(player: Creature): Player[];
  /** Its name. */
  guild(player: Creature): string | undefined;
  quest(player: Creature, quest: QuestKey): 'locked' | 'open' | 'running' | 'ready' | 'done';
  hasTitle(player: Creature, title: TitleKey): boolean;

  /** No rock, wall or closed door lies between them. */
  sees(from: Where | undefined, to: Where | undefined): boolean;
  /** There is a way on foot, within 128 tiles of `to`. It searches at once, which may take a millisecond. */
  reaches(from: Where | undefined, to: Where | undefined): boolean;
  /** Nobody can stand there. */
  isBlocked(where: Where): boolean;
  /** Its name, or its number if it has none. */
  region(where: Where): string | undefined;
  /** A named place of a Tiled map, in the instance of `beside`. It throws if there is none. */
  place(name: string, beside?: Where): Point;
  /** In the instance of `beside`, or else in the open world. */
  isOpen(door: DoorKey, beside?: Where): boolean;
  /** Undefined in the open world. */
  instance(where: Where): Instance | undefined;

  /** How many stacks it bears of that status, or of the effect of the skill with that TID. */
  stacks(creature: Creature, status: Status | number): number;
  /** The skill is ready, nothing keeps the monster from casting, the target is in reach, and the cast would do something. */
  canCast(monster: Monster, skillTid: number, target?: Creature, options?: { readonly level?: number }): boolean;
  /** It is casting a skill, or winding up a telegraph. */
  isCasting(creature: Creature): boolean;
  /** Its next attack is due. */
  isReadyToStrike(creature: Creature): boolean;
  isAlive(creature: Creature | undefined): boolean;
  /** These two tell the compiler which kind a creature is. */
  isPlayer(entity: Entity | undefined): entity is Player;
  isMonster(entity: Entity | undefined): entity is Monster;
  /** It remembers someone. */
  isFighting(monster: Monster): boolean;
  isMoving(creature: Creature): boolean;
  /** It is neither fighting, moving nor following. */
  isIdle(monster: Monster): boolean;
  /** It has given up a fight, and is running home. */
  isReturning(monster: Monster): boolean;
  /** Some player has it in view. */
  isWatched(monster: Monster): boolean;
}

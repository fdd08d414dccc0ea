import type { Creature, Entity, Monster, Player, Point, Where } from './entities.ts';

/** Questions about the world. Of an entity that has gone, the answer is nothing, 0, false or infinitely far. */
export interface Look {
  /** The players within `radius` who can be fought: alive, and not invincible. */
  players(around: Where, radius: number): Player[];
  nearestPlayer(around: Where, radius: number): Player | undefined;
  /** The living monsters within `radius`, other than `around` itself. */
  monsters(around: Where, radius: number): Monster[];
  /** The living monsters of its spawn point, itself included. They come in the same order whichever of them asks. */
  group(monster: Monster): Monster[];
  /** Those of its summons that are alive. */
  summons(monster: Monster): Monster[];
  summoner(monster: Monster): Monster | undefined;

  /** Whom it remembers, most threat first. */
  threats(monster: Monster): { player: Player; threat: number }[];
  /** Whom it is attacking. */
  target(creature: Creature): Creature | undefined;

  distance(from: Where | undefined, to: Where | undefined): number;
  /** NaNs for an entity that has gone, which any action refuses. */
  position(entity: Entity): Point;
  home(monster: Monster): Point;
  name(entity: Entity): string;
  level(creature: Creature): number;
  /** The share of its HP that is left, from 0 to 1. */
  health(creature: Creature): number;
  hp(creature: Creature): number;
  maxHp(creature: Creature): number;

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

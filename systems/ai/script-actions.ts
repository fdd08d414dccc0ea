// The rest of what scripts can have a monster do. The arguments have been checked.

import type { Spot } from '../../src/base/shape.ts';
import { plainText } from '../../src/base/text.ts';
import {
  areEnemies,
  handleOf,
  instanceOf,
  isAlive,
  isMonster,
  isPlayer,
  NOBODY,
  resolve,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { ItemStack, Point } from '../../src/tables/content.ts';
import { playersInEarshot } from '../chat/speech.ts';
import { standDown } from '../combat/attacks.ts';
import { dropLoot } from '../loot/ground-items.ts';
import { awayFrom, clipMove, openPlaceNear, teleport } from '../movement/motion.ts';
import { relocate } from '../session/presence.ts';
import { homeOf, setHome } from '../spawning/homes.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { runInFear } from '../statuses/statuses.ts';
import { addThreat, rememberedBy } from './threat.ts';

export function speak(world: World, monster: number, channel: 'say' | 'shout', text: string): void {
  world.events.toPlayers(playersInEarshot(world, monster, channel), monster, {
    kind: 'spoke',
    channel,
    text: plainText(text),
  });
}

/** A player's attack ends, and a monster's goes on from there. A monster never leaves its instance. */
export function displace(world: World, creature: number, to: Point, instance?: number): void {
  if (isPlayer(world, creature)) relocate(world, creature, to, instance);
  else teleport(world, creature, to);
  runInFear(world, creature);
}

/** It stops at a wall. */
export function knockBack(world: World, creature: number, from: Spot, distance: number): void {
  const to = clipMove(world, creature, awayFrom(world, creature, from, distance));
  displace(world, creature, to, instanceOf(world, creature));
}

/** Its new allies stop attacking it, and it them. */
export function setFaction(world: World, monster: number, faction: string): void {
  const { Attack, Monster } = world.components;
  Monster.faction[monster] = faction;
  const isAlly = (handle: number): boolean => !areEnemies(world, monster, resolve(world, handle));
  Monster.threat[monster] &&= Monster.threat[monster].filter(({ attacker }) => !isAlly(attacker));
  for (const attacker of Attack.attackers.members.slice(0, Attack.attackers.size)) {
    const target = resolve(world, Attack.target[attacker]);
    if ((attacker !== monster && target !== monster) || areEnemies(world, attacker, target)) continue;
    if (isMonster(world, attacker)) forget(world, attacker, target);
    else standDown(world, attacker);
  }
}

export function moveHome(world: World, monster: number, home: Point): void {
  effectsOf(world, monster).spawnHome ??= homeOf(world, monster);
  setHome(world, monster, openPlaceNear(world, home, instanceOf(world, monster)) ?? homeOf(world, monster));
}

/** Takes the foe, or everyone for `NOBODY`, off the threat list. With an empty list the monster evades. */
export function forget(world: World, monster: number, foe: number): void {
  const { Attack, Monster } = world.components;
  const isForgotten = (handle: number): boolean => foe === NOBODY || resolve(world, handle) === foe;
  Monster.threat[monster] &&= Monster.threat[monster].filter(({ attacker }) => !isForgotten(attacker));
  if (Attack.attackers.has(monster) && isForgotten(Attack.target[monster])) standDown(world, monster);
}

/** Makes `group` the monster's summons. They inherit its threat list, or attack its killer if it is dead. */
export function adopt(world: World, monster: number, group: readonly number[], outlastsFight: boolean): void {
  const effects = effectsOf(world, monster);
  effects.summons = effects.summons.filter((handle) => resolve(world, handle) !== NOBODY);
  const foes = isAlive(world, monster)
    ? rememberedBy(world, monster).map(({ attacker }) => resolve(world, attacker))
    : [world.entityById.get(effects.killerId) ?? NOBODY].filter((killer) => isAlive(world, killer));
  for (const summoned of group) {
    effects.summons.push(handleOf(world, summoned));
    effectsOf(world, summoned).summoner = isAlive(world, monster) ? handleOf(world, monster) : NOBODY;
    effectsOf(world, summoned).outlastsFight = outlastsFight;
    for (const foe of foes) if (areEnemies(world, summoned, foe)) addThreat(world, summoned, foe, 1);
  }
}

export function addLoot(world: World, monster: number, stacks: readonly ItemStack[]): void {
  const effects = effectsOf(world, monster);
  if (isAlive(world, monster)) effects.loot.push(...stacks);
  else dropLoot(world, monster, stacks, effects.claim);
}

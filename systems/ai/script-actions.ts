// The rest of what scripts can have a monster do. The arguments have been checked.

import type { Telegraph } from '../../components/statuses.ts';
import { plainText } from '../../src/base/text.ts';
import { findEntity, handleOf, isAlive, NOBODY, resolve } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { ItemStack, Point } from '../../src/tables/content.ts';
import { playersInEarshot, takesAddOns } from '../chat/speech.ts';
import { standDown } from '../combat/attacks.ts';
import { dropLoot } from '../loot/ground-items.ts';
import { homeOf, setHome } from '../spawning/homes.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { heal } from '../stats/stats.ts';
import { addStatus } from '../stats/statuses.ts';
import { windUp } from './steering.ts';
import { addThreat, rememberedBy } from './threat.ts';

export function healInView(world: World, creature: number, hp: number): void {
  if (heal(world, creature, Math.round(hp))) world.events.toAll(creature, Plain.statsChanged);
}

export function speak(world: World, monster: number, channel: 'say' | 'shout', text: string): void {
  world.events.toPlayers(playersInEarshot(world, monster, channel), monster, {
    kind: 'spoke',
    channel,
    text: plainText(text),
  });
}

export function telegraph(world: World, monster: number, strike: Telegraph, landsAt: number, text: string): void {
  const { at, radius } = strike;
  addStatus(world, monster, { until: landsAt, telegraph: strike });
  windUp(world, monster, landsAt);
  const area = { at, radius, windUpMs: landsAt - world.now };
  const audience = playersInEarshot(world, monster, 'say');
  world.events.toPlayers(audience, monster, { kind: 'telegraphed', ...area, text: plainText(text) });
  world.events.toPlayers(
    audience.filter((player) => takesAddOns(world, player)),
    monster,
    { kind: 'areaMarked', ...area },
  );
}

export function moveHome(world: World, monster: number, home: Point): void {
  effectsOf(world, monster).spawnHome ??= homeOf(world, monster);
  setHome(world, monster, home);
}

/** Takes the player, or everyone for `NOBODY`, off the threat list. With an empty list the monster evades. */
export function forget(world: World, monster: number, player: number): void {
  const { Attack, Monster } = world.components;
  const isForgotten = (handle: number): boolean => player === NOBODY || resolve(world, handle) === player;
  Monster.threat[monster] &&= Monster.threat[monster].filter(({ attacker }) => !isForgotten(attacker));
  if (Attack.attackers.has(monster) && isForgotten(Attack.target[monster])) standDown(world, monster);
}

/** Makes `group` the monster's summons. They inherit its threat list, or attack its killer if it is dead. */
export function adopt(world: World, monster: number, group: readonly number[]): void {
  const effects = effectsOf(world, monster);
  effects.summons = effects.summons.filter((handle) => resolve(world, handle) !== NOBODY);
  const foes = isAlive(world, monster)
    ? rememberedBy(world, monster).map(({ attacker }) => resolve(world, attacker))
    : [findEntity(world, effects.killerId, 'Player')].filter((killer) => isAlive(world, killer));
  for (const summoned of group) {
    effects.summons.push(handleOf(world, summoned));
    effectsOf(world, summoned).summoner = isAlive(world, monster) ? handleOf(world, monster) : NOBODY;
    for (const foe of foes) addThreat(world, summoned, foe, 1);
  }
}

export function addLoot(world: World, monster: number, stacks: readonly ItemStack[]): void {
  const effects = effectsOf(world, monster);
  if (isAlive(world, monster)) effects.loot.push(...stacks);
  else dropLoot(world, monster, stacks, effects.claim);
}

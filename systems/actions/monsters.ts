import { Kind } from '../../components/identity.ts';
import { NEVER } from '../../components/monster.ts';
import { retire, spawn } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { FirstId } from '../../src/messages/characters.ts';
import type { CharacterTemplate, Point } from '../../src/tables/content.ts';
import { readyCreature, refill, setStats } from './creatures.ts';

export interface NewMonster {
  readonly id: number;
  readonly template: CharacterTemplate;
  readonly home: Point;
  readonly heading: number;
  readonly respawnMs: number;
}

/** Ids wrap around after 788 million summons, and then step over those in use. */
export function newMonsterId(world: World): number {
  let id: number;
  do id = FirstId.monster + (world.counts.monsterIds++ % (FirstId.model - FirstId.monster));
  while (world.entityById.has(id));
  return id;
}

/** Makes a monster that nobody sees yet. */
export function addMonster(world: World, { id, template, home, heading, respawnMs }: NewMonster): number {
  const { Attack, Monster, Motion, Stats, Vitals } = world.components;
  const identity = { kind: Kind.monster, id, tid: template.tid, position: home };
  const monster = spawn(world, identity, [Monster, Attack, Motion, Stats, Vitals]);
  Monster.homeX[monster] = home.x;
  Monster.homeY[monster] = home.y;
  Monster.homeZ[monster] = home.z;
  Monster.heading[monster] = heading;
  Monster.attackable[monster] = template.attackable ? 1 : 0;
  Monster.respawnMs[monster] = respawnMs;
  Monster.threat[monster] = undefined;
  setStats(world, monster, template);
  refill(world, monster);
  Vitals.sp[monster] = template.maxSp;
  readyCreature(world, monster);
  return monster;
}

export function roomForSummons(world: World): number {
  return world.settings['limits.summons'] - world.counts.summons;
}

/** Adds a monster for one life. Check `roomForSummons` first. */
export function summon(world: World, template: CharacterTemplate, home: Point): number {
  const heading = world.random.below(360);
  const monster = addMonster(world, { id: newMonsterId(world), template, home, heading, respawnMs: NEVER });
  world.counts.summons++;
  world.views.toShow.push(monster);
  return monster;
}

/** False for one that has already been dismissed in this tick. */
export function isSummoned(world: World, entity: number): boolean {
  const { Identity, Monster } = world.components;
  return (
    Identity.kind[entity] === Kind.monster &&
    Monster.respawnMs[entity] === NEVER &&
    world.entityById.has(Identity.id[entity])
  );
}

export function dismiss(world: World, summoned: number): void {
  world.components.Monster.threat[summoned] = undefined;
  retire(world, summoned);
}

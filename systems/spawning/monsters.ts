import { ANYONE, UNCLAIMED } from '../../components/ground-drop.ts';
import type { Effects } from '../../components/monster.ts';
import { Faction, type MonsterTemplate, NEVER } from '../../components/monster.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import { FirstId } from '../../src/contracts/characters.ts';
import {
  endLife,
  handleOf,
  isAlive,
  isInPlay,
  isMonster,
  NOBODY,
  obstaclesIn,
  resolve,
  retire,
  spawn,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { forgetEveryone } from '../ai/threat.ts';
import { standDown } from '../combat/attacks.ts';
import { cancelTelegraphs } from '../combat/telegraphs.ts';
import { standAt } from '../movement/motion.ts';
import { scatterAmong } from '../movement/scatter.ts';
import { recomputeStats, refill } from '../stats/stats.ts';
import { clearStatuses, removeStatuses } from '../statuses/statuses.ts';
import { onGround } from './heights.ts';
import { setHome } from './homes.ts';

/** R-DEATH-2 */
export const MIN_RESPAWN_MS = 5_000;

export interface NewMonster {
  readonly id: number;
  readonly template: MonsterTemplate;
  readonly spawnName: string;
  readonly home: Point;
  readonly instance?: number;
  readonly heading: number;
  readonly respawnMs: number;
  /** The default is its template's. */
  readonly faction?: string;
  /** The default is true. */
  readonly rewards?: boolean;
}

/** Monsters beyond those of the tables. */
export interface NewGroup {
  readonly template: MonsterTemplate;
  readonly centre: Point;
  /** By default, the open world. */
  readonly instance?: number;
  readonly radius: number;
  readonly count: number;
  readonly spawnName?: string;
  readonly faction?: string;
  /** By default they have one life. */
  readonly respawnMs?: number;
  /** The default is true. */
  readonly rewards?: boolean;
}

/** By TID, or by the name that a script gave it. */
export function findTemplate(world: World, key: number | string): MonsterTemplate | undefined {
  if (typeof key !== 'number') return world.definedMonsters.get(key);
  // A player's template has no stats of its own.
  return world.content.growth.has(key) ? undefined : world.content.characters.get(key);
}

/** Ids wrap around after 788 million summons, and then step over those in use. */
export function newMonsterId(world: World): number {
  let id: number;
  do id = FirstId.monster + (world.counts.monsterIds++ % (FirstId.model - FirstId.monster));
  while (world.entityById.has(id));
  return id;
}

/** Makes a monster that nobody sees yet, in the group of `mate` if there is one. */
export function addMonster(
  world: World,
  { id, template, spawnName, home, instance, heading, respawnMs, faction, rewards = true }: NewMonster,
  mate = NOBODY,
): number {
  const { Monster, Vitals } = world.components;
  const monster = spawn(world, { kind: 'monster', id, tid: template.tid, position: home, instance });
  Monster.template[monster] = template;
  Monster.spawnName[monster] = spawnName;
  Monster.nextInGroup[monster] = mate === NOBODY ? monster : Monster.nextInGroup[mate];
  if (mate !== NOBODY) Monster.nextInGroup[mate] = monster;
  setHome(world, monster, home);
  Monster.heading[monster] = heading;
  Monster.faction[monster] = faction ?? template.faction ?? Faction.monsters;
  Monster.attackable[monster] = template.attackable ? 1 : 0;
  Monster.respawnMs[monster] = respawnMs;
  Monster.rewards[monster] = rewards ? 1 : 0;
  recomputeStats(world, monster);
  refill(world, monster);
  Vitals.sp[monster] = template.maxSp;
  standAt(world, monster, home);
  return monster;
}

/** The monster first, then the rest of its spawn point, living or not. */
export function groupOf(world: World, monster: number): number[] {
  const { nextInGroup } = world.components.Monster;
  const group = [monster];
  for (let mate = nextInGroup[monster]; mate !== monster; mate = nextInGroup[mate]) group.push(mate);
  return group;
}

/** A refusal is counted in `limitHits`. */
export function hasRoomForSummons(world: World, count: number): boolean {
  if (world.counts.summons + count <= world.settings['limits.summons']) return true;
  world.limitHits.summons++;
  return false;
}

/** Check `hasRoomForSummons` first. */
export function addGroup(
  world: World,
  {
    template,
    centre,
    instance = OPEN_WORLD,
    radius,
    count,
    spawnName = '',
    respawnMs = NEVER,
    faction,
    rewards,
  }: NewGroup,
): number[] {
  const group: number[] = [];
  for (let made = 0; made < count; made++) {
    const home = scatterAmong(obstaclesIn(world, instance), world.random, onGround(world.content, centre), radius);
    const monster = {
      id: newMonsterId(world),
      template,
      spawnName,
      home,
      instance,
      heading: world.random.below(360),
      respawnMs,
      faction,
      rewards,
    };
    group.push(addMonster(world, monster, group.at(-1)));
  }
  world.counts.summons += count;
  world.aoi.toShow.push(...group);
  for (const monster of group) world.bus.emit({ kind: 'summoned', monster });
  return group;
}

export function effectsOf(world: World, monster: number): Effects {
  const { effects } = world.components.Monster;
  return (effects[monster] ??= {
    loot: [],
    killerId: ANYONE,
    claim: UNCLAIMED,
    summons: [],
    summoner: NOBODY,
    outlastsFight: false,
    afflicted: [],
    spawnHome: undefined,
    struckAt: Number.NEGATIVE_INFINITY,
  });
}

export function isSummoned(world: World, entity: number): boolean {
  return isMonster(world, entity) && world.components.Monster.respawnMs[entity] === NEVER && isInPlay(world, entity);
}

/** Takes one of `addGroup`'s monsters out of the world for good, and its summons with it. */
export function dismiss(world: World, monster: number): void {
  const { nextInGroup } = world.components.Monster;
  // A list and not recursion, because summons can summon, thousands deep.
  const leaving = [monster];
  for (const next of leaving) {
    leaving.push(...takeSummons(world, next));
    vanish(world, next);
    nextInGroup[groupOf(world, next).pop() ?? next] = nextInGroup[next];
    nextInGroup[next] = next;
    retire(world, next);
  }
}

/** Detaches the monster's living summons, and returns them. */
function takeSummons(world: World, monster: number): number[] {
  const handles = world.components.Monster.effects[monster]?.summons.splice(0) ?? [];
  return handles.map((handle) => resolve(world, handle)).filter((summoned) => summoned !== NOBODY);
}

/** Removes a living monster with no death, loot or corpse. One that respawns comes back after its usual wait. */
export function despawn(world: World, monster: number): void {
  if (isSummoned(world, monster)) return dismiss(world, monster);
  vanish(world, monster);
  world.aoi.withdraw(monster);
  awaitRespawn(world, monster);
}

/** R-RATE-3 */
export function awaitRespawn(world: World, monster: number): void {
  world.components.Monster.respawnTimer.set(
    monster,
    world.now + world.components.Monster.respawnMs[monster] * world.rates.respawnTime,
  );
}

function vanish(world: World, monster: number): void {
  world.components.Vitals.hp[monster] = 0;
  clearEffects(world, monster);
  forgetEveryone(world, monster);
  standDown(world, monster);
  // Twice, because scripts take a handle that is one life old to mean the corpse, and this monster leaves none.
  endLife(world, monster);
  endLife(world, monster);
}

/** For a monster that has evaded: ends the endless statuses that it gave, added loot, and the summons that belong to one fight. */
export function endFight(world: World, monster: number): void {
  const { Identity, Monster } = world.components;
  const effects = Monster.effects[monster];
  if (!effects) return;
  for (const handle of effects.afflicted.splice(0))
    removeStatuses(
      world,
      resolve(world, handle),
      ({ casterId, endsWithFight }) => endsWithFight && casterId === Identity.id[monster],
    );
  for (const summoned of takeSummons(world, monster)) {
    if (isAlive(world, monster) && Monster.effects[summoned]?.outlastsFight)
      effects.summons.push(handleOf(world, summoned));
    else dismiss(world, summoned);
  }
  effects.loot = [];
}

/** For a monster that has died or vanished. */
export function clearEffects(world: World, monster: number): void {
  cancelTelegraphs(world, monster);
  world.components.Casting.landTimer.cancel(monster);
  clearStatuses(world, monster);
  endFight(world, monster);
}

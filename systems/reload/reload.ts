// R-RELOAD. Rules read the new tables at once. What entities have taken from the old ones follows over a few ticks.

import { UserError } from '../../src/base/errors.ts';
import { FirstId } from '../../src/contracts/characters.ts';
import { instanceOf, isInPlay, isMonster, isNpc, isPlayer, retire } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { countPlaced, isHome, placedAt } from '../../src/engine/spawn-counts.ts';
import type { World } from '../../src/engine/world.ts';
import type { Settings } from '../../src/settings/schema.ts';
import type { Content, SpawnPoint } from '../../src/tables/content.ts';
import { keyRows } from '../../src/tables/patch.ts';
import { closeShop } from '../items/shop.ts';
import { loseCast } from '../skills/casting.ts';
import { dismiss, newMonsterId } from '../spawning/monsters.ts';
import { addNpc, firstEntryIdOf } from '../spawning/npcs.ts';
import { drawHomes, placeMonster, respawnMsOf } from '../spawning/populate.ts';
import { remake } from '../spawning/remake.ts';
import { recomputeAndShowStats, recomputeStats } from '../stats/stats.ts';

/** In looks at a monster that has not changed, of which this many take a few milliseconds. */
const WORK_PER_TICK = 10_000;
const Work = { look: 1, monster: 40, player: 100, restOfTick: WORK_PER_TICK } as const;

/** Throws a `UserError` if the world has too few entities for those tables. */
export function checkRoomFor({ area, tableRoom }: World, content: Content, settings: Settings): void {
  const wanted = countPlaced({ content, settings, area }) + content.npcs.length;
  if (wanted > tableRoom)
    throw new UserError(`there would be ${wanted} monsters and NPCs, and more than ${tableRoom} need a restart`);
}

/** Call it between ticks. */
export function swapTables(world: World, content: Content): void {
  const before = world.content;
  world.content = content;
  // It starts afresh, as what is left of the last one is done again.
  world.catchingUp = catchUp(world, before, world.catchingUp !== undefined);
}

export const reload: System = {
  name: 'reload',
  run(world) {
    let spent = 0;
    while (world.catchingUp && spent < WORK_PER_TICK) {
      const step = world.catchingUp.next();
      if (step.done) world.catchingUp = undefined;
      else spent += step.value;
    }
    return spent;
  },
};

/** Yields the work of each step. */
function* catchUp(world: World, before: Content, isBehind: boolean): Generator<number> {
  const hasChanged = (...parts: (keyof Content)[]): boolean =>
    isBehind || parts.some((part) => world.content[part] !== before[part]);
  if (hasChanged('skills')) dropLostCasts(world);
  if (hasChanged('items', 'shops', 'npcs')) closeShops(world, before);
  if (hasChanged('npcs')) yield* updateNpcs(world);
  if (hasChanged('items', 'skills', 'growth', 'characters')) yield* updatePlayers(world);
  yield* updateMonsters(world, before);
}

function dropLostCasts(world: World): void {
  for (const [caster, cast] of world.components.Casting.cast.entries())
    if (cast && !world.content.skills.has(cast.tid)) loseCast(world, caster);
}

/** So that nobody pays a price other than the one that it was shown. */
function closeShops(world: World, before: Content): void {
  const asBefore = { ...world, content: before };
  for (const player of world.names.everyone()) {
    closeShop(asBefore, player);
    world.components.Inventory.listedNpcId[player] = 0;
  }
}

function* updateNpcs(world: World): Generator<number> {
  const { Npc } = world.components;
  const { npcs } = world.content;
  const wanted = new Set(npcs);
  for (let npc = 1; npc < world.capacity; npc++) {
    const isOfTables =
      isNpc(world, npc) && isInPlay(world, npc) && !instanceOf(world, npc) && !Npc.placement[npc].isDefined;
    if (isOfTables && !wanted.has(Npc.placement[npc])) retire(world, npc);
  }
  // Their entities are free in the next tick.
  yield Work.restOfTick;
  for (const [index, placement] of npcs.entries()) {
    const npc = world.entityById.get(FirstId.npc + placement.section);
    if (npc !== undefined) Npc.firstEntryId[npc] = firstEntryIdOf(index);
    else if (isHome(world, placement.position)) world.aoi.toShow.push(addNpc(world, placement, index));
  }
}

function* updatePlayers(world: World): Generator<number> {
  for (let player = 1; player < world.capacity; player++) {
    if (!isPlayer(world, player) || !isInPlay(world, player)) continue;
    // What it wears may look different too.
    world.components.Player.statsVersion[player]++;
    if (world.aoi.players.has(player)) recomputeAndShowStats(world, player);
    else recomputeStats(world, player);
    yield Work.player;
  }
}

function* updateMonsters(world: World, before: Content): Generator<number> {
  const { Monster } = world.components;
  const points = keyRows(world.content.spawnPoints);
  yield Work.restOfTick;
  const pointsBefore = keyRows(before.spawnPoints);
  const isResized = (key: string, { radius }: SpawnPoint): boolean =>
    radius !== (pointsBefore.get(key)?.radius ?? radius);
  /** By spawn point: how many of its monsters stay, and one of them. */
  const kept = new Map<SpawnPoint, { count: number; mate: number }>();
  yield Work.restOfTick;
  for (let monster = 1; monster < world.capacity; monster++) {
    if (!isMonster(world, monster) || !isInPlay(world, monster)) continue;
    const [key, old] = [Monster.pointKey[monster], Monster.template[monster]];
    const point = key === undefined ? undefined : points.get(key);
    const count = (point && kept.get(point)?.count) ?? 0;
    if (key !== undefined && !(point?.tid === old.tid && !isResized(key, point) && count < placedAt(point, world))) {
      dismiss(world, monster);
      yield Work.monster;
      continue;
    }
    if (point) {
      kept.set(point, { count: count + 1, mate: monster });
      Monster.respawnMs[monster] = respawnMsOf(point);
    }
    // Scripts' own monsters follow their definitions, and a summon whose template has gone stays as it is.
    const template = (old.definedAs === undefined && world.content.characters.get(old.tid)) || old;
    if (template !== old) remake(world, monster, template);
    yield template === old ? Work.look : Work.monster;
  }

  yield Work.restOfTick;
  for (const [key, point] of points) {
    const count = kept.get(point)?.count ?? 0;
    let mate = kept.get(point)?.mate;
    const isShort = count < placedAt(point, world) && isHome(world, point.position);
    for (const placement of isShort ? drawHomes(world, `${key}`, point).slice(count) : []) {
      mate = placeMonster(world, newMonsterId(world), placement, mate);
      world.aoi.toShow.push(mate);
      world.bus.emit({ kind: 'summoned', monster: mate });
      yield Work.monster;
    }
    yield Work.look;
  }
}

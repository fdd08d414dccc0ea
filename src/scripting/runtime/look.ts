import type { ThreatEntry } from '../../../components/monster.ts';
import { OPEN_WORLD } from '../../../components/position.ts';
import { isRemembered } from '../../../systems/ai/threat.ts';
import { enemiesIn, isStrikable } from '../../../systems/combat/targets.ts';
import { telegraphsOf } from '../../../systems/combat/telegraphs.ts';
import { facingOf } from '../../../systems/movement/facing.ts';
import { goalOf } from '../../../systems/movement/paths.ts';
import { defaultTarget, isWorthCasting } from '../../../systems/skills/cast-rules.ts';
import { homeOf } from '../../../systems/spawning/homes.ts';
import { groupOf } from '../../../systems/spawning/monsters.ts';
import { statusesOf, templateOf } from '../../../systems/stats/stats.ts';
import { angleBetween, circle, headingTo, stepFrom } from '../../base/shape.ts';
import {
  distanceBetween,
  factionOf,
  isAlive,
  isCasting,
  isMonster,
  isMoving,
  isPlayer,
  isWatched,
  NOBODY,
  nameOf,
  positionOf,
  resolve,
} from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import { MAP_EDGE } from '../../tables/content.ts';
import { levelOf } from '../../tables/skill.ts';
import type { Creature, Monster, Player } from '../api/entities.ts';
import type { Look } from '../api/look.ts';
import {
  find,
  findCreature,
  findMonster,
  handleFor,
  instanceAt,
  isLiving,
  NOWHERE,
  placeIn,
  pointOf,
} from './handles.ts';
import { areApart, lookAtMap } from './look-map.ts';
import { lookAtPlayers } from './look-players.ts';
import { statusKey } from './statuses.ts';

const WHOLE_MAP = 4 * MAP_EDGE;
/** Views are updated with a delay, so a monster's watchers are sure to hold only the players well inside the radius. */
const TRUSTED_SHARE_OF_VIEW = 0.8;

/** It only reads, as a script may be stopped at any point. Entity 0, `NOBODY`, reads as all zeros. */
export function createLook(world: World): Look {
  const { Attack, Identity, Monster, Motion, Position, Stats, Vitals } = world.components;
  const { players, nonPlayers, watchers, radius: viewRadius } = world.aoi;
  const creature = (handle: unknown): number => findCreature(world, handle);
  const monster = (handle: unknown): number => findMonster(world, handle);
  const living = (entities: number[]): Monster[] =>
    entities.filter((entity) => isAlive(world, entity)).map((entity) => handleFor(world, entity));

  // The result of `gatherPlayers`, kept here so that a search allocates nothing.
  let candidates: Int32Array = players.found;
  let first = 0;
  let end = 0;
  let centreX = 0;
  let centreZ = 0;

  function gatherPlayers(around: unknown, radius: number): void {
    const watched = monster(around);
    const areViewsWhole = nonPlayers.isWhollySeen(world.now);
    if (areViewsWhole && radius <= viewRadius * TRUSTED_SHARE_OF_VIEW && nonPlayers.has(watched)) {
      centreX = Position.x[watched];
      centreZ = Position.z[watched];
      candidates = watchers.items;
      first = watchers.start[watched];
      end = first + watchers.length[watched];
    } else {
      ({ x: centreX, z: centreZ } = pointOf(world, around));
      candidates = players.found;
      first = 0;
      end = players.collect(centreX, centreZ, instanceAt(world, around) ?? OPEN_WORLD, Math.min(radius, WHOLE_MAP));
    }
  }

  function squaredDistanceTo(player: number): number {
    const dx = Position.x[player] - centreX;
    const dz = Position.z[player] - centreZ;
    return dx * dx + dz * dz;
  }

  const rememberedBy = (handle: unknown): ThreatEntry[] =>
    (Monster.threat[monster(handle)] ?? [])
      .filter((entry) => isRemembered(world, entry))
      .sort((a, b) => b.damage - a.damage);

  return {
    ...lookAtPlayers(world),
    ...lookAtMap(world),

    players(around, radius) {
      const found: Player[] = [];
      if (!(radius >= 0)) return found;
      gatherPlayers(around, radius);
      for (let index = first; index < end; index++) {
        const player = candidates[index];
        if (squaredDistanceTo(player) <= radius * radius && isStrikable(world, player))
          found.push(handleFor(world, player));
      }
      return found;
    },

    nearestPlayer(around, radius) {
      if (!(radius >= 0)) return undefined;
      gatherPlayers(around, radius);
      let nearest = NOBODY;
      let nearestSquared = radius * radius;
      for (let index = first; index < end; index++) {
        const squared = squaredDistanceTo(candidates[index]);
        if (squared <= nearestSquared && isStrikable(world, candidates[index])) {
          nearest = candidates[index];
          nearestSquared = squared;
        }
      }
      return nearest === NOBODY ? undefined : handleFor<Player>(world, nearest);
    },

    monsters(around, radius) {
      if (!(radius >= 0)) return [];
      const { x, z } = pointOf(world, around);
      const self = find(world, around);
      const count = nonPlayers.collect(x, z, instanceAt(world, around) ?? OPEN_WORLD, Math.min(radius, WHOLE_MAP));
      const near = [...nonPlayers.found.subarray(0, count)];
      return living(near.filter((thing) => thing !== self && isMonster(world, thing)));
    },

    group(handle) {
      const member = monster(handle);
      return member === NOBODY ? [] : living(groupOf(world, member).sort((a, b) => Identity.id[a] - Identity.id[b]));
    },
    summons: (handle) =>
      living((Monster.effects[monster(handle)]?.summons ?? []).map((summoned) => resolve(world, summoned))),
    summoner: (handle) => living([resolve(world, Monster.effects[monster(handle)]?.summoner ?? NOBODY)])[0],

    enemies(handle, radius) {
      const self = creature(handle);
      if (self === NOBODY || !(radius >= 0)) return [];
      return enemiesIn(world, self, circle(positionOf(world, self), Math.min(radius, WHOLE_MAP)))
        .sort((a, b) => distanceBetween(world, self, a) - distanceBetween(world, self, b))
        .map((enemy) => handleFor(world, enemy));
    },
    opponents: (handle) => rememberedBy(handle).map(({ attacker }) => attacker as Creature),
    threats: (handle) =>
      rememberedBy(handle)
        .filter(({ attacker }) => isPlayer(world, resolve(world, attacker)))
        .map(({ attacker, damage }) => ({ player: attacker as Player, threat: damage })),
    target(handle) {
      const attacker = creature(handle);
      const target = Attack.target[attacker];
      return Attack.followsAt[attacker] === 0 && resolve(world, target) !== NOBODY ? (target as Creature) : undefined;
    },

    distance(from, to) {
      const [a, b] = [pointOf(world, from), pointOf(world, to)];
      const distance = Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
      return Number.isNaN(distance) || areApart(world, from, to) ? Number.POSITIVE_INFINITY : distance;
    },
    position: (handle) => placeIn(world, pointOf(world, handle), instanceAt(world, handle)),
    home: (handle) =>
      monster(handle) === NOBODY ? NOWHERE : placeIn(world, homeOf(world, monster(handle)), instanceAt(world, handle)),
    ahead(handle, distance, { turn = 0 } = {}) {
      const at = pointOf(world, handle);
      const point = { y: at.y, ...stepFrom(at, facingOf(world, creature(handle)) + turn, distance) };
      return placeIn(world, point, instanceAt(world, handle));
    },
    isBehind: (handle, other) =>
      angleBetween(headingTo(pointOf(world, other), pointOf(world, handle)), facingOf(world, creature(other))) > 90,
    faction: (handle) => (creature(handle) === NOBODY ? '' : factionOf(world, creature(handle))),
    stacks: (handle, status) =>
      statusesOf(world, creature(handle)).find(({ effect }) => effect.key === statusKey(status))?.stacks ?? 0,
    canCast(handle, tid, target, { level = 1 } = {}) {
      const [caster, skill] = [monster(handle), world.content.skills.get(tid)];
      const named = target === undefined ? defaultTarget(world, caster) : creature(target);
      const row = skill && levelOf(skill, level);
      return isAlive(world, caster) && !!skill && !!row && isWorthCasting(world, caster, named, skill, row);
    },
    isCasting: (handle) =>
      isCasting(world, creature(handle)) ||
      telegraphsOf(world, creature(handle)).some(({ landsAt }) => landsAt > world.now),
    isReadyToStrike: (handle) =>
      isLiving(world, handle) &&
      world.now >= Math.max(Attack.readyAt[creature(handle)], Attack.busyUntil[creature(handle)]),
    name: (handle) => (find(world, handle) === NOBODY ? '' : nameOf(world, find(world, handle))),
    level: (handle) => Stats.level[creature(handle)],
    health: (handle) => Vitals.hp[creature(handle)] / (Stats.maxHp[creature(handle)] || 1),
    hp: (handle) => Vitals.hp[creature(handle)],
    maxHp: (handle) => Stats.maxHp[creature(handle)],
    race: (handle) => templateOf(world, creature(handle))?.race ?? 0,
    class: (handle) => templateOf(world, creature(handle))?.class ?? 0,

    isAlive: (handle) => isLiving(world, handle),
    isPlayer: (handle): handle is Player => isPlayer(world, creature(handle)),
    isMonster: (handle): handle is Monster => monster(handle) !== NOBODY,
    isFighting: (handle) => Monster.threat[monster(handle)] !== undefined,
    isMoving: (handle) => isMoving(world, creature(handle)),
    isIdle(handle) {
      const entity = monster(handle);
      return (
        isAlive(world, entity) &&
        !Monster.threat[entity] &&
        !isMoving(world, entity) &&
        !world.components.Attack.attackers.has(entity)
      );
    },
    isReturning(handle) {
      const entity = monster(handle);
      if (!isMoving(world, entity) || Monster.threat[entity] || !Motion.running[entity]) return false;
      const { x, z } = goalOf(world, entity);
      return x === Monster.homeX[entity] && z === Monster.homeZ[entity];
    },
    isWatched: (handle) => isWatched(world, monster(handle)),
  };
}

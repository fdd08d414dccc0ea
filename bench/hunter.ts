import { Presence } from '../components/player.ts';
import type { Random } from '../src/base/random.ts';
import type { Spot } from '../src/base/shape.ts';
import type { Channel } from '../src/client/channel.ts';
import { stageTowards } from '../src/client/runner.ts';
import { KEEPALIVE_MS } from '../src/client/world-client.ts';
import {
  distanceBetween,
  findEntity,
  isAlive,
  isMoving,
  NOBODY,
  obstaclesOf,
  positionOf,
  resolve,
} from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';
import { action, CharacterOp, character, MoveFlag, move } from '../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemOp, item } from '../src/protocols/aupacket/codec/layouts/item.ts';
import { charManager, ManagerOp } from '../src/protocols/aupacket/codec/layouts/session.ts';
import type { SpawnPoint } from '../src/tables/content.ts';
import { findPath } from '../src/terrain/pathfinder.ts';
import { scatter } from '../systems/movement/scatter.ts';
import { nonPlayersSeenBy } from './sight.ts';

const HUNTING_RANGE = 2_500;
/** How far past its nearest suitable spawn point a bot roams. Any farther, and it would mostly be travelling. */
const ROAMING_RANGE = 20_000;

/** A bot that has outgrown the weakest monsters leaves them to newcomers. */
const isWorthFighting = (monsterLevel: number, level: number): boolean =>
  monsterLevel <= level && (monsterLevel > 1 || level < 3);

export interface HunterOptions {
  readonly world: World;
  readonly random: Random;
  readonly channel: Channel;
  readonly cid: number;
  readonly botIds: ReadonlySet<number>;
  /** Spawn points of monsters that can be fought, nearest to its village first. */
  readonly grounds: readonly { readonly point: SpawnPoint; readonly level: number; readonly distance: number }[];
}

/** A demo bot: it roams, fights weak monsters that nobody else is fighting, loots, and rests when hurt. */
export class Hunter {
  private readonly options: HunterOptions;
  private actAt = 0;
  private keepaliveAt = 0;
  private lastItemTried = 0;
  /** What is left of its path, and where the leg that is under way ends. */
  private stops: Spot[] = [];
  private legEnd: Spot | undefined;

  constructor(options: HunterOptions) {
    this.options = options;
  }

  act(): void {
    const { world, random, channel, cid } = this.options;
    if (channel.ending || this.followPath() || world.now < this.actAt) return;
    this.actAt = world.now + random.between(600, 1_800);
    if (world.now >= this.keepaliveAt) {
      this.keepaliveAt = world.now + KEEPALIVE_MS;
      channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    }
    const player = findEntity(world, cid, 'Player');
    if (player === NOBODY) return;
    if (world.components.Player.presence[player] === Presence.loading)
      channel.send(charManager, { op: ManagerOp.mapLoaded, cid });
    else if (!isAlive(world, player)) channel.send(character, { op: CharacterOp.resurrect, cid });
    else if (!world.components.Attack.attackers.has(player)) this.hunt(player);
    else if (this.isWantedByPerson(resolve(world, world.components.Attack.target[player]))) this.roam(player);
  }

  /** Returns whether it has begun another leg. */
  private followPath(): boolean {
    const { world, cid } = this.options;
    const player = this.stops.length > 0 ? findEntity(world, cid, 'Player') : NOBODY;
    if (player === NOBODY || isMoving(world, player)) return false;
    const { x, z } = positionOf(world, player);
    const hasArrived = this.legEnd?.x === x && this.legEnd.z === z && !world.components.Attack.attackers.has(player);
    if (hasArrived) this.beginLeg(player);
    return hasArrived;
  }

  private beginLeg(player: number): void {
    const { world, channel, cid } = this.options;
    this.legEnd = this.stops.shift();
    const destination = this.legEnd && { ...this.legEnd, y: world.components.Position.y[player] };
    if (destination) channel.send(move, { cid, destination, moveFlags: MoveFlag.running, direction: 0 });
  }

  /** Only the killer is rewarded, so a bot must leave a monster that a real player is fighting. */
  private isWantedByPerson(monster: number): boolean {
    const { world, botIds } = this.options;
    const { Attack, Identity } = world.components;
    const { watchers } = world.aoi;
    for (let index = 0; index < watchers.length[monster]; index++) {
      const watcher = watchers.at(monster, index);
      if (resolve(world, Attack.target[watcher]) === monster && !botIds.has(Identity.id[watcher])) return true;
    }
    return false;
  }

  private hunt(player: number): void {
    const { world, channel, cid } = this.options;
    const { Attack, Identity, Monster, Stats, Vitals } = world.components;
    const { x, z } = world.components.Position;
    this.pickUpLoot(player);
    const distance = (monster: number): number => distanceBetween(world, player, monster);
    const monsters = nonPlayersSeenBy(world, player, 'Monster').filter(
      (monster) => Monster.attackable[monster] && isAlive(world, monster),
    );
    const attacker = monsters.find((monster) => resolve(world, Attack.target[monster]) === player);
    if (attacker !== undefined && this.isWantedByPerson(attacker)) return;
    if (attacker === undefined && Vitals.hp[player] < Stats.maxHp[player] / 3) return;

    const suits = (monster: number): boolean =>
      !Monster.threat[monster] &&
      isWorthFighting(Stats.level[monster], Stats.level[player]) &&
      distance(monster) <= HUNTING_RANGE &&
      !this.isWantedByPerson(monster) &&
      // It might stand behind a wall, or across water.
      (obstaclesOf(world, player)?.isClear(x[player], z[player], x[monster], z[monster]) ?? true);
    const prey = attacker ?? monsters.filter(suits).sort((a, b) => distance(a) - distance(b))[0];
    if (prey !== undefined) channel.send(action, { attackerCid: cid, targetCid: Identity.id[prey], forced: 0 });
    else if (!isMoving(world, player)) this.roam(player);
  }

  private pickUpLoot(player: number): void {
    const { world, channel, cid } = this.options;
    const { GroundDrop, Identity } = world.components;
    const isNew = (groundItem: number): boolean =>
      GroundDrop.ownerId[groundItem] === cid && Identity.id[groundItem] > this.lastItemTried;
    for (const groundItem of nonPlayersSeenBy(world, player, 'GroundDrop').filter(isNew)) {
      this.lastItemTried = Math.max(this.lastItemTried, Identity.id[groundItem]);
      channel.send(item, { op: ItemOp.pickUp, iid: Identity.id[groundItem] });
    }
  }

  private roam(player: number): void {
    const { world, random, grounds } = this.options;
    const level = world.components.Stats.level[player];
    const beatable = grounds.filter((ground) => isWorthFighting(ground.level, level));
    const suitable = beatable.filter(({ distance }) => distance <= beatable[0].distance + ROAMING_RANGE);
    const { point } = suitable[random.below(suitable.length)] ?? {};
    if (!point) return;
    const goal = scatter(random, point.position, point.radius);
    const [obstacles, from] = [obstaclesOf(world, player), positionOf(world, player)];
    // With no path, it tries another place next time.
    this.stops = obstacles ? (findPath(obstacles, from, stageTowards(from, goal)) ?? []) : [goal];
    this.beginLeg(player);
  }
}

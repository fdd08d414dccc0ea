import { standDown } from '../../../systems/combat/attacks.ts';
import { teleport } from '../../../systems/movement/motion.ts';
import { homeOf } from '../../../systems/spawning/homes.ts';
import { EntitySet } from '../../ecs/entity-set.ts';
import { distanceTo, isAlive, isMoving, isWatched } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';

/** A monster that is unwatched and out of combat this long is sent home, so that it can sleep. */
const FORGOTTEN_MS = 30_000;

/** Waking and sleeping shuffle the sets only slowly. */
export const TICKS_BETWEEN_SORTS = 200;

/** Which monsters scripts run for: those that are watched, fighting, away from home or kept awake. */
export class AwakeMonsters {
  readonly awake: EntitySet;
  private readonly world: World;
  private readonly wantedUntil: Float64Array;
  private readonly onChange: (monster: number, isAwake: boolean) => void;

  constructor(world: World, onChange: (monster: number, isAwake: boolean) => void) {
    this.world = world;
    this.awake = new EntitySet(world.capacity);
    this.wantedUntil = new Float64Array(world.capacity);
    this.onChange = onChange;
  }

  keepAwake(monster: number, ms: number): void {
    if (this.awake.has(monster)) {
      if (ms > 0) this.wantedUntil[monster] = Math.max(this.wantedUntil[monster], this.world.now + ms);
      return;
    }
    this.wantedUntil[monster] = this.world.now + ms;
    this.awake.add(monster);
    this.onChange(monster, true);
  }

  putToSleep(monster: number): void {
    if (!this.awake.has(monster)) return;
    this.awake.delete(monster);
    this.onChange(monster, false);
  }

  /** Call it once a tick, before behaviours run. */
  update(): void {
    const { awake, wantedUntil, world } = this;
    const { homeX, homeZ, threat } = world.components.Monster;
    for (const monster of world.components.Monster.woken.drain()) this.keepAwake(monster, 0);
    if (world.tick % TICKS_BETWEEN_SORTS === 0) awake.sort();

    for (let index = awake.size - 1; index >= 0; index--) {
      const monster = awake.members[index];
      if (!isAlive(world, monster)) this.putToSleep(monster);
      else if (isWatched(world, monster) || threat[monster])
        wantedUntil[monster] = Math.max(wantedUntil[monster], world.now);
      else if (world.now <= wantedUntil[monster]) continue;
      else if (
        !isMoving(world, monster) &&
        !world.components.Attack.attackers.has(monster) &&
        distanceTo(world, monster, homeX[monster], homeZ[monster]) < 1
      )
        this.putToSleep(monster);
      else if (world.now - wantedUntil[monster] >= FORGOTTEN_MS) this.sendHome(monster);
    }
  }

  private sendHome(monster: number): void {
    standDown(this.world, monster);
    teleport(this.world, monster, homeOf(this.world, monster));
    this.putToSleep(monster);
  }
}

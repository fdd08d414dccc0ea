import { skillIdOf } from '../../../components/skills.ts';
import { damage as dealDamage } from '../../../systems/combat/damage.ts';
import { grantSkill } from '../../../systems/skills/training.ts';
import { homeOf } from '../../../systems/spawning/homes.ts';
import { statusesOf } from '../../../systems/stats/stats.ts';
import type { Request } from '../../engine/commands.ts';
import { isAlive, NOBODY, nameOf, positionOf, resolve } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Place, Point } from '../api/entities.ts';
import type { Status } from '../api/status.ts';
import { BadArgument } from '../runtime/checks.ts';
import { planStatus } from '../runtime/statuses.ts';
import type { ArenaCreature, ArenaMonster, ArenaPlayer } from './types.ts';

/** What an arena's creatures need of it. */
export interface Stage {
  readonly world: World;
  creatureOf(entity: number): ArenaCreature;
  inNextTick(work: () => void): void;
}

/** Plain values, brought up to date after every tick, so that a failed assertion prints them and not the world. */
export class Creature implements ArenaCreature {
  readonly name: string;
  position: Point;
  hp = 0;
  maxHp = 0;
  statuses: Record<string, number> = {};
  readonly #stage: Stage;
  readonly #id: number;

  constructor(stage: Stage, entity: number) {
    this.#stage = stage;
    this.#id = stage.world.components.Identity.id[entity];
    this.name = nameOf(stage.world, entity);
    this.position = positionOf(stage.world, entity);
  }

  get stage(): Stage {
    return this.#stage;
  }

  get id(): number {
    return this.#id;
  }

  get entity(): number {
    return this.stage.world.entityById.get(this.id) ?? NOBODY;
  }

  get isAlive(): boolean {
    return this.hp > 0;
  }

  get target(): ArenaCreature | undefined {
    const { world } = this.stage;
    const { followsAt, target } = world.components.Attack;
    const entity = followsAt[this.entity] > 0 ? NOBODY : resolve(world, target[this.entity]);
    return entity === NOBODY ? undefined : this.stage.creatureOf(entity);
  }

  distanceTo(other: ArenaCreature | Place): number {
    const { x, z } = 'position' in other ? other.position : other;
    return Math.hypot(x - this.position.x, z - this.position.z);
  }

  refresh(): void {
    const { entity, stage } = this;
    this.hp = stage.world.components.Vitals.hp[entity];
    if (entity === NOBODY) return;
    const named = statusesOf(stage.world, entity).filter(({ effect }) => effect.name !== undefined);
    this.statuses = Object.fromEntries(named.map(({ effect, stacks }) => [effect.name, stacks])) as Record<
      string,
      number
    >;
    this.position = positionOf(stage.world, entity);
    this.maxHp = stage.world.components.Stats.maxHp[entity];
  }
}

export class MonsterInArena extends Creature implements ArenaMonster {
  home: Point = this.position;
  isFighting = false;

  override refresh(): void {
    super.refresh();
    this.isFighting = this.stage.world.components.Monster.threat[this.entity] !== undefined;
    if (this.entity !== NOBODY) this.home = homeOf(this.stage.world, this.entity);
  }
}

export class PlayerInArena extends Creature implements ArenaPlayer {
  attack(monster: ArenaMonster): void {
    this.ask({ kind: 'attack', targetId: (monster as MonsterInArena).id });
  }

  hit(monster: ArenaMonster, damage: number): void {
    const { world } = this.stage;
    if (!Number.isInteger(damage) || damage < 1)
      throw new RangeError(`a hit is for a whole number of HP from 1, not ${damage}`);
    this.stage.inNextTick(() => {
      const { entity } = monster as MonsterInArena;
      if (isAlive(world, entity) && isAlive(world, this.entity))
        dealDamage(world, { target: entity, amount: damage, source: this.entity, cause: 'hit' });
    });
  }

  cast(tid: number, target?: ArenaCreature, { level = 1 } = {}): void {
    const { world } = this.stage;
    if (!world.content.skills.get(tid)?.levels[level - 1])
      throw new RangeError(`the tables have no skill ${tid} with a level ${level}`);
    this.stage.inNextTick(() => {
      grantSkill(world, this.entity, { tid, level });
      const index = world.components.Skills.known[this.entity].findIndex((known) => known.tid === tid);
      this.ask({
        kind: 'cast',
        skillId: skillIdOf(this.id, index),
        targetId: (target as Creature | undefined)?.id ?? 0,
      });
    });
  }

  afflict(target: ArenaCreature, status: Status | number): void {
    const orThrow = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw error instanceof BadArgument ? new TypeError(`afflict: ${error.message}`) : error;
      }
    };
    const give = orThrow(() => planStatus(this.stage.world, 'the arena', status));
    this.stage.inNextTick(() => orThrow(() => give((target as Creature).entity, this.entity)));
  }

  moveTo(place: Place): void {
    this.ask({ kind: 'move', destination: { y: this.position.y, ...place }, running: true });
  }

  teleport(place: Place): void {
    this.stage.world.commands.push({ kind: 'teleport', playerId: this.id, to: { y: this.position.y, ...place } });
  }

  stop(): void {
    this.ask({ kind: 'move', running: true });
  }

  resurrect(): void {
    this.ask({ kind: 'resurrect' });
  }

  leave(): void {
    this.stage.world.commands.push({ kind: 'leave', playerId: this.id });
  }

  private ask(request: Request): void {
    this.stage.world.commands.push({ kind: 'request', playerId: this.id, request });
  }
}

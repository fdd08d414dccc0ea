import { isRemembered } from '../../../systems/ai/threat.ts';
import { homeOf } from '../../../systems/spawning/homes.ts';
import { statusesOf } from '../../../systems/stats/stats.ts';
import { instanceOf, isPlayer, NOBODY, nameOf, positionOf, resolve } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Behaviour } from '../api/behaviour.ts';
import type { Component, Place, Point } from '../api/entities.ts';
import type { BehaviourScript } from '../runtime/behaviour-script.ts';
import { keyOf } from '../runtime/checks.ts';
import { ComponentStore } from '../runtime/component-store.ts';
import type { Scripts } from '../scripts.ts';
import type { Arena, ArenaCreature, ArenaMonster } from './types.ts';

/** What an arena's creatures need of it. */
export interface Stage extends Pick<Arena, 'step' | 'timeline'> {
  readonly world: World;
  readonly scripts: Scripts;
  creatureOf(entity: number): ArenaCreature;
  inNextTick(work: () => void): void;
  relog(playerId: number): void;
}

/** Plain values, brought up to date after every tick, so that a failed assertion prints them and not the world. */
export class Creature implements ArenaCreature {
  readonly name: string;
  position: Point;
  instance: ArenaCreature['instance'];
  hp = 0;
  maxHp = 0;
  statuses: Record<string, number> = {};
  readonly #stage: Stage;
  readonly #id: number;
  /** Undefined for a player, who outlives a restart. */
  readonly #world: World | undefined;

  constructor(stage: Stage, entity: number) {
    this.#stage = stage;
    this.#id = stage.world.components.Identity.id[entity];
    this.#world = isPlayer(stage.world, entity) ? undefined : stage.world;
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
    const { world } = this.stage;
    return ((this.#world ?? world) === world && world.entityById.get(this.id)) || NOBODY;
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

  get<Data extends object>(component: Component<Data>): Data | undefined {
    const source = this.stage.scripts.shared.components.sourceOf(component);
    if (!source.has(this.entity)) return undefined;
    return structuredClone(
      source instanceof ComponentStore ? source.records.valuesOf(this.entity) : source.read(this.entity),
    ) as Data;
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
    const { Identity, Instance } = stage.world.components;
    const instance = instanceOf(stage.world, entity);
    this.instance = instance ? { name: Instance.template[instance].name, id: -Identity.id[instance] } : undefined;
    this.maxHp = stage.world.components.Stats.maxHp[entity];
  }
}

export class MonsterInArena extends Creature implements ArenaMonster {
  home: Point = this.position;
  isFighting = false;

  get threats(): ArenaMonster['threats'] {
    const { world } = this.stage;
    return (world.components.Monster.threat[this.entity] ?? [])
      .filter((entry) => isRemembered(world, entry))
      .map(({ attacker, damage }) => ({ who: this.stage.creatureOf(resolve(world, attacker)), threat: damage }))
      .sort((a, b) => b.threat - a.threat);
  }

  state(behaviour?: Behaviour | string): Record<string, unknown> {
    return structuredClone(this.#carried(behaviour).memory.records.valuesOf(this.entity));
  }

  phase(behaviour?: Behaviour | string): number | undefined {
    const { phase } = this.#carried(behaviour).detailsOf(this.entity);
    return phase === 0 ? undefined : phase - 1;
  }

  #carried(wanted: Behaviour | string | undefined): BehaviourScript {
    const carried = [...this.stage.scripts.active.behaviours.values()].filter((one) => one.carries(this.entity));
    const found = carried.filter(({ name }) => wanted === undefined || name === keyOf(wanted));
    if (found.length === 1) return found[0];
    throw new Error(
      `name one of the behaviours of ${this.name}: ${carried.map(({ name }) => name).join(', ') || 'it has none'}`,
    );
  }

  override refresh(): void {
    super.refresh();
    this.isFighting = this.stage.world.components.Monster.threat[this.entity] !== undefined;
    if (this.entity !== NOBODY) this.home = homeOf(this.stage.world, this.entity);
  }
}

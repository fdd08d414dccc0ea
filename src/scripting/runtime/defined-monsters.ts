import { type MonsterTemplate, NEVER } from '../../../components/monster.ts';
import { addGroup, dismiss, findTemplate, hasRoomForSummons } from '../../../systems/spawning/monsters.ts';
import { remake } from '../../../systems/spawning/remake.ts';
import type { ScriptFault } from '../../contracts/scripts.ts';
import { isInPlay, isMonster } from '../../engine/entities.ts';
import { isHome } from '../../engine/spawn-counts.ts';
import type { World } from '../../engine/world.ts';
import { GOLD_TID, type OwnDrop } from '../../tables/content.ts';
import type { MonsterDefinition } from '../api/monster.ts';
import { BadArgument, checkNamedPlace, reject } from './checks.ts';
import type { Listener } from './script-events.ts';
import { problemIn, type Sourced } from './source.ts';

const CERTAIN = 100_000;
const MAX_STACKS_PER_ROW = 100;

/** Keeps the world's monsters in step with `defineMonster`. An edit changes those that are out there, in place. */
export class DefinedMonsters {
  /** By name. */
  readonly mistakes = new Map<string, ScriptFault>();
  private readonly world: World;
  private readonly tell: Listener;
  /** By name: each definition, with what it took from the tables. */
  private readonly applied = new Map<string, [MonsterDefinition, ...unknown[]]>();
  /** By name: the spawns that have been placed, as JSON. */
  private readonly placed = new Map<string, string>();

  constructor(world: World, tell: Listener) {
    this.world = world;
    this.tell = tell;
  }

  update(wanted: ReadonlyMap<string, Sourced<MonsterDefinition>>): void {
    for (const name of this.applied.keys()) if (!wanted.has(name)) this.remove(name);
    for (const [name, { definition, source }] of wanted) {
      const { characters, items } = this.world.content;
      const inputs: [MonsterDefinition, ...unknown[]] = [
        definition,
        characters.get(definition.like),
        definition.loot && items,
      ];
      if (this.applied.get(name)?.every((input, index) => input === inputs[index])) continue;
      this.applied.set(name, inputs);
      this.mistakes.delete(name);
      try {
        this.apply(definition);
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        const problem = problemIn(source, error.message);
        this.mistakes.set(name, { ...problem, script: name });
        this.tell({ kind: 'mistake', script: name, problem });
      }
    }
  }

  private remove(name: string): void {
    this.dismissAll(this.monstersOf(name));
    for (const known of [this.applied, this.placed, this.mistakes, this.world.definedMonsters]) known.delete(name);
  }

  private apply(definition: MonsterDefinition): void {
    const { world } = this;
    const { name } = definition;
    const spawns = (definition.spawns ?? [])
      .map((spawn) => ({ ...spawn, at: checkNamedPlace(world, spawn.at) }))
      .filter(({ at }) => isHome(world, at));
    const template = templateOf(world, definition);
    world.definedMonsters.set(name, template);
    const existing = this.monstersOf(name);
    for (const monster of existing) remake(world, monster, template);
    if (this.placed.get(name) === JSON.stringify(spawns)) return;

    const old = existing.filter((monster) => world.components.Monster.respawnMs[monster] !== NEVER);
    const total = spawns.reduce((sum, { count = 1 }) => sum + count, 0);
    // The old ones keep their entities until the next tick, so they still count.
    if (!hasRoomForSummons(world, total)) reject('its spawns would make more monsters than limits.summons allows');
    this.dismissAll(old);
    for (const { at, count = 1, radius = 0, respawnSeconds = 60 } of spawns) {
      const respawnMs = 1_000 * respawnSeconds;
      addGroup(world, {
        template,
        centre: at,
        count,
        radius,
        spawnName: name,
        respawnMs,
      });
    }
    this.placed.set(name, JSON.stringify(spawns));
  }

  private monstersOf(name: string): number[] {
    const { world } = this;
    const { template } = world.components.Monster;
    return [...world.entityById.values()].filter(
      (entity) => isMonster(world, entity) && template[entity].definedAs === name,
    );
  }

  private dismissAll(monsters: readonly number[]): void {
    // One may already have gone with its summoner.
    for (const monster of monsters) if (isInPlay(this.world, monster)) dismiss(this.world, monster);
  }
}

function templateOf(world: World, { name, like, faction, stats = {}, loot }: MonsterDefinition): MonsterTemplate {
  const base = findTemplate(world, like) ?? reject(`like is ${like}, but the tables have no such monster`);
  const given: Partial<MonsterTemplate> = Object.fromEntries(
    Object.entries(stats).filter(([, value]) => value !== undefined),
  );
  const template = {
    ...base,
    ...given,
    name,
    definedAs: name,
    faction,
    attackable: true,
    ownDrops: loot?.map((row) => dropOf(world, row)),
  };
  if (template.minDamage > template.maxDamage)
    reject(`minDamage is ${template.minDamage}, above maxDamage at ${template.maxDamage}`);
  if (template.minGold > template.maxGold)
    reject(`minGold is ${template.minGold}, above maxGold at ${template.maxGold}`);
  return template;
}

function dropOf(
  world: World,
  { item, count = 1, chance = 1 }: NonNullable<MonsterDefinition['loot']>[number],
): OwnDrop {
  const [min, max] = typeof count === 'number' ? [count, count] : count;
  if (item === GOLD_TID) reject('gold is not loot; set minGold and maxGold in stats');
  const { stack } =
    world.content.items.get(item) ?? reject(`its loot has the item ${item}, which is not in the tables`);
  if (max > MAX_STACKS_PER_ROW * stack)
    reject(`${max} of the item ${item} would be more than ${MAX_STACKS_PER_ROW} piles`);
  return { tid: item, min, max, rate: Math.round(chance * CERTAIN) };
}

import { isRemembered } from '../../../systems/ai/threat.ts';
import { destinationOf } from '../../../systems/movement/motion.ts';
import { goalOf } from '../../../systems/movement/paths.ts';
import { cutToFit, UTF8 } from '../../base/text.ts';
import type { EntityDetails } from '../../contracts/inspector.ts';
import type { Field } from '../../ecs/component.ts';
import { summaryOf, toJson } from '../../ecs/registry.ts';
import {
  instanceOf,
  isMonster,
  isMoving,
  isNpc,
  isPlayer,
  NOBODY,
  nameOf,
  resolve,
  storesOf,
} from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Scripts } from '../../scripting/scripts.ts';
import { numberOf } from './map-layout.ts';

type Value = number | string | boolean;
type Components = Record<string, Record<string, Value>>;

const MAX_TEXT_BYTES = 200;

function kindOf(world: World, entity: number): EntityDetails['kind'] {
  if (isPlayer(world, entity)) return 'player';
  if (isMonster(world, entity)) return 'monster';
  return isNpc(world, entity) ? 'npc' : 'drop';
}

export function detailsOf(world: World, scripts: Scripts, entity: number): EntityDetails {
  const { Identity, Monster } = world.components;
  const threat = isMonster(world, entity) ? (Monster.threat[entity] ?? []) : [];
  const components = fieldsOf(world, entity);
  addExtras(world, entity, components);
  return {
    id: Identity.id[entity],
    name: nameOf(world, entity),
    kind: kindOf(world, entity),
    instance: numberOf(world, instanceOf(world, entity)),
    move: isMoving(world, entity) ? { to: destinationOf(world, entity), goal: goalOf(world, entity) } : undefined,
    components,
    threats: threat
      .filter((entry) => isRemembered(world, entry))
      .map(({ attacker, damage }) => ({
        id: Identity.id[resolve(world, attacker)],
        name: nameOf(world, resolve(world, attacker)),
        threat: damage,
      }))
      .sort((a, b) => b.threat - a.threat),
    behaviours: scripts.detailsOf(entity),
  };
}

/** Every field that has a value, by component. */
function fieldsOf(world: World, entity: number): Components {
  const components: Components = {};
  const { registry } = world;
  for (const store of [...storesOf(world, entity), ...registry.addedTo(entity)])
    for (const column of registry.columnsOf(store)) {
      const value = column.field.hidden ? undefined : describe(world, column.field, summaryOf(column, entity));
      if (value !== undefined) (components[column.component] ??= {})[column.name] = value;
    }
  return components;
}

function describe(world: World, field: Field, value: unknown): Value | undefined {
  if (typeof value !== 'number') {
    const text = typeof value === 'object' ? toJson(value) : (value as string | undefined);
    return text && text !== '[]' ? cutToFit(text, MAX_TEXT_BYTES, UTF8) : undefined;
  }
  if (field.type === 'flag') return value === 1;
  if (field.type === 'handle')
    return resolve(world, value) === NOBODY ? undefined : nameOf(world, resolve(world, value));
  if (field.type === 'time' && value === field.initial()) return undefined;
  if (!Number.isFinite(value)) return 'never';
  if (field.type !== 'time') return value;
  const seconds = (Math.abs(value - world.now) / 1_000).toFixed(1);
  return value > world.now ? `in ${seconds} s` : `${seconds} s ago`;
}

/** Adds details that need the tables, or that are not component fields. */
function addExtras(world: World, entity: number, components: Components): void {
  const { Inventory, Monster, Npc, Player } = world.components;
  components.Identity.watchers = world.aoi.watchers.length[entity];
  if (isMonster(world, entity)) components.Monster.spawn = Monster.spawnName[entity];
  if (isNpc(world, entity))
    for (const offer of Npc.placement[entity].functions) components.Npc[`function ${offer.function}`] = offer.value;
  if (!isPlayer(world, entity)) return;
  const { gmLevel, profile } = Player.admission[entity];
  components.Player = { account: profile.account, gmLevel, ...components.Player };
  delete components.Inventory.items;
  for (const { tid, count, worn, slot } of Inventory.items[entity]) {
    const name = world.content.items.get(tid)?.name ?? `item ${tid}`;
    components.Inventory[`${worn ? 'worn' : 'slot'} ${slot}`] = `${count} × ${name}`;
  }
}

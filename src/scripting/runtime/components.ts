import type { ComponentName } from '../../../components/index.ts';
import { Presence } from '../../../components/player.ts';
import { templateOf } from '../../../systems/stats/stats.ts';
import { EntitySet } from '../../ecs/entity-set.ts';
import { hasComponent, isAlive, isInPlay, isMonster, isPlayer, NOBODY, nameOf } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Component, Entity, Fields, World as ScriptWorld } from '../api/entities.ts';
import { findUnknown } from '../api/schema.ts';
import { find, handleFor } from './handles.ts';
import { fieldsFor, Records, shapeOf } from './records.ts';

/** What a query needs of a component, built in or not. */
interface Source {
  has(entity: number): boolean;
  holders(): ArrayLike<number>;
  read(entity: number): object;
}

/** A script's component in the world's registry. */
class ComponentStore implements Source {
  readonly records: Records;
  private readonly set: EntitySet;

  constructor({ capacity, registry }: World, name: string, firstValues: Fields) {
    const { columns, holders } = registry.define(name, fieldsFor(firstValues));
    this.records = new Records(firstValues, capacity, columns);
    this.set = holders;
  }

  has(entity: number): boolean {
    return this.set.has(entity);
  }

  holders(): Int32Array {
    return this.set.members.subarray(0, this.set.size);
  }

  read(entity: number): Fields {
    return this.records.of(entity);
  }

  add(entity: number): void {
    // Making the record writes the first values.
    this.records.of(entity);
    this.set.add(entity);
  }

  remove(entity: number): void {
    this.set.delete(entity);
    this.records.delete(entity);
  }
}

/** A copy of the component's public fields. One that stands for a kind of entity also tells which it is. */
function readBuiltIn(world: World, entity: number, name: ComponentName): object {
  const { Identity, Monster } = world.components;
  const fields = world.registry.readPublic(world.components[name], entity);
  const tid = Identity.tid[entity];
  if (name === 'GroundDrop') return { tid, ...fields };
  const template = (name === 'Player' || name === 'Monster') && templateOf(world, entity);
  if (template) Object.assign(fields, { race: template.race, class: template.class });
  if (name === 'Monster') fields.spawn = Monster.spawnName[entity];
  return ['Player', 'Monster', 'Npc'].includes(name) ? { name: nameOf(world, entity), tid, ...fields } : fields;
}

function builtInsOf(world: World): Map<string, Source> {
  const sourceOf = (name: ComponentName): Source => ({
    has: (entity) => hasComponent(world, entity, name),
    // Not a bitecs query, which writes to the world, and so must not be cut short by the watchdog.
    holders: () => (name === 'Player' ? world.names.everyone() : Array.from(world.entityById.values())),
    read: (entity) => readBuiltIn(world, entity, name),
  });
  return new Map(Object.keys(world.components).map((name) => [name, sourceOf(name as ComponentName)]));
}

/** The components that scripts define, by name, because every file that imports one has its own copy of the definition. */
export class ScriptComponents {
  private readonly world: World;
  private readonly builtIns: Map<string, Source>;
  private readonly stores = new Map<string, ComponentStore>();
  private known = new WeakMap<Component, ComponentStore>();

  constructor(world: World) {
    this.world = world;
    this.builtIns = builtInsOf(world);
  }

  storeOf(component: Component): ComponentStore {
    const { name, fields } = checked(component);
    if (!fields) throw new TypeError(`${name} is built in, and changes only through act`);
    const store = this.known.get(component) ?? this.adopt(name, fields);
    this.known.set(component, store);
    if (this.stores.get(name) !== store)
      throw new TypeError(`another file defines the component ${name} with other fields`);
    return store;
  }

  /** Lets an older definition take its name back, for a file that returns to an earlier version. */
  forgetDefinitions(): void {
    this.known = new WeakMap();
  }

  /** The entity has left the world, or begun a new life. */
  clear(entity: number): void {
    for (const store of this.stores.values()) store.remove(entity);
  }

  /** `refuse` is told of a change to an entity that has gone. */
  createApi(refuse: (action: string, why: string) => void): ScriptWorld {
    const { world } = this;
    const holderOf = (handle: Entity, component: Component): number => {
      const entity = find(world, handle);
      return entity !== NOBODY && this.sourceOf(component).has(entity) ? entity : NOBODY;
    };
    return {
      query: (...components) => this.query(components).map((entity) => handleFor(world, entity)),
      has: (handle, component) => holderOf(handle, component) !== NOBODY,
      get: <Data extends object>(handle: Entity, component: Component<Data>) => {
        const entity = holderOf(handle, component);
        return entity === NOBODY ? undefined : (this.sourceOf(component).read(entity) as Data);
      },
      add: (handle, component, values) => {
        const [entity, store] = [find(world, handle), this.storeOf(component)];
        if (entity === NOBODY) return refuse('world.add', 'the entity is a dead handle: it has died or left');
        const unknown = findUnknown('field', values, Object.keys(store.records.firstValues));
        if (unknown) throw new TypeError(`world.add: ${component.name}: ${unknown}`);
        store.add(entity);
        Object.assign(store.read(entity), values);
      },
      remove: (handle, component) => this.storeOf(component).remove(find(world, handle)),
    };
  }

  private query(components: readonly Component[]): number[] {
    const { world } = this;
    const sources = components.map((component) => this.sourceOf(component));
    // A script's own components have the fewest holders.
    const narrowest = sources.find((source) => source instanceof ComponentStore) ?? sources[0];
    const isPresent = (entity: number): boolean => {
      if (isPlayer(world, entity)) return world.components.Player.presence[entity] === Presence.inGame;
      return isMonster(world, entity) ? isAlive(world, entity) : isInPlay(world, entity);
    };
    return Array.from(narrowest.holders()).filter(
      (entity) => isPresent(entity) && sources.every((source) => source.has(entity)),
    );
  }

  private sourceOf(component: Component): Source {
    return (!checked(component).fields && this.builtIns.get(component.name)) || this.storeOf(component);
  }

  private adopt(name: string, fields: Fields): ComponentStore {
    const existing = this.stores.get(name);
    const store = existing?.records.shape === shapeOf(fields) ? existing : new ComponentStore(this.world, name, fields);
    store.records.firstValues = fields;
    // Its holders keep it, with first values.
    if (existing && existing !== store) for (const holder of existing.holders()) store.add(holder);
    this.stores.set(name, store);
    return store;
  }
}

function checked(component: Component): Component {
  if (component?.definition === 'component') return component;
  throw new TypeError('this is no component; pass one from defineComponent, or a built-in one such as Monster');
}

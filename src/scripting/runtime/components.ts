import type { World } from '../../engine/world.ts';
import type { Component, Resource } from '../api/entities.ts';
import { builtInsOf } from './built-in-components.ts';
import { ComponentStore, type DataDefinition, type Source } from './component-store.ts';
import { Queries } from './queries.ts';
import { Records, shapeOf } from './records.ts';
import { SavedChanges, WORLD } from './saved-changes.ts';
import { SavedState } from './saved-state.ts';

interface Store {
  readonly records: Records;
  readonly isSaved: boolean;
}

const fits = (store: Store | undefined, { fields, saved = false }: DataDefinition): boolean =>
  store?.records.shape === shapeOf(fields) && store.isSaved === saved;

/** By name, because every file that imports a definition has its own copy. The latest copy to be used sets the fields. */
class Stores<Kind extends Store> {
  readonly byName = new Map<string, Kind>();
  private known = new WeakMap<DataDefinition, Kind>();
  /** By name: the file that set the fields, until that is saved or deleted. */
  private readonly owners = new Map<string, string>();
  private readonly noun: string;
  private readonly create: (definition: DataDefinition, earlier?: Kind) => Kind;

  constructor(noun: string, create: (definition: DataDefinition, earlier?: Kind) => Kind) {
    this.noun = noun;
    this.create = create;
  }

  of(definition: DataDefinition, path: string): Kind {
    const { name } = definition;
    const [store, current] = [this.known.get(definition), this.byName.get(name)];
    if (store && store === current) return store;
    const owner = this.owners.get(name);
    if (!store || !owner || fits(current, definition)) return this.adopt(definition, path);
    throw new TypeError(`${owner} defines the ${this.noun} ${name} otherwise; define it in one file, and import it`);
  }

  release(path: string): void {
    for (const [name, owner] of this.owners) if (owner === path) this.owners.delete(name);
  }

  forgetDefinitions(): void {
    this.known = new WeakMap();
  }

  private adopt(definition: DataDefinition, path: string): Kind {
    const { name, fields } = definition;
    const earlier = this.byName.get(name);
    const store = earlier && fits(earlier, definition) ? earlier : this.create(definition, earlier);
    store.records.firstValues = fields;
    this.owners.set(name, path);
    this.byName.set(name, store);
    this.known.set(definition, store);
    return store;
  }
}

/** The components and resources that scripts define. */
export class ScriptComponents {
  readonly changes = new SavedChanges();
  readonly queries: Queries;
  readonly resources: Stores<Store>;
  /** The file of the script that runs, or ran last. */
  private path = '';
  private readonly builtIns: Map<string, Source>;
  private readonly stores: Stores<ComponentStore>;
  /** A loop mostly asks for one component over and over. */
  private lastComponent: Component | undefined;
  private lastSource: Source | undefined;

  constructor(world: World) {
    const { changes } = this;
    this.builtIns = builtInsOf(world);
    this.queries = new Queries(world, (component) => this.sourceOf(component));
    this.stores = new Stores('component', (definition, earlier) => {
      this.lastSource = undefined;
      if (earlier) this.queries.forget();
      return new ComponentStore(world, changes, definition, earlier);
    });
    this.resources = new Stores('resource', ({ name, fields, saved = false }, earlier) => {
      const records = new Records(fields, 1);
      if (earlier) records.inherit(earlier.records);
      const state = saved && new SavedState(world, { kind: 'resource', name }, records, changes);
      if (state && !state.open()) changes.touch(state, WORLD);
      return { records, isSaved: saved };
    });
    world.bus.on('entered', ({ player }) => {
      for (const store of this.stores.byName.values()) if (store.isSaved) store.restore(player);
    });
  }

  beginRun(path: string): void {
    this.path = path;
    this.queries.run++;
  }

  sourceOf(component: Component): Source {
    if (this.lastSource !== undefined && this.lastComponent === component) return this.lastSource;
    const source = (!checked(component).fields && this.builtIns.get(component.name)) || this.storeOf(component);
    this.lastComponent = component;
    this.lastSource = source;
    return source;
  }

  storeOf(component: Component): ComponentStore {
    if (!checked(component).fields) throw new TypeError(`${component.name} is built in, and changes only through act`);
    return this.stores.of(component as DataDefinition, this.path);
  }

  recordsOf(resource: Resource): Records {
    if (resource?.definition !== 'resource') throw new TypeError('this is no resource; pass one from defineResource');
    return this.resources.of(resource, this.path).records;
  }

  /** Lets the definitions that this file has ousted work again, as it may no longer have its own. */
  release(path: string): void {
    this.stores.release(path);
    this.resources.release(path);
  }

  /** Lets an older definition take its name back, for a file that returns to an earlier version. */
  forgetDefinitions(): void {
    this.lastSource = undefined;
    this.stores.forgetDefinitions();
    this.resources.forgetDefinitions();
  }

  /** The entity has left the world, or begun a new life. */
  clear(entity: number): void {
    for (const store of this.stores.byName.values()) store.unload(entity);
  }
}

function checked(component: Component): Component {
  if (component?.definition === 'component') return component;
  throw new TypeError('this is no component; pass one from defineComponent, or a built-in one such as Monster');
}

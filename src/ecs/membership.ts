import { $internal, addEntity, type InternalWorld, registerComponent } from 'bitecs';

const DISCARDS = { add() {}, delete() {} } as unknown as Set<unknown>;

/**
 * Adds an entity without bitecs's `Set` of its components. Those sets repeat the masks, and took an eighth of a full
 * garbage collection. Queries work as usual, but `getEntityComponents` and relations do not.
 */
export function addLeanEntity(world: object): number {
  const entity = addEntity(world);
  (world as InternalWorld)[$internal].entityComponents.set(entity, DISCARDS);
  return entity;
}

/** Reads one component's bit in bitecs's masks. `hasComponent` looks the component up each time, which costs 30 ns. */
export class Membership {
  readonly store: object;
  private readonly masks: readonly number[];
  private readonly bit: number;

  constructor(world: object, store: object) {
    const { bitflag, generationId } = registerComponent(world, store);
    this.store = store;
    this.masks = (world as InternalWorld)[$internal].entityMasks[generationId];
    this.bit = bitflag;
  }

  has(entity: number): boolean {
    return (this.masks[entity] & this.bit) !== 0;
  }
}

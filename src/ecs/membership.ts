import { $internal, type InternalWorld, registerComponent } from 'bitecs';

/** Reads one component's bit in bitecs's masks. `hasComponent` looks the component up each time, which costs 30 ns. */
export class Membership {
  private readonly masks: readonly number[];
  private readonly bit: number;

  constructor(world: object, store: object) {
    const { bitflag, generationId } = registerComponent(world, store);
    this.masks = (world as InternalWorld)[$internal].entityMasks[generationId];
    this.bit = bitflag;
  }

  has(entity: number): boolean {
    return (this.masks[entity] & this.bit) !== 0;
  }
}

// The actions on doors and instances.
import { OPEN_WORLD } from '../../../components/position.ts';
import { enterInstance, leaveInstance } from '../../../systems/instances/instances.ts';
import { setDoor } from '../../../systems/movement/doors.ts';
import { isInstance } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Plans } from './asking.ts';
import { keyOf, reject } from './checks.ts';
import { find } from './handles.ts';

/** None takes options, though some take a place or a definition last. */
export const MAP_OPTIONS = {
  openDoor: [2, []],
  closeDoor: [2, []],
  enterInstance: [2, []],
  leaveInstance: [1, []],
  closeInstance: [1, []],
} as const;

export function mapPlans(world: World): Plans<keyof typeof MAP_OPTIONS> {
  const movingDoor =
    (isOpen: boolean): Plans['openDoor'] =>
    (check, key, beside) => {
      const door = world.obstacles?.doors.byName.get(`${keyOf(key)}`) ?? reject(`there is no door ${keyOf(key)}`);
      const instance = check.instance(beside) ?? OPEN_WORLD;
      return () => setDoor(world, door, instance, isOpen);
    };

  return {
    openDoor: movingDoor(true),
    closeDoor: movingDoor(false),
    enterInstance(check, handle, key) {
      const player = check.player(handle);
      const template = world.instanceTemplates.get(`${keyOf(key)}`) ?? reject(`there is no instance ${keyOf(key)}`);
      return () => enterInstance(world, player, template);
    },
    leaveInstance(check, handle) {
      const player = check.player(handle);
      return () => leaveInstance(world, player);
    },
    closeInstance(check, handle) {
      if (!isInstance(world, find(world, handle))) reject('that is no instance, or it has ended');
      const instance = check.instance(handle) as number;
      return () => (world.components.Instance.isClosing[instance] = 1);
    },
  };
}

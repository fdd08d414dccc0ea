import {
  DOORS_PREFIX,
  decodeDoors,
  INSTANCE_PREFIX,
  isOpenIn,
  OPEN_PREFIX,
} from '../protocols/aupacket/codec/doors.ts';
import { Doors } from '../terrain/doors.ts';

/** The player's instance, and the doors as they stand there. It stays empty without the client's `drawsDoors` option. */
export class DoorsModel {
  /** Undefined in the open world. */
  instanceName: string | undefined;
  /** Replaced whenever one changes. Each one's `isOpen` is as it stands now. */
  doors = new Doors();

  /** Returns false if the add-on message is about something else. */
  apply(prefix: string | undefined, payload: Uint8Array = new Uint8Array()): boolean {
    if (prefix === INSTANCE_PREFIX) this.instanceName = new TextDecoder().decode(payload) || undefined;
    else if (prefix === DOORS_PREFIX) this.doors = new Doors(decodeDoors(payload));
    else if (prefix === OPEN_PREFIX)
      this.doors = new Doors(
        [...this.doors.byName.values()].map((door, index) => ({ ...door, isOpen: isOpenIn(payload, index) })),
      );
    else return false;
    return true;
  }
}

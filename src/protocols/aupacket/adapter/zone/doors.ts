import { cutToFit, plainText, UTF8 } from '../../../../base/text.ts';
import { instanceOf, obstaclesOf } from '../../../../engine/entities.ts';
import type { World } from '../../../../engine/world.ts';
import { DOORS_PREFIX, encodeDoors, encodeOpen, INSTANCE_PREFIX, OPEN_PREFIX } from '../../codec/doors.ts';
import { AddOnChannel, ExtensionOp, extension } from '../../codec/layouts/extension.ts';
import type { Outbox } from './outbox.ts';

const MAX_NAME_BYTES = 255;

/** The doors as they stand where `player` is. */
export function sendDoors(out: Outbox, world: World, player: number, isWhole: boolean): void {
  const send = (prefix: string, bytes: Uint8Array): void => {
    const payload = bytes.length > 0 ? bytes : undefined;
    out.packet(extension, { op: ExtensionOp.addOnReceive, prefix, channel: AddOnChannel.whisper, payload });
  };
  const [instance, obstacles] = [instanceOf(world, player), obstaclesOf(world, player)];
  const doors = [...(obstacles?.doors.byName.values() ?? [])];
  if (isWhole) {
    const name = instance ? world.components.Instance.template[instance].name : '';
    send(INSTANCE_PREFIX, UTF8.encode(cutToFit(plainText(name), MAX_NAME_BYTES, UTF8)));
    send(DOORS_PREFIX, encodeDoors(doors));
  }
  if (obstacles && doors.length > 0) send(OPEN_PREFIX, encodeOpen(doors.map((door) => obstacles.isDoorOpen(door))));
}

import type { MoveRequest, Request } from '../../../engine/commands.ts';
import { CharacterOp, MoveFlag } from '../../../protocol/aupacket/layouts/character.ts';
import { ItemOp } from '../../../protocol/aupacket/layouts/item.ts';
import { DialogOp } from '../../../protocol/aupacket/layouts/npc.ts';
import { ManagerOp } from '../../../protocol/aupacket/layouts/session.ts';
import { decodePacket, type FieldsOf } from '../../../protocol/aupacket/packets.ts';

/** Who asks is known from the connection, so only a move, which R-MOVE-4 checks, keeps the id in the packet. */
export function decodeRequest(bytes: Uint8Array): Request | undefined {
  const { name, fields } = decodePacket(bytes);
  switch (name) {
    case 'move':
      return moveRequest(fields);
    case 'action':
      return { kind: 'attack', targetId: fields.targetCid ?? 0 };
    case 'item':
      return fields.op === ItemOp.pickUp ? { kind: 'pickUp', pileId: fields.iid ?? 0 } : undefined;
    case 'character':
      if (fields.op === CharacterOp.emote) return { kind: 'emote', emote: fields.emote ?? 0 };
      return fields.op === CharacterOp.resurrect ? { kind: 'resurrect' } : undefined;
    case 'charManager':
      return fields.op === ManagerOp.mapLoaded ? { kind: 'enter' } : undefined;
    case 'dialog':
      return fields.op === DialogOp.request ? { kind: 'talk', npcId: fields.event?.sourceId ?? 0 } : undefined;
    default:
      return undefined;
  }
}

function moveRequest(fields: FieldsOf<'move'>): MoveRequest {
  const { cid, position, destination, followCid, followDistance, moveFlags, direction, nextAction } = fields;
  const flags = moveFlags ?? 0;
  // A relay repeats the request's fields. Those of a plain click are the ones that the server's own moves have.
  const isPlainClick =
    (moveFlags === MoveFlag.running || moveFlags === 0) &&
    direction === 0 &&
    (followCid ?? followDistance ?? nextAction) === undefined;
  return {
    kind: 'move',
    named: cid,
    claim: position,
    destination: flags & MoveFlag.stopped ? undefined : destination,
    running: (flags & MoveFlag.running) !== 0,
    echo: isPlainClick ? undefined : { followCid, followDistance, moveFlags, direction, nextAction },
  };
}

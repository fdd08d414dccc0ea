// Portals (0x31), and the free return of a round-trip scroll.

import { codePage } from '../../../../base/code-page.ts';
import type { Request } from '../../../../engine/commands.ts';
import type { EventsByFeature } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { ItemOp, item } from '../../codec/layouts/item.ts';
import { EventKind } from '../../codec/layouts/npc.ts';
import { PORTAL_FUNCTION, TeleportOp, teleport } from '../../codec/layouts/teleport.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import type { Outbox } from './outbox.ts';

export function portalRequest({ op, event, pointName = new Uint8Array(0) }: FieldsOf<'teleport'>): Request | undefined {
  const portalId = event?.sourceId ?? 0;
  if (op === TeleportOp.open) return { kind: 'openPortal', portalId };
  if (op === TeleportOp.leaveArena) return { kind: 'leaveArena', portalId };
  if (op !== TeleportOp.travel) return undefined;
  // In CP949, whatever encoding the connection's other text has.
  const zero = pointName.indexOf(0);
  return {
    kind: 'travel',
    portalId,
    endName: codePage('cp949').decode(zero < 0 ? pointName : pointName.subarray(0, zero)),
  };
}

export function sendTravel(out: Outbox, cid: number, event: EventsByFeature['travel']): void {
  switch (event.kind) {
    case 'portalOpened': {
      const source = { kind: EventKind.scenery, sourceId: event.portalId, function: PORTAL_FUNCTION };
      return out.packet(teleport, { op: TeleportOp.opened, event: source, cid });
    }
    case 'tripBegun':
      return out.packet(teleport, { op: TeleportOp.begun, cid, position: event.to });
    case 'tripEnded':
      return out.packet(teleport, { op: TeleportOp.ended, cid });
    case 'tripRefused':
      return out.packet(teleport, { op: TeleportOp.calledOff, cid });
    default:
      return out.packet(item, { op: ItemOp[event.kind], ownerCid: cid });
  }
}

/** For a client that has just entered, or has missed packets. */
export function sendHeldReturn(out: Outbox, { components }: World, player: number): void {
  if (components.Traveller.returnTo[player]) sendTravel(out, components.Identity.id[player], { kind: 'returnGained' });
}

import { packetLayout } from '../codec.ts';
import { bytes, fixedBytes, i8, i32, mini, vec3 } from '../fields.ts';
import { eventRef } from './npc.ts';

export const TeleportOp = { travel: 0, begun: 1, calledOff: 2, open: 4, opened: 5, leaveArena: 7, ended: 8 } as const;
/** In the `event` that names a portal. */
export const PORTAL_FUNCTION = 8;

/** `pointName` is in CP949, so it stays bytes. */
export const teleport = packetLayout('teleport', 0x31, 1, {
  op: i8,
  event: mini(eventRef),
  cid: i32,
  pointName: fixedBytes(33),
  position: vec3,
  disabledPoints: bytes,
});

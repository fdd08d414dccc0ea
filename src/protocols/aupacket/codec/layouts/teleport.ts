import { packetLayout } from '../codec.ts';
import { bytes, fixedBytes, i8, i32, mini, vec3 } from '../fields.ts';
import { eventRef } from './npc.ts';

/** `pointName` is in CP949, so it stays bytes. */
export const teleport = packetLayout('teleport', 0x31, 1, {
  op: i8,
  event: mini(eventRef),
  cid: i32,
  pointName: fixedBytes(33),
  position: vec3,
  disabledPoints: bytes,
});

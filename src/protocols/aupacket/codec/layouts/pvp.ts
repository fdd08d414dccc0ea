import { packetLayout } from '../codec.ts';
import { fixedText, i8, i32 } from '../fields.ts';

/** Players never fight each other here, so the only one sent is this, at world entry. */
export const IN_A_SAFE_REGION = { op: 0, wins: 0, losses: 0, mode: 1, status: 0 } as const;

export const pvp = packetLayout('pvp', 0x4a, 2, {
  op: i8,
  cid: i32,
  otherCid: i32,
  wins: i32,
  losses: i32,
  mode: i8,
  status: i8,
  won: i8,
  text: fixedText(33),
  longText: fixedText(49),
});

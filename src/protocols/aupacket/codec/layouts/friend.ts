import { packetLayout } from '../codec.ts';
import { fixedBytes, fixedText, i8, i16, i32, numbers, u32 } from '../fields.ts';

export const FriendOp = {
  add: 1,
  ask: 2,
  decline: 3,
  remove: 4,
  setBlocks: 5,
  online: 6,
  locate: 7,
  failed: 8,
  endOfList: 9,
  ownIgnoreList: 15,
} as const;
export const FriendFlag = { friend: 0x0200_0000, online: 0x0010_0000 } as const;
/** More bits of `flags`: what is blocked from a contact. */
export const BlockFlag = { whispers: 0x1, trades: 0x2, invitations: 0x4 } as const;
export const FriendResult = { alreadyListed: 1, absent: 2, listFull: 3, badName: 4 } as const;
export const NO_REGION = -1;

export const friend = packetLayout('friend', 0x2b, 4, {
  op: i8,
  cid: i32,
  name: fixedText(33),
  flags: u32,
  region: i32,
  mentor: i32,
  result: i32,
});

/** The client's own list, which shares its type with `friend`. `names` is 30 names of 33 bytes. */
export const ignoreList = Object.assign(
  packetLayout('ignoreList', 0x2b, 4, {
    op: i8,
    cid: i32,
    count: i16,
    names: fixedBytes(990),
    flags: numbers(u32, 30),
  }),
  { whenOp: FriendOp.ownIgnoreList },
);

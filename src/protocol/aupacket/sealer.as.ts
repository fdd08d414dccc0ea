// AssemblyScript, compiled by `npm run build`. `sealer.ts` owns the memory and is the only caller.
//
// A key slot holds 18 subkeys, four S-boxes, and then the encryption of the zero block.
// Every call first copies its slot to address 0. Reading a cold schedule in order is far cheaper than missing on
// it at random during the rounds, and a fixed address saves an addition in every lookup.

const LAST_SUBKEY: usize = 17 * 4;
const S0: usize = 18 * 4;
const S1: usize = S0 + 1024;
const S2: usize = S1 + 1024;
const S3: usize = S2 + 1024;
const SEALED_ZERO: usize = S3 + 1024;
const SLOT_BYTES: usize = SEALED_ZERO + 8;

const FRAME_START: u8 = 0xa1;
const FRAME_END: u8 = 0xaf;
const FRAME_HEADER: usize = 9;

@inline
function mix(word: u32): u32 {
  const a = load<u32>((word >>> 22) & 0x3fc, S0);
  const b = load<u32>((word >>> 14) & 0x3fc, S1);
  const c = load<u32>((word >>> 6) & 0x3fc, S2);
  const d = load<u32>((word << 2) & 0x3fc, S3);
  return ((a + b) ^ c) + d;
}

/** Encrypts when walking the subkeys forwards, and decrypts when walking them backwards. */
function runBlock(block: u64, subkey: usize, step: i32): u64 {
  let left = <u32>block ^ load<u32>(subkey);
  let right = <u32>(block >>> 32);
  for (let round = 0; round < 16; round += 2) {
    right ^= mix(left) ^ load<u32>(subkey + step);
    subkey += 2 * step;
    left ^= mix(right) ^ load<u32>(subkey);
  }
  return ((<u64>left) << 32) | (right ^ load<u32>(subkey + step));
}

/** Turns the digits of π at address 0 into the schedule of a key, and keeps it in `slot`. */
export function scheduleKey(slot: usize, key: usize, keyBytes: usize): void {
  // `at ^ 3` because the key is read as big-endian words.
  for (let at: usize = 0; at < S0; at++) store<u8>(at ^ 3, load<u8>(at ^ 3) ^ load<u8>(key + (at % keyBytes)));
  let block: u64 = 0;
  for (let at: usize = 0; at < SEALED_ZERO; at += 8) {
    block = runBlock(block, 0, 4);
    store<u64>(at, block);
  }
  store<u64>(SEALED_ZERO, runBlock(0, 0, 4));
  memory.copy(slot, 0, SLOT_BYTES);
}

export function decrypt(slot: usize, data: usize, bytes: usize): void {
  memory.copy(0, slot, SLOT_BYTES);
  for (let at = data; at < data + bytes; at += 8) store<u64>(at, runBlock(load<u64>(at), LAST_SUBKEY, -4));
}

/** Encrypts, in place, the blocks at four addresses. Their rounds overlap, which hides each other's latency. */
@inline
function encryptFour(addresses: usize): void {
  const first = load<u32>(0);
  let leftA = load<u32>(load<u32>(addresses, 0)) ^ first;
  let leftB = load<u32>(load<u32>(addresses, 4)) ^ first;
  let leftC = load<u32>(load<u32>(addresses, 8)) ^ first;
  let leftD = load<u32>(load<u32>(addresses, 12)) ^ first;
  let rightA = load<u32>(load<u32>(addresses, 0), 4);
  let rightB = load<u32>(load<u32>(addresses, 4), 4);
  let rightC = load<u32>(load<u32>(addresses, 8), 4);
  let rightD = load<u32>(load<u32>(addresses, 12), 4);
  for (let subkey: usize = 4; subkey < LAST_SUBKEY; subkey += 8) {
    const odd = load<u32>(subkey);
    rightA ^= mix(leftA) ^ odd;
    rightB ^= mix(leftB) ^ odd;
    rightC ^= mix(leftC) ^ odd;
    rightD ^= mix(leftD) ^ odd;
    const even = load<u32>(subkey, 4);
    leftA ^= mix(rightA) ^ even;
    leftB ^= mix(rightB) ^ even;
    leftC ^= mix(rightC) ^ even;
    leftD ^= mix(rightD) ^ even;
  }
  const last = load<u32>(LAST_SUBKEY);
  storeBlock(load<u32>(addresses, 0), rightA ^ last, leftA);
  storeBlock(load<u32>(addresses, 4), rightB ^ last, leftB);
  storeBlock(load<u32>(addresses, 8), rightC ^ last, leftC);
  storeBlock(load<u32>(addresses, 12), rightD ^ last, leftD);
}

@inline
function storeBlock(address: usize, low: u32, high: u32): void {
  store<u32>(address, low);
  store<u32>(address, high, 4);
}

/**
 * Writes one server frame for each of `count` packets to `out`, and gives their total size.
 * `queue` lists the packets' offsets from `packets`. `pending` is scratch: 4 bytes a block, and 32 more.
 */
export function seal(
  slot: usize,
  packets: usize,
  queue: usize,
  count: usize,
  counter: u32,
  pending: usize,
  out: usize,
): usize {
  memory.copy(0, slot, SLOT_BYTES);
  const sealedZero = load<u64>(SEALED_ZERO);
  const spareBlock = pending;
  const firstPending = spareBlock + 8;

  let nextPending = firstPending;
  let at = out;
  for (let entry = queue; entry < queue + 4 * count; entry += 4) {
    let from = packets + load<u32>(entry);
    const padded: usize = (load<u32>(from, 1) + 7) & ~7;
    store<u8>(at, FRAME_START);
    store<u32>(at, FRAME_HEADER + padded + 1, 1);
    store<u32>(at, counter++, 5);
    at += FRAME_HEADER;
    // ECB seals equal blocks alike, and every header has a zero block, so those skip the rounds.
    for (const end = from + padded; from < end; from += 8, at += 8) {
      const block = load<u64>(from);
      store<u64>(at, select<u64>(block, sealedZero, block != 0));
      store<u32>(nextPending, at);
      nextPending += (<usize>(block != 0)) << 2;
    }
    store<u8>(at++, FRAME_END);
  }

  for (let filler: usize = 0; filler < 12; filler += 4) store<u32>(nextPending + filler, spareBlock);
  for (let four = firstPending; four < nextPending; four += 16) encryptFour(four);
  return at - out;
}

// AssemblyScript, compiled by `npm run build`. `sealer.ts` owns the memory and is the only caller.
//
// A key slot holds 18 subkeys, four S-boxes, and then the common blocks as that key seals them.
// Every call first copies its slot to address 0. Reading a cold schedule in order is far cheaper than missing on
// it at random during the rounds, and a fixed address saves an addition in every lookup.

const LAST_SUBKEY: usize = 17 * 4;
const S0: usize = 18 * 4;
const S1: usize = S0 + 1024;
const S2: usize = S1 + 1024;
const S3: usize = S2 + 1024;
const SEALED_COMMON: usize = S3 + 1024;
const MAX_COMMON: usize = 128;
const SLOT_BYTES: usize = SEALED_COMMON + 8 * MAX_COMMON;

// Scratch after the slot in use. A quad is four blocks: 32 bytes of offsets, then their left and right halves.
const QUADS: usize = 82 * 64;
const QUAD_BYTES: usize = 64;
const MAX_QUADS: usize = 64;
const LEFT: usize = 32;
const RIGHT: usize = 48;

// After the quads come the common blocks in clear, of which the first is zero, then a hash table of their indexes.
const COMMON: usize = QUADS + MAX_QUADS * QUAD_BYTES;
const PLACES: usize = COMMON + 8 * MAX_COMMON;
const HASH_BITS: u64 = 12;
const LAST_HASH: usize = (1 << <usize>HASH_BITS) - 1;

const FRAME_START: u8 = 0xa1;
const FRAME_END: u8 = 0xaf;
const FRAME_HEADER: usize = 9;
const FRAME_HEADER_32: usize = 7;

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
  for (let at: usize = 0; at < SEALED_COMMON; at += 8) {
    block = runBlock(block, 0, 4);
    store<u64>(at, block);
  }
  store<u64>(SEALED_COMMON, runBlock(0, 0, 4));
  memory.copy(slot, 0, SLOT_BYTES);
}

export function decrypt(slot: usize, data: usize, bytes: usize): void {
  memory.copy(0, slot, SEALED_COMMON);
  for (let at = data; at < data + bytes; at += 8) store<u64>(at, runBlock(load<u64>(at), LAST_SUBKEY, -4));
}

@inline
function hashOf(block: u64): usize {
  return <usize>((block * 0x9e3779b97f4a7c15) >>> (64 - HASH_BITS));
}

/** Call this when the common blocks have changed. On a hash collision, the earlier block wins. */
export function indexCommon(): void {
  memory.fill(PLACES, 0, LAST_HASH + 1);
  for (let place = <i32>MAX_COMMON - 1; place >= 0; place--) store<u8>(hashOf(load<u64>(8 * place, COMMON)), place, PLACES);
}

export function sealCommon(slot: usize, pending: usize): void {
  memory.copy(0, slot, SEALED_COMMON);
  memory.copy(slot + SEALED_COMMON, COMMON, 8 * MAX_COMMON);
  for (let place: usize = 0; place < MAX_COMMON; place++) store<u32>(pending + 4 * place, slot + SEALED_COMMON + 8 * place);
  encryptQuads(pending, pending + 4 * MAX_COMMON);
}

/** Keeps a quad's new left halves, and each of their bytes as a 16-bit offset into an S-box. */
@inline
function setLeft(quad: usize, left: v128): void {
  v128.store(quad, i16x8.shl(i16x8.extend_low_i8x16_u(left), 2));
  v128.store(quad, i16x8.shl(i16x8.extend_high_i8x16_u(left), 2), 16);
  v128.store(quad, left, LEFT);
}

/** `mix` of four words. There is no gather instruction, so each lane is loaded alone. */
@inline
function mixQuad(quad: usize): v128 {
  let a = v128.load32_zero(load<u16>(quad, 6), S0);
  a = v128.load32_lane(load<u16>(quad, 14), a, 1, S0);
  a = v128.load32_lane(load<u16>(quad, 22), a, 2, S0);
  a = v128.load32_lane(load<u16>(quad, 30), a, 3, S0);
  let b = v128.load32_zero(load<u16>(quad, 4), S1);
  b = v128.load32_lane(load<u16>(quad, 12), b, 1, S1);
  b = v128.load32_lane(load<u16>(quad, 20), b, 2, S1);
  b = v128.load32_lane(load<u16>(quad, 28), b, 3, S1);
  let c = v128.load32_zero(load<u16>(quad, 2), S2);
  c = v128.load32_lane(load<u16>(quad, 10), c, 1, S2);
  c = v128.load32_lane(load<u16>(quad, 18), c, 2, S2);
  c = v128.load32_lane(load<u16>(quad, 26), c, 3, S2);
  let d = v128.load32_zero(load<u16>(quad, 0), S3);
  d = v128.load32_lane(load<u16>(quad, 8), d, 1, S3);
  d = v128.load32_lane(load<u16>(quad, 16), d, 2, S3);
  d = v128.load32_lane(load<u16>(quad, 24), d, 3, S3);
  return i32x4.add(v128.xor(i32x4.add(a, b), c), d);
}

@inline
function loadPair(addresses: usize): v128 {
  return v128.load64_lane(load<u32>(addresses, 4), v128.load64_zero(load<u32>(addresses)), 1);
}

@inline
function storePair(addresses: usize, blocks: v128): void {
  v128.store64_lane(load<u32>(addresses), blocks, 0);
  v128.store64_lane(load<u32>(addresses, 4), blocks, 1);
}

/**
 * Encrypts, in place, the blocks whose addresses are listed from `first` to `end`, four to a quad.
 * A round must wait for the one before, so each is done for all quads at once, which the processor overlaps.
 */
function encryptQuads(first: usize, end: usize): void {
  let quadsEnd = QUADS;
  for (let addresses = first; addresses < end; addresses += 16, quadsEnd += QUAD_BYTES) {
    const front = loadPair(addresses);
    const back = loadPair(addresses + 8);
    setLeft(quadsEnd, v128.xor(i32x4.shuffle(front, back, 0, 2, 4, 6), v128.load32_splat(0)));
    v128.store(quadsEnd, i32x4.shuffle(front, back, 1, 3, 5, 7), RIGHT);
  }

  for (let subkey: usize = 4; subkey < LAST_SUBKEY; subkey += 4) {
    const key = v128.load32_splat(subkey);
    for (let quad = QUADS; quad < quadsEnd; quad += QUAD_BYTES) {
      const right = v128.xor(v128.load(quad, RIGHT), key);
      v128.store(quad, v128.load(quad, LEFT), RIGHT);
      setLeft(quad, v128.xor(right, mixQuad(quad)));
    }
  }

  for (let addresses = first, quad = QUADS; addresses < end; addresses += 16, quad += QUAD_BYTES) {
    const low = v128.xor(v128.load(quad, RIGHT), v128.load32_splat(LAST_SUBKEY));
    const high = v128.load(quad, LEFT);
    storePair(addresses, i32x4.shuffle(low, high, 0, 4, 1, 5));
    storePair(addresses + 8, i32x4.shuffle(low, high, 2, 6, 3, 7));
  }
}

/**
 * Writes one server frame for each of `count` packets to `out`, and returns their total size. `queue` lists the
 * packets' offsets from `packets`. `pending` is scratch: 4 bytes a block, and 32 more. Unless `sealCommon` has been
 * called for the slot since `indexCommon`, only the zero block is cached. `is32Bit` is a constant, so each inlined copy
 * has the code of only one dialect.
 */
@inline
function sealFrames(
  slot: usize,
  packets: usize,
  queue: usize,
  count: usize,
  counter: u32,
  pending: usize,
  out: usize,
  knowsCommon: bool,
  is32Bit: bool,
  tick: u32,
): usize {
  memory.copy(0, slot, SLOT_BYTES);
  const hashMask = select<usize>(LAST_HASH, 0, knowsCommon);
  const spareBlock = pending;
  const firstPending = spareBlock + 8;

  let nextPending = firstPending;
  let at = out;
  for (let entry = queue; entry < queue + 4 * count; entry += 4) {
    let from = packets + load<u32>(entry);
    const padded: usize = ((is32Bit ? <u32>load<u16>(from, 1) : load<u32>(from, 1)) + 7) & ~7;
    store<u8>(at, FRAME_START);
    if (is32Bit) {
      store<u16>(at, FRAME_HEADER_32 + padded + 1, 1);
      store<u32>(at, counter++, 3);
      at += FRAME_HEADER_32;
      // Writing into the shared staged packet is safe, because each recipient overwrites the timestamp.
      store<u32>(from, tick, 9);
    } else {
      store<u32>(at, FRAME_HEADER + padded + 1, 1);
      store<u32>(at, counter++, 5);
      at += FRAME_HEADER;
    }
    // ECB encrypts equal blocks alike, so common blocks are copied from the cache and skip the rounds.
    for (const end = from + padded; from < end; from += 8, at += 8) {
      const block = load<u64>(from);
      const place = (<usize>load<u8>(hashOf(block) & hashMask, PLACES)) << 3;
      const isRare = <u64>(block != load<u64>(place, COMMON));
      // Select with a mask, because the compiler would turn a conditional into an unpredictable branch.
      store<u64>(at, block ^ ((block ^ load<u64>(place, SEALED_COMMON)) & (isRare - 1)));
      store<u32>(nextPending, at);
      nextPending += (<usize>isRare) << 2;
    }
    store<u8>(at++, FRAME_END);
  }

  for (let filler: usize = 0; filler < 12; filler += 4) store<u32>(nextPending + filler, spareBlock);
  for (let first = firstPending; first < nextPending; first += 16 * MAX_QUADS) {
    encryptQuads(first, min(nextPending, first + 16 * MAX_QUADS));
  }
  return at - out;
}

export function seal(
  slot: usize,
  packets: usize,
  queue: usize,
  count: usize,
  counter: u32,
  pending: usize,
  out: usize,
  knowsCommon: bool,
): usize {
  return sealFrames(slot, packets, queue, count, counter, pending, out, knowsCommon, false, 0);
}

/** Like `seal`, for a 32-bit client. Each packet gets `tick` as its timestamp. */
export function seal32(
  slot: usize,
  packets: usize,
  queue: usize,
  count: usize,
  counter: u32,
  pending: usize,
  out: usize,
  knowsCommon: bool,
  tick: u32,
): usize {
  return sealFrames(slot, packets, queue, count, counter, pending, out, knowsCommon, true, tick);
}

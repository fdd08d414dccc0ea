// The parts of the spectator protocol that neither the shard nor `aushard inspect` needs.

import { gzipSync as gzip } from 'node:zlib';
import { BLOCK_BYTES } from '../../src/protocols/common/codec/blowfish.ts';
import { toUtf8 } from '../../src/protocols/spectator/codec/fields.ts';
import { type Block, SegmentWriter } from '../../src/protocols/spectator/codec/framing.ts';
import { runBlowfish, unseal } from '../../src/protocols/spectator/codec/wrapping.ts';

export function writeSegment(blocks: Iterable<Block>): Uint8Array {
  const writer = new SegmentWriter();
  for (const block of blocks) writer.add(block);
  return writer.take();
}

function seal(plain: Uint8Array, key: Uint8Array): Uint8Array {
  const padding = BLOCK_BYTES - (plain.length % BLOCK_BYTES);
  return runBlowfish('encrypt', key, Buffer.concat([plain, Buffer.alloc(padding, padding)]));
}

export const wrapSegment = (segment: Uint8Array, key: Uint8Array): Uint8Array => seal(gzip(segment), key);

/** Encrypts the segment key as a game's metadata publishes it. `gameId` is decimal digits. */
export const publishKey = (key: Uint8Array, gameId: string): string =>
  Buffer.from(seal(key, toUtf8(gameId))).toString('base64');

export const recoverKey = (published: string, gameId: string): Uint8Array =>
  unseal(Buffer.from(published, 'base64'), toUtf8(gameId));

import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decodeContent, encodeContent } from '../../src/protocols/spectator/codec/blocks.ts';
import { readBlocks } from '../../src/protocols/spectator/codec/framing.ts';
import { runBlowfish, unwrapSegment } from '../../src/protocols/spectator/codec/wrapping.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { publishKey, recoverKey, writeSegment } from '../support/spectator-codec.ts';

const VECTORS = 'protocol/other-vectors.json';

const CHECKS = {
  blocks({ hex, lead = '', expect }) {
    const blocks = [...readBlocks(fromHex(lead + hex))].slice(lead ? 1 : 0);
    assert.equal(
      blocks.map(({ marker, timeMs, type, param, content }) => ({
        marker,
        timeMs,
        type,
        param,
        content: toHex(content),
      })),
      expect,
    );
    if (!lead) assert.is(toHex(writeSegment(blocks)), hex);
  },
  content({ hex, type, expect }) {
    const { name, fields, tail } = decodeContent({ type, content: fromHex(hex) });
    assert.equal(Object.fromEntries(Object.keys(expect).map((key) => [key, fields[key]])), expect);
    assert.is(tail.length, 0);
    assert.is(toHex(encodeContent(name, { ...fields, stamp: undefined }).content), hex);
  },
  cipher({ hex, key, expect }) {
    assert.is(toHex(runBlowfish('encrypt', fromHex(key), fromHex(hex))), expect.encrypted);
    assert.is(toHex(runBlowfish('decrypt', fromHex(key), fromHex(expect.encrypted))), hex);
  },
  'wrapped-segment'({ hex, gameId, encryptionKey, expect }) {
    const key = recoverKey(encryptionKey, gameId);
    assert.equal({ segmentKey: toHex(key), segment: toHex(unwrapSegment(fromHex(hex), key)) }, expect);
    assert.is(publishKey(key, gameId), encryptionKey);
  },
};

needsReference(test, VECTORS)('every spectator vector passes', () => {
  const vectors = JSON.parse(readFileSync(referencePath(VECTORS), 'utf8')).spectator;
  assert.equal(new Set(vectors.map(({ layer }) => layer)), new Set(Object.keys(CHECKS)));
  for (const vector of vectors) {
    try {
      CHECKS[vector.layer](vector);
    } catch (error) {
      throw Object.assign(error, { message: `${vector.id}: ${error.message}` });
    }
  }
});

test.run();

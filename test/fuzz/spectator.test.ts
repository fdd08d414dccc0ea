import { gzipSync as gzip } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { readIndex } from '../../src/client/spectator/clip.ts';
import { Playback } from '../../src/client/spectator/playback.ts';
import { transcribe } from '../../src/client/spectator/transcript.ts';
import { decodeContent, encodeContent } from '../../src/protocols/spectator/codec/blocks.ts';
import { readCapture } from '../../src/protocols/spectator/codec/capture.ts';
import { readBlocks } from '../../src/protocols/spectator/codec/framing.ts';
import { LAYOUTS } from '../../src/protocols/spectator/codec/layouts.ts';
import { runBlowfish, unwrapSegment } from '../../src/protocols/spectator/codec/wrapping.ts';
import { Arena, PREY } from '../support/arena.ts';
import { film } from '../support/filming.ts';
import { fuzz } from '../support/seeded.ts';
import { wrapSegment, writeSegment } from '../support/spectator-codec.ts';
import { attempt, damaged, edits, noise, tally } from './damage.ts';

function sampleClip() {
  const arena = new Arena({ monsters: [PREY] });
  const player = arena.join();
  const finish = film(arena, { kind: 'place', x: 0, z: 0 });
  player.ask({ kind: 'chat', text: 'hello' });
  player.slay(arena.monsters[0]);
  player.runTo({ x: 900, y: 0, z: 0 });
  arena.wait(1_000);
  return finish();
}

const clip = sampleClip();
const outcomeOf = (read) => ('refusal' in attempt(MalformedError, read) ? 'refused' : 'read');

test('any blocks come back as they were written', () => {
  const near = fc.oneof(fc.nat(300), fc.nat(14_400_000));
  const block = fc.record(
    { timeMs: near, type: fc.nat(2), param: near, content: noise(300) },
    { noNullPrototype: true },
  );
  fuzz(
    fc.property(fc.array(block), (blocks) => {
      const read = [...readBlocks(writeSegment(blocks))];
      assert.equal(
        read.map(({ timeMs, type, param, content }) => ({ timeMs, type, param, content })),
        blocks,
      );
    }),
    100,
  );
});

test('any waypoints come back as they were written', () => {
  const steps = fc.oneof(fc.integer({ min: -140, max: 140 }), fc.integer({ min: -32_768, max: 32_767 }));
  const waypoints = fc.array(fc.tuple(steps, steps), { minLength: 1, maxLength: 127, size: 'max' });
  const unit = fc.record(
    { entity: fc.nat(), teleport: fc.nat(255), waypoints },
    { requiredKeys: ['entity', 'waypoints'], noNullPrototype: true },
  );
  fuzz(
    fc.property(fc.array(unit, { maxLength: 3 }), (units) => {
      assert.equal(decodeContent(encodeContent('waypoints', { stampSeconds: 0, units })).fields.units, units);
    }),
    100,
  );
});

test('every layout reads any content or reports it, and can write what it has read', () => {
  const seen = tally();
  // Mostly zeros, so that counts and lengths are often small enough to be met.
  const sparse = fc
    .tuple(fc.nat(600), edits())
    .map(([size, changes]) => damaged(new Uint8Array(size).fill(4, 0, 1), changes));
  for (const [name, { type }] of Object.entries(LAYOUTS)) {
    fuzz(
      fc.property(fc.oneof(noise(24), noise(600), sparse), (content) => {
        const read = decodeContent({ type, content });
        seen.add(read.name);
        if (read.name !== 'malformed') assert.is(decodeContent(encodeContent(name, read.fields)).name, name);
        assert.ok(decodeContent({ type: 0xfe, content }).tail.length <= content.length);
      }),
      60,
    );
  }
  seen.expect('malformed', ...Object.keys(LAYOUTS));
});

test('a spoiled segment is read or refused, by inspect and by the reader of clips', () => {
  const seen = tally();
  fuzz(
    fc.property(fc.nat(1), edits(), (index, changes) => {
      const bytes = damaged(clip.segments[index].bytes, changes);
      const spoiled = { ...clip, segments: clip.segments.with(index, { ...clip.segments[index], bytes }) };
      const outcome = outcomeOf(() => [...readCapture(bytes, {})]);
      assert.is(
        outcomeOf(() => transcribe(spoiled)),
        outcome,
      );
      outcomeOf(() => {
        const playback = new Playback(spoiled);
        playback.seek(clip.durationMs);
        playback.figures();
      });
      seen.add(outcome);
    }),
    400,
  );
  seen.expect('read', 'refused');
});

test('a spoiled index gives the lines before the damage', () => {
  const seen = tally();
  const lines = clip.segments.map((segment) => JSON.stringify({ ...segment, file: 'a', bytes: undefined }));
  fuzz(
    fc.property(edits(), (changes) => {
      const entries = readIndex(damaged(Buffer.from(lines.join('\n')), changes));
      for (const { centre, endMs, scale } of entries) assert.ok(Number.isFinite(centre.x + endMs + scale));
      seen.add(entries.length);
    }),
    200,
  );
  seen.expect(0, 1, 2);
});

test('a wrapped segment that is spoiled, inside or out, is refused or comes out whole', () => {
  const [seen, key, { bytes }] = [tally(), Uint8Array.of(1, 2, 3), clip.segments[1]];
  const sealed = (plain) => {
    const padding = 8 - (plain.length % 8);
    return runBlowfish('encrypt', key, Buffer.concat([plain, Buffer.alloc(padding, padding)]));
  };
  fuzz(
    fc.property(fc.boolean(), edits(0), (isInside, changes) => {
      const wrapped = isInside ? sealed(damaged(gzip(bytes), changes)) : damaged(wrapSegment(bytes, key), changes);
      const { value } = attempt(MalformedError, () => unwrapSegment(wrapped, key));
      if (value) assert.equal(value, bytes);
      seen.add(Boolean(value));
    }),
    150,
  );
  seen.expect(true, false);
});

test.run();

import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { UserError } from '../../src/base/errors.ts';
import { decodePacket } from '../../src/protocols/aupacket/codec/packets.ts';
import { checksumOf, EntryType } from '../../src/replay/format.ts';
import { readRecording } from '../../src/replay/reader.ts';
import { tempFolder } from '../support/folders.ts';
import { fuzzAsync } from '../support/seeded.ts';
import { damaged, edits, noise, refused, tally } from './damage.ts';
import { anyGroupRequest, anyRequest, hostile } from './hostile-packets.ts';
import { content, recordSample } from './sample-recording.ts';

const FIRST_LINE = Buffer.from('aushard recording 1\n');
const file = join(tempFolder(), 'case.rec');
const sample = await recordSample();

function entriesOf(bytes: Uint8Array): any[] {
  writeFileSync(file, bytes);
  return [...readRecording(file)];
}

/** Gives the report as `value`, or the `refusal`. A script that has been spoiled is logged to stderr. */
function replayed(bytes: Uint8Array) {
  writeFileSync(file, bytes);
  return replay(file, { loadContent: () => content, overrides: {}, verify: false }, () => {}).then(
    ({ report }) => ({ value: report, refusal: undefined }),
    (error) => refused(UserError, error),
  );
}

const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);

function encodeEntry(entry) {
  const framed = (type: number, ...parts: Uint8Array[]) =>
    Buffer.concat([Uint8Array.of(type), words(Buffer.concat(parts).length), ...parts]);
  if (entry?.kind === 'tick' && entry.spotCheck !== undefined) return framed(EntryType.tick, words(entry.spotCheck));
  if (entry?.kind === 'packet' && entry.bytes) return framed(EntryType.packet, words(entry.playerId), entry.bytes);
  return framed(EntryType.note, Buffer.from(JSON.stringify(entry) ?? ''));
}

const block = (bytes: Uint8Array) => Buffer.concat([words(bytes.length, ~bytes.length, checksumOf(bytes)), bytes]);
/** With good checksums, as another program or a faulty version might write it. */
const fileOf = (entries) => Buffer.concat([FIRST_LINE, ...entries.map((entry) => block(encodeEntry(entry)))]);

const entries = entriesOf(sample);
const indexOf = (kind: string) => entries.findIndex((entry) => (entry.order ?? entry).kind === kind);

const pathsIn = (value, path: string[]): string[][] =>
  typeof value === 'object' && value !== null
    ? [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))]
    : [path];

function withValue(original, path: (string | number)[], value: unknown) {
  const copy = structuredClone(original);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return copy;
}

/** `build` makes the file, so that a failure shows the few changes and not its thousands of bytes. */
async function fuzzReplays({ changes, build, quickRuns, checkReport = (_report) => {} }) {
  const outcomes = tally();
  await fuzzAsync(
    fc.asyncProperty(changes, async (change) => {
      const { value, refusal } = await replayed(build(change));
      if (value) checkReport(value);
      outcomes.add(refusal ? 'refused' : 'replayed');
    }),
    quickRuns,
  );
  outcomes.expect('replayed', 'refused');
}

test('the sample replays to its end, also as these tests write it', async () => {
  for (const bytes of [sample, fileOf(entries)]) {
    const { matches, isWhole, players } = (await replayed(bytes)).value;
    assert.equal({ matches, isWhole, players }, { matches: true, isWhole: true, players: 2 });
  }
});

test('a file that is cut or spoiled, or ends in noise, is refused or replays what was recorded', () => {
  const length = fc.oneof(fc.constantFrom(0, FIRST_LINE.length, sample.length), fc.nat(sample.length));
  return fuzzReplays({
    changes: fc.oneof(fc.record({ spoil: edits() }), fc.record({ length }), fc.record({ length, ending: noise(100) })),
    build: ({ spoil = [], length, ending = new Uint8Array(0) }) =>
      damaged(Buffer.concat([sample.subarray(0, length), ending]), spoil),
    quickRuns: 40,
    checkReport: ({ matches }) => assert.ok(matches, 'damage passed for a recording'),
  });
});

const anyIndex = fc.nat(entries.length - 1);

test('with good checksums, a file with a spoiled entry is refused or replayed', () =>
  fuzzReplays({
    changes: fc.tuple(anyIndex, edits()),
    build([index, spoil]) {
      const blocks = entries.map(encodeEntry).map((bytes, at) => block(damaged(bytes, at === index ? spoil : [])));
      return Buffer.concat([FIRST_LINE, ...blocks]);
    },
    quickRuns: 80,
  }));

test('with entries lost, moved, repeated or made up, a file is refused or replayed', () => {
  const packet = fc.record({ kind: fc.constant('packet'), playerId: fc.nat(3), bytes: hostile(anyRequest) });
  const splice = fc.record({
    at: anyIndex,
    lost: fc.nat(1),
    added: fc.array(fc.oneof(anyIndex, packet), { maxLength: 3 }),
  });
  const apply = (list, { at, lost, added }) =>
    list.toSpliced(at, lost, ...added.map((entry) => (typeof entry === 'number' ? entries[entry] : entry)));
  return fuzzReplays({
    changes: fc.array(splice, { minLength: 1, maxLength: 3 }),
    build: (splices) => fileOf(splices.reduce(apply, entries)),
    quickRuns: 25,
  });
});

test('with any packets about groups from two who are in a party and a trade, a file is refused or replayed', () => {
  const packet = fc.record({
    kind: fc.constant('packet'),
    playerId: fc.constantFrom(1, 2),
    bytes: hostile(anyGroupRequest),
  });
  const afterOpening =
    entries.findLastIndex(({ kind, bytes }) => kind === 'packet' && decodePacket(bytes).name === 'trade') + 1;
  return fuzzReplays({
    changes: fc.array(packet, { minLength: 1, maxLength: 8 }),
    build: (packets) => fileOf(entries.toSpliced(afterOpening, 0, ...packets)),
    quickRuns: 40,
  });
});

const isNews = ({ order }) => order?.kind === 'news';

function fuzzFields(isChosen: (entry) => boolean) {
  const notes = entries.flatMap((entry, at) => (isChosen(entry) ? [pathsIn(entry, [`${at}`])] : []));
  const path = fc.oneof(...notes.map((paths) => fc.constantFrom(...paths)));
  const value = fc.oneof(
    fc.constantFrom(undefined, null, '', 'constructor', [], {}, 0.5, -1, 0, 1, 2, 2 ** 31, 2 ** 53, 1e300),
    fc.integer({ min: -2, max: 500 }),
    fc.jsonValue({ maxDepth: 1 }),
  );
  return fuzzReplays({
    changes: fc.record({ path, value }),
    build: (change) => fileOf(withValue(entries, change.path, change.value)),
    quickRuns: 60,
  });
}

test('with any value in any field of a note, a file is refused or replayed', () =>
  fuzzFields((entry) => !['tick', 'packet'].includes(entry.kind) && !isNews(entry)));

test("with any value in any field of the realm's news, a file is refused or replayed", () => fuzzFields(isNews));

const admit = entries[indexOf('admit')];
const admitOf = (id: number) => withValue(admit, ['admission', 'profile', 'id'], id);
const comingAndGoing = Array.from({ length: 100 }, () => [admit, { kind: 'leave', playerId: 1 }]).flat();

for (const [what, list, cause] of [
  ['an opening with no tables', withValue(entries, [0, 'tables'], undefined), /tables/],
  ['a second opening', entries.toSpliced(1, 0, entries[0]), /opens twice/],
  ['a note of an unknown kind', entries.toSpliced(1, 0, { kind: 'rumour' }), /kind/],
  ['a billion monsters', withValue(entries, [indexOf('spawn'), 'order', 'count'], 1e9), /order\.count/],
  ['news of an unknown kind', withValue(entries, [indexOf('news'), 'order', 'news', 'kind'], 'gossip'), /news\.kind/],
  ['a malformed packet', withValue(entries, [indexOf('packet'), 'bytes'], Uint8Array.of(1)), /no packet can have/],
  ['a character that enters twice', entries.toSpliced(1, 0, admit), /character 1 enters twice/],
  ['far more players than its limit', entries.toSpliced(1, 0, ...[3, 4, 5].map(admitOf)), /limits\.players/],
  ['a hundred visits in one tick', entries.toSpliced(1, 0, ...comingAndGoing), /limits\.players/],
  ["a player with a monster's id", entries.toSpliced(1, 0, admitOf(0x5000_0000)), /profile\.id/],
] as const) {
  test(`a file with ${what} is called damaged, with the place and the cause`, async () => {
    const { refusal } = await replayed(fileOf(list));
    assert.match(refusal, /is damaged at byte \d+; cut it off there/);
    assert.match(refusal, cause);
  });
}

test('a block that claims over 256 MB is refused unread, even if the file is that long', () => {
  const length = 2 ** 28 + 1;
  writeFileSync(file, Buffer.concat([FIRST_LINE, words(length, ~length, 1)]));
  truncateSync(file, length + 100);
  assert.throws(() => [...readRecording(file)], /is damaged at byte 20;.*claims 268435457 bytes/);
});

test.run();

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { CLIENT_FRAME, SERVER_FRAME, sealFrame } from '../../src/protocols/aupacket/codec/frames.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const packet = (name: string, fields) => toHex(CATALOGUE.encode({ name, fields }));
const inspect = (...args: string[]) => aushard(['inspect', ...args]);

async function json(...args: string[]) {
  const { status, stdout, stderr } = await inspect(...args, '--json');
  assert.is(status, 0, stderr);
  return JSON.parse(stdout);
}

function fileOf(contents: string | Uint8Array) {
  const path = join(tempFolder(), 'capture');
  writeFileSync(path, contents);
  return path;
}

function assertRefused(result, status: number, message: RegExp) {
  assert.match(result.stderr, /^error: [^\n]+\n$/);
  assert.match(result.stderr, message);
  assert.is(result.status, status);
}

const OFFER = packet('trade', { op: 23, money: 2n ** 60n + 1n });
const PARTY = packet('party', { op: 0, members: [7, 8] });
const LISTED = [
  { name: 'trade', type: 7, offset: 0, size: 31, fields: { op: 23, money: '1152921504606846977' } },
  { name: 'party', type: 8, offset: 31, size: 35, fields: { op: 0, members: [7, 8] } },
];

const SERVER_KEY = '11'.repeat(32);
const CLIENT_KEY = '22'.repeat(32);
const frame = (hex: string, markers, counter: number, key: string) =>
  toHex(sealFrame(fromHex(hex), markers, counter, new Blowfish(fromHex(key))));
const FRAMES = frame(OFFER, CLIENT_FRAME, 5, CLIENT_KEY) + frame(PARTY, SERVER_FRAME, 6, SERVER_KEY);

function handshake(serverKey: string, clientKey: string) {
  const key = fromHex(clientKey);
  new Blowfish(fromHex(serverKey)).encrypt(key);
  return [packet('handshake', { op: 1, key: fromHex(serverKey) }), packet('handshake', { op: 2, key })];
}

const namesIn = async (...args: string[]) => (await json(...args)).map(({ name }) => name);

test('packets back to back are listed with their places and named fields', async () => {
  assert.equal(await json('--protocol', 'aupacket', '--hex', OFFER + PARTY), LISTED);
});

test('a file may hold raw bytes, or hex as any tool writes it', async () => {
  const hex = OFFER + PARTY;
  const pairs = hex.match(/../g);
  const spellings = {
    raw: fromHex(hex),
    'wrapped in mid-byte': `${hex.replace(/.{25}/g, '$&\r\n')}\r\n`,
    'C array': pairs.map((pair) => `0x${Number.parseInt(pair, 16).toString(16)}`).join(', '),
    escapes: pairs.map((pair) => `\\x${pair}`).join(''),
    'UTF-8 with a mark': `\ufeff${pairs.join(':').toUpperCase()}`,
    'UTF-16LE': Buffer.from(`\ufeff0X${hex}\r\n`, 'utf16le'),
    'UTF-16BE': Buffer.from(`\ufeff${pairs.join('-')}`, 'utf16le').swap16(),
  };
  for (const [name, contents] of Object.entries(spellings)) assert.equal(await json(fileOf(contents)), LISTED, name);
  assert.equal(JSON.parse((await aushard(['inspect', '-', '--json'], { input: hex })).stdout), LISTED);
  assert.equal(await json(fileOf('')), []);
});

test('raw bytes that begin like hex text are still raw bytes', async () => {
  // A heartbeat, with "ABC" where a DFC client leaves junk.
  const frame = fromHex('0a4142430f0000000002000000000078da030000000001');
  assert.equal((await json('--protocol', 'dfc', fileOf(frame)))[0].size, 23);
});

test('JSON keeps raw bytes, nested packets and floats that are not finite', async () => {
  const position = { x: Number.NaN, y: Number.NEGATIVE_INFINITY, z: 0.5 };
  const skills = [{ name: 'skill', fields: { action: { position }, buffArgs: Uint8Array.of(0, 255) } }];
  assert.equal((await json('--hex', packet('view', { skills })))[0].fields.skills, [
    {
      name: 'skill',
      fields: { action: { position: { x: 'NaN', y: '-Infinity', z: 0.5 } }, buffArgs: { hex: '00ff' } },
    },
  ]);
});

test('a type with no layout is listed as unknown, with its body', async () => {
  assert.equal(await json('--hex', `d6 16000000 06 ${'00'.repeat(13)} abcd 6b`), [
    { name: 'unknown', type: 6, offset: 0, size: 22, fields: { body: { hex: 'abcd' } } },
  ]);
});

test('frames are decrypted with the keys of the latest handshake before them', async () => {
  const earlier = handshake('33'.repeat(32), '44'.repeat(32));
  const listed = await json('--hex', [...earlier, ...handshake(SERVER_KEY, CLIENT_KEY), FRAMES].join(''));
  assert.equal(listed.slice(4), [
    { ...LISTED[0], offset: 232, size: 42, frame: { from: 'client', counter: 5 } },
    { ...LISTED[1], offset: 274, size: 50, frame: { from: 'server', counter: 6 } },
  ]);
});

test('keys may be given, and the server key unlocks the client key in a handshake', async () => {
  assert.equal(await namesIn('--hex', FRAMES, '--server-key', SERVER_KEY, '--client-key', CLIENT_KEY), [
    'trade',
    'party',
  ]);
  const [, clientHalf] = handshake(SERVER_KEY, CLIENT_KEY);
  assert.equal(await namesIn('--hex', clientHalf + FRAMES, '--server-key', SERVER_KEY), [
    'handshake',
    'trade',
    'party',
  ]);
});

test("a server's frames may be sealed with the client key", async () => {
  const hex = handshake(SERVER_KEY, CLIENT_KEY).join('') + frame(PARTY, SERVER_FRAME, 1, CLIENT_KEY);
  assert.is((await namesIn('--hex', hex)).at(-1), 'party');
});

test('a frame is listed as encrypted without its key, and refused with a wrong one', async () => {
  assert.equal((await json('--hex', FRAMES, '--client-key', CLIENT_KEY))[1], {
    name: 'encrypted',
    type: null,
    offset: 42,
    size: 50,
    frame: { from: 'server', counter: 6 },
    fields: {},
  });
  assertRefused(
    await inspect('--hex', FRAMES, '--server-key', CLIENT_KEY.replace('2', '3')),
    1,
    /offset 42: .*server key/,
  );
});

test('text is indented, with what is too long for a line below its name', async () => {
  const member = { name: 'A name that is long enough to fill the line', rank: 10, joinedAt: 1_700_000_000n, tid: 96 };
  assert.equal(
    (await inspect('--hex', PARTY + packet('guild', { member, battle: Uint8Array.of(1) }))).stdout.split('\n'),
    [
      'party (0x08) at offset 0, 35 bytes',
      '  op: 0',
      '  members: [7, 8]',
      'guild (0x15) at offset 35, 99 bytes',
      '  member:',
      `    name: "${member.name}"`,
      '    rank: 10',
      '    joinedAt: 1700000000',
      '    tid: 96',
      '  battle: <01>',
      '',
    ],
  );
});

test('text from a packet cannot steer the terminal', async () => {
  const software = 'é\x1b[2J\n\x7f\x9b\u202e\u{e0041}';
  const hex = packet('extension', { software });
  for (const { stdout } of [await inspect('--hex', hex), await inspect('--hex', hex, '--json')]) {
    assert.match(stdout, String.raw`"é\u001b[2J\n\u007f\u009b\u202e\udb40\udc41"`);
  }
  assert.is((await json('--hex', hex))[0].fields.software, software);
});

test('bad bytes are status 1 with their offset, after the packets before them unless JSON is asked for', async () => {
  const path = fileOf(OFFER.repeat(5_000) + PARTY.slice(0, -2));
  const asText = await inspect(path);
  assertRefused(asText, 1, /offset 155000: a packet claims 35 bytes, but 34 are left/);
  assert.is(asText.stdout.match(/^trade/gm).length, 5_000);
  const asJson = await inspect(path, '--json');
  assertRefused(asJson, 1, /offset 155000/);
  assert.is(asJson.stdout, '');

  assertRefused(await inspect('--hex', `${OFFER}00`), 1, /offset 31: 0x00 starts neither/);
  assertRefused(await inspect(fileOf(fromHex('d616'))), 1, /offset 0: the input ends inside the header/);
  assertRefused(await inspect('--hex', PARTY.replace(/08(0{6}07)/, '09$1')), 1, /in party, 9 bytes are needed/);
});

test('a file that is missing or too large is status 1', async () => {
  assertRefused(await inspect('absent.bin'), 1, /cannot read absent.bin: no such file/);
  assertRefused(await inspect(fileOf(new Uint8Array(2 ** 24 + 1))), 1, /larger than 16 MiB/);
});

test('wrong usage is status 2', async () => {
  assertRefused(await inspect(), 2, /nothing to inspect/);
  assertRefused(await inspect(fileOf(OFFER), '--hex', OFFER), 2, /not both/);
  assertRefused(await inspect('--hex', 'd61'), 2, /digits is odd/);
  assertRefused(await inspect('--hex', 'd6 16 0 0'), 2, /only one digit/);
  assertRefused(await inspect(fileOf(`${OFFER}\nd6 1g`)), 2, /capture:2: "g" is not a hex digit/);
  assertRefused(await inspect(fileOf(`${OFFER}\x1b[0m`)), 2, /"\\u001b" is not a hex digit/);
  assertRefused(await inspect('--hex', OFFER, '--server-key', 'abcd'), 2, /--server-key has 2 bytes/);
  assertRefused(await inspect('--hex', OFFER, '--protocol', 'telnet'), 2, /Allowed choices are aupacket/);
});

test.run();

import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { codePage } from '../../src/base/code-page.ts';
import { plainText, splitToFit, UTF8 } from '../../src/base/text.ts';

const CODE_PAGES = ['windows-1252', 'windows-1251', 'cp949', 'gbk', 'big5', 'shift_jis'];
const hexOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

test('a code page gives back any bytes that it has read, also through JSON', () => {
  for (const name of CODE_PAGES) {
    const encoding = codePage(name);
    const isKept = (bytes) =>
      hexOf(encoding.encode(JSON.parse(JSON.stringify(encoding.decode(bytes))))) === hexOf(bytes);
    for (let pair = 0x8000; pair <= 0xffff; pair++)
      if (!isKept(Uint8Array.of(pair >> 8, pair & 0xff))) assert.unreachable(`${name} loses ${pair.toString(16)}`);
    fc.assert(fc.property(fc.uint8Array({ maxLength: 40 }), isKept), { seed: 1, numRuns: 500 });
  }
});

test('a code page has one stand-in for each character that it lacks', () => {
  const sent = (name, text) => codePage(name).decode(codePage(name).encode(text));
  assert.is(hexOf(codePage('cp949').encode('안녕')), 'bec8b3e7');
  assert.is(sent('cp949', '안녕 Привет żó 🙂'), '안녕 Привет ?? ?');
  assert.is(sent('windows-1252', '안녕 żó€ 🙂\ufffd'), '?? ?ó€ ??');
});

test('plain text has no control or direction characters, and keeps what scripts and emoji need', () => {
  assert.is(plainText('a\r\nb\tc\u2028d\u0085e\0f\x1bg\x7fh'), 'a  b c d e f g h');
  assert.is(plainText('\u061c\u200e\u200f\u202a\u202e\u2066\u2069ok'), 'ok');
  for (const text of ['👨‍👩‍👧', 'می‌خواهم', 'שלום', 'e\u0301\u00a0']) assert.is(plainText(text), text);
});

test('text is cut between characters', () => {
  assert.equal(splitToFit('a안녕하', 4, codePage('cp949')), ['a안', '녕하']);
  assert.equal(splitToFit('é🙂🙂', 7, UTF8), ['é🙂', '🙂']);
  assert.equal(splitToFit('', 7, UTF8), []);
});

test.run();

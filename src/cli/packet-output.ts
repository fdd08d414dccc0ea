// Writes decoded packets as JSON and as text.
import { hexByte } from '../protocols/common/codec/bytes.ts';
import type { CapturedPacket } from '../protocols/common/codec/capture.ts';

const INDENT = '  ';
const LINE_WIDTH = 100;
const HEX_ROWS = /.{1,64}/g;
/** Controls that JSON lets through, and the characters that reorder or hide text. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

const escapeUnits = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function toJsonValue(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return { hex: toHex(value) };
  const isBeyondJson = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
  return isBeyondJson ? String(value) : value;
}

/** One line of JSON that is safe to print on a terminal. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, toJsonValue).replace(UNSAFE, escapeUnits);
}

function inline(value: unknown): string {
  if (typeof value === 'string') return toJson(value);
  if (value instanceof Uint8Array) return `<${toHex(value)}>`;
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const members = Object.entries(value).map(([name, member]) => `${name}: ${inline(member)}`);
  return `{${members.join(', ')}}`;
}

/** On one line if it fits, and otherwise with its parts indented below it. */
function describeField(name: string, value: unknown, indent: string): string {
  const line = `${indent}${name}: ${inline(value)}\n`;
  if (line.length <= LINE_WIDTH || typeof value !== 'object' || value === null) return line;
  if (!(value instanceof Uint8Array)) return `${indent}${name}:\n${describeFields(value, indent + INDENT)}`;
  return `${indent}${name}: ${value.length} bytes\n${toHex(value).replace(HEX_ROWS, `${indent}${INDENT}$&\n`)}`;
}

function describeFields(fields: object, indent: string): string {
  return Object.entries(fields)
    .map(([name, value]) => describeField(name, value, indent))
    .join('');
}

export function toText({ name, type, offset, size, dialect, frame, fields, tail }: CapturedPacket): string {
  const kind = (dialect ? `${dialect} ` : '') + (type === null ? name : `${name} (${hexByte(type)})`);
  const carrier = frame ? `, ${frame.from} frame ${frame.counter}` : '';
  return `${kind} at offset ${offset}, ${size} bytes${carrier}\n${describeFields({ ...fields, ...(tail && { tail }) }, INDENT)}`;
}

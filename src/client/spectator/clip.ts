// Loads a clip from its files, wherever they are.

import { MalformedError } from '../../base/errors.ts';
import {
  CLIP_FORMAT,
  type ClipHeader,
  HEADER_FILE,
  INDEX_FILE,
  type Segment,
  type SegmentEntry,
} from '../../contracts/clips.ts';
import { fromUtf8 } from '../../protocols/spectator/codec/fields.ts';

const FILES_AT_ONCE = 6;

export interface Clip {
  readonly header: ClipHeader;
  readonly segments: readonly Segment[];
  readonly durationMs: number;
}

/** Resolves to undefined for a missing file. */
export type ReadFile = (file: string) => Promise<Uint8Array | undefined>;

function parseJson<Value>(text: string): Partial<Value> | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stops at the first incomplete line, which a crash or a full disk may leave at the end. */
export function readIndex(bytes: Uint8Array): SegmentEntry[] {
  const entries: SegmentEntry[] = [];
  for (const line of fromUtf8(bytes).split('\n')) {
    const entry = parseJson<SegmentEntry>(line);
    const numbers = [entry?.startMs, entry?.endMs, entry?.scale, entry?.centre?.x, entry?.centre?.z];
    if (typeof entry?.file !== 'string' || !entry.names || !numbers.every(Number.isFinite)) break;
    entries.push(entry as SegmentEntry);
  }
  return entries;
}

export async function loadClip(read: ReadFile): Promise<Clip> {
  async function need(file: string): Promise<Uint8Array> {
    const bytes = await read(file);
    if (!bytes) throw new MalformedError(`${file} is missing`);
    return bytes;
  }
  const header = parseJson<ClipHeader>(fromUtf8(await need(HEADER_FILE)));
  if (header?.format !== CLIP_FORMAT || !header.subject)
    throw new MalformedError(`${HEADER_FILE} is damaged, or is not of format ${CLIP_FORMAT}`);
  const entries = readIndex((await read(INDEX_FILE)) ?? new Uint8Array(0));
  const segments: Segment[] = [];
  while (segments.length < entries.length) {
    const some = entries.slice(segments.length, segments.length + FILES_AT_ONCE);
    segments.push(...(await Promise.all(some.map(async (entry) => ({ ...entry, bytes: await need(entry.file) })))));
  }
  return { header: header as ClipHeader, segments, durationMs: segments.at(-1)?.endMs ?? 0 };
}

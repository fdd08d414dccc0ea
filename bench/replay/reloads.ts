import { deserialize } from 'node:v8';
import { UserError } from '../../src/base/errors.ts';
import { readRecording } from '../../src/replay/reader.ts';
import type { TableChange } from '../../src/roles/zone/journal.ts';
import type { Zone } from '../../src/roles/zone/zone.ts';
import type { Content } from '../../src/tables/content.ts';
import { applyPatch } from '../../src/tables/patch.ts';

function patched(content: Content, recorded: string, side: 'before' | 'after'): [TableChange, Content] {
  try {
    const change = deserialize(Buffer.from(recorded, 'base64')) as TableChange;
    return [change, applyPatch(content, change.patch, side)];
  } catch {
    throw new UserError('a reload in the recording is damaged; record again');
  }
}

/** The folders may hold the tables as any of the recording's reloads left them. This undoes those. */
export function rewindReloads(content: Content, file: string): Content {
  const changes: string[] = [];
  for (const entry of readRecording(file)) if (entry.kind === 'tables') changes.push(entry.change);
  return changes.reduceRight((later, change) => patched(later, change, 'before')[1], content);
}

export function repeatReload(zone: Zone, recorded: string): void {
  zone.swapTables(...patched(zone.world.content, recorded, 'after'));
}

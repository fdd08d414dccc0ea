import type { Folders } from './folders.ts';
import { headingOf, readSections, rowOf } from './formats/ini.ts';
import { CODE, DISTANCE, NATURAL } from './limits.ts';

/** What `charactertemplatepublic.ini` adds to a template. Its other values are stale (T-CHAR-5). */
export interface Body {
  /** Replaces a damaged name in the character table (T-CHAR-1). Empty unless the name is ASCII. */
  readonly spareName: string;
  readonly hitRange: number;
  readonly faces: number;
  readonly hairs: number;
}

const KEYS = ['Name', 'HitRange', 'FaceNum', 'HairNum'] as const;

export const DEFAULT_BODY: Body = { spareName: '', hitRange: 100, faces: 0, hairs: 0 };

export function readBodies(folders: Folders): Map<number, Body> {
  return folders.merge<number, Body>('charactertemplatepublic', (file, layer) => {
    for (const section of readSections(file, KEYS)) {
      const heading = headingOf(file, section);
      layer.put(heading, 'section', heading.requiredNumber('section', NATURAL), () => {
        const row = rowOf(file, section.line, section.pairs, KEYS);
        return {
          spareName: /^[ -~]+$/.test(row.text('Name')) ? row.text('Name') : '',
          hitRange: row.number('HitRange', DISTANCE) || DEFAULT_BODY.hitRange,
          faces: row.number('FaceNum', CODE),
          hairs: row.number('HairNum', CODE),
        };
      });
    }
  });
}

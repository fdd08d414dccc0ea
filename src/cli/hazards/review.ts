import type { Settings } from '../../settings/schema.ts';
import { type CharacterTemplate, type Content, PLAYABLE_TIDS } from '../../tables/content.ts';
import type { Origins } from '../../tables/origins.ts';
import type { Problems } from '../../tables/problems.ts';

/** The input of a hazard check, and where it reports. The tables may have loaded with errors. */
export interface HazardContext {
  readonly content: Content;
  readonly origins: Origins;
  readonly settings: Settings;
  readonly problems: Problems;
}

export function playableTemplates({ characters }: Content): CharacterTemplate[] {
  return PLAYABLE_TIDS.flatMap((tid) => characters.get(tid) ?? []);
}

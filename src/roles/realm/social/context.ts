import type { CharacterRules } from '../../../contracts/characters.ts';
import type { Group } from '../../../contracts/social.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Store } from '../store/store.ts';
import type { Directory } from './directory.ts';
import type { GroupIds } from './group-ids.ts';
import type { Invitations } from './invitations.ts';

/** What parties, guilds and contacts share. */
export interface SocialContext {
  readonly store: Store;
  readonly settings: Settings;
  readonly rules: CharacterRules;
  readonly directory: Directory;
  readonly invitations: Invitations;
  readonly groupIds: GroupIds;
}

export const idsOf = ({ members }: Pick<Group<{ id: number }>, 'members'>): number[] => members.map(({ id }) => id);

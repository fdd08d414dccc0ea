import { UserError } from '../src/base/errors.ts';
import type { CharacterProfile } from '../src/contracts/characters.ts';
import { createAccount } from '../src/roles/realm/accounts.ts';
import { addCharacter } from '../src/roles/realm/roster.ts';
import type { Store } from '../src/roles/realm/store/store.ts';
import type { Settings } from '../src/settings/schema.ts';
import { characterRules } from '../systems/session/character-rules.ts';
import { KNOWN_IN_RAID } from './raid.ts';
import type { Scenario } from './scenarios.ts';
import { KNIGHT_TID } from './tables.ts';

/** Stores a Knight for each role, at the role's start point, on an account of the same name. */
export async function storeKnights(
  store: Store,
  settings: Settings,
  { content, roles }: Scenario,
  passwordHash: string,
): Promise<CharacterProfile[]> {
  const rules = characterRules(content, settings);
  const names = roles.map((_, index) => `Knight${String(index).padStart(6, '0')}`);
  await Promise.all(names.map((name) => createAccount(store, name, passwordHash)));

  let itemsMade = 0;
  return Promise.all(
    names.map(async (name, index) => {
      const made = rules.create({ tid: KNIGHT_TID, face: 0, hair: 0 }, () => `0-${++itemsMade}`);
      const added =
        made &&
        (await addCharacter(
          store,
          {
            account: name,
            name,
            looks: made.looks,
            state: {
              ...made.state,
              position: roles[index].start,
              ...(roles[index].casts && { skills: KNOWN_IN_RAID }),
            },
          },
          rules,
        ));
      if (!added?.ok) throw new UserError(`the tables have no Knight (TID ${KNIGHT_TID}), which the bots play`);
      return added.profile;
    }),
  );
}

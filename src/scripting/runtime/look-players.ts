import { countInBag } from '../../../systems/items/exchange.ts';
import { stageOf } from '../../../systems/quests/quests.ts';
import { nameOfItem } from '../../../systems/session/character-rules.ts';
import { membersHere } from '../../../systems/social/parties.ts';
import { isPlayer, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Player } from '../api/entities.ts';
import type { Look } from '../api/look.ts';
import { unknown } from './checks.ts';
import { find, handleFor } from './handles.ts';
import { findTask } from './tasks.ts';

type PlayerLook = Pick<
  Look,
  'findPlayer' | 'characterId' | 'gmLevel' | 'gold' | 'count' | 'bag' | 'party' | 'guild' | 'quest' | 'hasTitle'
>;

/** The questions that only a player can answer. */
export function lookAtPlayers(world: World): PlayerLook {
  const { Identity, Inventory, Journal, Player, Social } = world.components;
  const of = <Answer>(handle: unknown, nothing: Answer, read: (player: number) => Answer): Answer => {
    const player = find(world, handle);
    return isPlayer(world, player) ? read(player) : nothing;
  };
  return {
    findPlayer(name) {
      const player = world.names.find(`${name}`) ?? NOBODY;
      return player === NOBODY ? undefined : handleFor<Player>(world, player);
    },
    characterId: (handle) => of(handle, 0, (player) => Identity.id[player]),
    gmLevel: (handle) => of(handle, 0, (player) => Player.admission[player].gmLevel),
    gold: (handle) => of(handle, 0, (player) => Player.gold[player]),
    count: (handle, tid) => of(handle, 0, (player) => countInBag(Inventory.items[player], tid)),
    bag: (handle) =>
      of(handle, [], (player) =>
        Inventory.items[player].map(({ tid, count, worn }) => ({
          item: tid,
          name: nameOfItem(world.content, tid),
          count,
          isWorn: worn,
        })),
      ),
    party: (handle) =>
      of(handle, [], (player) =>
        (Social.party[player] ? membersHere(world, player) : [player]).map((one) => handleFor<Player>(world, one)),
      ),
    guild: (handle) => of(handle, undefined, (player) => Social.badge[player]?.guild),
    quest(handle, key) {
      const quest = findTask(world.questBook.quests, key) ?? unknown('quest', key);
      return of(handle, 'locked', (player) => stageOf(world, player, quest));
    },
    hasTitle(handle, key) {
      const { tid } = findTask(world.questBook.titles, key) ?? unknown('title', key);
      return of(handle, false, (player) => Journal.titles[player]?.[tid] !== undefined);
    },
  };
}

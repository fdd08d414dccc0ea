import type { JSX } from 'preact';
import type { SeenContact } from '../../../../../client/social/friends-model.ts';
import { RefusalFlag } from '../../../../../protocols/aupacket/codec/layouts/character.ts';
import { BlockFlag } from '../../../../../protocols/aupacket/codec/layouts/friend.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { befriend } from '../../game/invitations.ts';
import { Flags, NameEntry, WhisperAndInvite } from './controls.tsx';
import { onlineFirst, Person } from './person.tsx';

const BLOCKS = { Whispers: BlockFlag.whispers, Trades: BlockFlag.trades, Invitations: BlockFlag.invitations };
const REFUSALS = {
  Trades: RefusalFlag.trade,
  Parties: RefusalFlag.party,
  Guilds: RefusalFlag.guild,
  Friendship: RefusalFlag.friend,
};

function contactsOf({ model }: Game, isFriend: boolean): SeenContact[] {
  return [...model.friends.contacts.values()].filter((contact) => contact.isFriend === isFriend).sort(onlineFirst);
}

export function FriendsTab({ game }: { game: Game }): JSX.Element {
  const friends = contactsOf(game, true);
  return (
    <>
      <NameEntry action="Befriend" onEnter={(name) => befriend(game, name)} />
      <div class="persons">
        {friends.map(({ name, isOnline }) => (
          <Person key={name} name={name} isOnline={isOnline} detail={isOnline ? 'Online' : 'Offline'}>
            {isOnline && <WhisperAndInvite game={game} name={name} />}
            <Button label="Remove" subject={name} onClick={() => game.client.friends.remove(name)} />
          </Person>
        ))}
        {friends.length === 0 && <small>You are told when a friend comes or goes. You have none yet.</small>}
      </div>
    </>
  );
}

export function IgnoredTab({ game }: { game: Game }): JSX.Element {
  const { client, model } = game;
  const ignored = contactsOf(game, false);
  return (
    <>
      <NameEntry action="Ignore" onEnter={(name) => client.friends.ignore(name)} />
      <div class="persons">
        {ignored.map(({ name, blocks }) => (
          <Person key={name} name={name}>
            <small>Blocked:</small>
            <Flags
              title="Blocked"
              bits={BLOCKS}
              value={blocks}
              onSet={(bits) => client.friends.setBlocks(name, bits)}
            />
            <Button label="Stop ignoring" subject={name} onClick={() => client.friends.remove(name)} />
          </Person>
        ))}
        {ignored.length === 0 && <small>You are ignoring nobody.</small>}
      </div>
      <footer>
        <h3>
          Refuse from everyone<small>Until you leave the game</small>
        </h3>
        <Flags
          title="Refuse from everyone"
          bits={REFUSALS}
          value={model.refusals}
          onSet={(bits) => client.refuse(bits)}
        />
      </footer>
    </>
  );
}

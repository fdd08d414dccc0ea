import type { JSX } from 'preact';
import type { SeenContact } from '../../../../../client/social/friends-model.ts';
import { RefusalFlag } from '../../../../../protocols/aupacket/codec/layouts/character.ts';
import { BlockFlag } from '../../../../../protocols/aupacket/codec/layouts/friend.ts';
import type { Game } from '../../game/game.ts';
import { befriend, inviteToParty, mayInviteToParty } from '../../game/invitations.ts';
import { Act, Entry, Flags, MAX_NAME_LENGTH } from './controls.tsx';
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
      <Entry
        label="Player’s name"
        action="Befriend"
        maxLength={MAX_NAME_LENGTH}
        onEnter={(name) => befriend(game, name)}
      />
      <div class="persons">
        {friends.map(({ name, isOnline }) => (
          <Person key={name} name={name} isOnline={isOnline} detail={isOnline ? 'Online' : 'Offline'}>
            {isOnline && <Act label="Whisper" on={name} run={() => game.compose(`/w ${name} `)} />}
            {isOnline && mayInviteToParty(game.model) && (
              <Act label="Invite to party" on={name} run={() => inviteToParty(game, name)} />
            )}
            <Act label="Remove" on={name} run={() => game.client.friends.remove(name)} />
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
      <Entry
        label="Player’s name"
        action="Ignore"
        maxLength={MAX_NAME_LENGTH}
        onEnter={(name) => client.friends.ignore(name)}
      />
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
            <Act label="Stop ignoring" on={name} run={() => client.friends.remove(name)} />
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

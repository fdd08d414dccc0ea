import type { JSX } from 'preact';
import type { SeenCharacter } from '../../../../../client/seen.ts';
import type { Game } from '../../game/game.ts';
import {
  askToTrade,
  befriend,
  inviteToGuild,
  inviteToParty,
  leadsGuild,
  mayInviteToParty,
} from '../../game/invitations.ts';
import { Act } from './controls.tsx';

export function PlayerActions({ game, other }: { game: Game; other: SeenCharacter }): JSX.Element {
  const { model, client } = game;
  const { cid, name } = other;
  const contact = model.friends.contacts.get(name);
  const isMate = model.party.members.includes(cid);
  return (
    <div class="acts">
      <Act label="Whisper" run={() => game.compose(`/w ${name} `)} />
      <Act label="Trade" disabled={model.trade.stage !== 'none'} run={() => askToTrade(game, other)} />
      {!isMate && mayInviteToParty(model) && <Act label="Invite to party" run={() => inviteToParty(game, name)} />}
      {isMate && model.party.leaderCid === model.cid && (
        <>
          <Act label="Make leader" run={() => client.party.handOver(cid)} />
          <Act label="Kick" run={() => client.party.kick(cid)} />
        </>
      )}
      {!other.guildName && leadsGuild(model) && <Act label="Invite to guild" run={() => inviteToGuild(game, name)} />}
      {!contact && (
        <>
          <Act label="Befriend" run={() => befriend(game, name)} />
          <Act label="Ignore" run={() => client.friends.ignore(name)} />
        </>
      )}
      {contact?.isFriend === false && <Act label="Stop ignoring" run={() => client.friends.remove(name)} />}
    </div>
  );
}

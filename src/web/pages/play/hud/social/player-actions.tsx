import type { JSX } from 'preact';
import type { SeenCharacter } from '../../../../../client/seen.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import {
  askToTrade,
  befriend,
  inviteToGuild,
  inviteToParty,
  leadsGuild,
  mayInviteToParty,
} from '../../game/invitations.ts';

export function PlayerActions({ game, other }: { game: Game; other: SeenCharacter }): JSX.Element {
  const { model, client } = game;
  const { cid, name } = other;
  const contact = model.friends.contacts.get(name);
  const isMate = model.party.members.includes(cid);
  return (
    <div class="acts">
      <Button label="Whisper" onClick={() => game.compose(`/w ${name} `)} />
      <Button label="Trade" disabled={model.trade.stage !== 'none'} onClick={() => askToTrade(game, other)} />
      {!isMate && mayInviteToParty(model) && (
        <Button label="Invite to party" onClick={() => inviteToParty(game, name)} />
      )}
      {isMate && model.party.leaderCid === model.cid && (
        <>
          <Button label="Make leader" onClick={() => client.party.handOver(cid)} />
          <Button label="Kick" onClick={() => client.party.kick(cid)} />
        </>
      )}
      {!other.guildName && leadsGuild(model) && (
        <Button label="Invite to guild" onClick={() => inviteToGuild(game, name)} />
      )}
      {!contact && (
        <>
          <Button label="Befriend" onClick={() => befriend(game, name)} />
          <Button label="Ignore" onClick={() => client.friends.ignore(name)} />
        </>
      )}
      {contact?.isFriend === false && <Button label="Stop ignoring" onClick={() => client.friends.remove(name)} />}
    </div>
  );
}

import type { JSX } from 'preact';
import { ExpSharing, ItemSharing } from '../../../../../protocols/aupacket/codec/layouts/party.ts';
import { Button, Tabs } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { inviteToParty, mayInviteToParty } from '../../game/invitations.ts';
import { NameEntry } from './controls.tsx';
import { Person } from './person.tsx';

const EXP_WAYS = { 'By level': ExpSharing.byLevel, 'By damage': ExpSharing.byDamage };
const LOOT_WAYS = { 'In turn': ItemSharing.inTurn, Free: ItemSharing.free, 'By damage': ItemSharing.byDamage };

interface SharingProps {
  readonly title: string;
  readonly ways: Readonly<Record<string, number>>;
  readonly chosen: number;
  /** Absent for all but the leader. */
  readonly onChoose?: (way: number) => void;
}

function Sharing({ title, ways, chosen, onChoose }: SharingProps): JSX.Element {
  const names = Object.keys(ways);
  const chosenName = names.find((name) => ways[name] === chosen);
  return (
    <>
      <h3>{title}</h3>
      <Tabs label={title} names={names} chosen={chosenName} onChoose={onChoose && ((name) => onChoose(ways[name]))} />
    </>
  );
}

export function PartyTab({ game }: { game: Game }): JSX.Element {
  const { model, client } = game;
  const { party } = model;
  const leads = party.leaderCid === model.cid;
  const invitation = mayInviteToParty(model) && (
    <NameEntry action="Invite" onEnter={(name) => inviteToParty(game, name)} />
  );
  if (!party.id) {
    return (
      <>
        <small>A party shares experience and loot. Invite a player by name, or click one in the field.</small>
        {invitation}
      </>
    );
  }
  return (
    <>
      <div class="persons">
        {party.seenMembers().map(({ cid, name, level }) => (
          <Person key={cid} name={name} detail={`${cid === party.leaderCid ? 'Leader · ' : ''}Level ${level}`}>
            {cid === model.cid ? (
              <Button label="Leave the party" onClick={() => client.party.leave()} />
            ) : (
              <Button label="Whisper" subject={name} onClick={() => game.compose(`/w ${name} `)} />
            )}
            {leads && cid !== model.cid && (
              <>
                <Button label="Make leader" subject={name} onClick={() => client.party.handOver(cid)} />
                <Button label="Kick" subject={name} onClick={() => client.party.kick(cid)} />
              </>
            )}
          </Person>
        ))}
      </div>
      {party.members.length < party.maxMembers && invitation}
      <Sharing
        title="Experience"
        ways={EXP_WAYS}
        chosen={party.expSharing}
        onChoose={leads ? (way) => client.party.shareExp(way) : undefined}
      />
      <Sharing
        title="Loot"
        ways={LOOT_WAYS}
        chosen={party.itemSharing}
        onChoose={leads ? (way) => client.party.shareItems(way) : undefined}
      />
    </>
  );
}

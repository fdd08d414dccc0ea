import type { JSX } from 'preact';
import { MAX_NOTICE_LENGTH } from '../../../../../contracts/social.ts';
import { GuildRank } from '../../../../../protocols/aupacket/codec/layouts/guild.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { inviteToGuild, leadsGuild } from '../../game/invitations.ts';
import { displayText } from '../../game/player-text.ts';
import { Entry, NameEntry } from './controls.tsx';
import { MAX_GUILD_NAME_LENGTH, PASSWORD_FIELD } from './founding-panel.tsx';
import { GuildMembers } from './guild-members.tsx';

function Outsider({ game: { client, model } }: { game: Game }): JSX.Element {
  if (model.guild.appliedTo) {
    return (
      <>
        <small>You have asked to join {model.guild.appliedTo}. One of its leaders has to admit you.</small>
        <Button label="Withdraw" onClick={() => client.guild.leave()} />
      </>
    );
  }
  return (
    <>
      <small>You are in no guild. Ask to join one, or found your own by talking to a village’s chief.</small>
      <Entry
        label="Guild’s name"
        action="Apply"
        maxLength={MAX_GUILD_NAME_LENGTH}
        onEnter={(name) => client.guild.join(name)}
      />
    </>
  );
}

/** Neither leaving nor disbanding can be undone, so each takes a second step. */
function LeaveGuild({ game }: { game: Game }): JSX.Element {
  const { name, rank } = game.model.guild;
  const { guild } = game.client;
  const leave = (): void =>
    game.confirm({
      title: `Leave ${name}?`,
      effect: 'You leave when a leader agrees, or in a day. You cannot take the request back.',
      confirmLabel: 'Leave for good',
      onConfirm: () => guild.leave(),
    });
  const disband = (): void =>
    game.confirm({
      title: `Disband ${name}?`,
      effect: 'The guild ends for all its members.',
      confirmLabel: 'Disband for good',
      children: (
        <label>
          Guild’s password
          <input name="password" {...PASSWORD_FIELD} autocomplete="off" />
        </label>
      ),
      onConfirm: (form) => guild.disband(form.get('password') as string),
    });
  if (rank === GuildRank.leaving) return <small>You will leave when a leader agrees, or a day after you asked.</small>;
  return rank === GuildRank.master ? (
    <Button label="Disband" onClick={disband} />
  ) : (
    <Button label="Leave the guild" onClick={leave} />
  );
}

export function GuildTab({ game }: { game: Game }): JSX.Element {
  const { client, model } = game;
  const { name, notice, members, maxMembers } = model.guild;
  if (!name) return <Outsider game={game} />;
  const admitted = [...members.values()].filter((member) => member.rank !== GuildRank.applicant);
  return (
    <>
      <h3>
        {name}
        <small>
          {admitted.filter(({ isOnline }) => isOnline).length} online · {admitted.length} of {maxMembers}
        </small>
      </h3>
      {notice && (
        <p class="guild-notice">
          <q>
            <bdi>{displayText(notice)}</bdi>
          </q>
          {leadsGuild(model) && <Button label="Clear" subject="notice" onClick={() => client.guild.setNotice('')} />}
        </p>
      )}
      <GuildMembers game={game} />
      <footer>
        {leadsGuild(model) && (
          <>
            <NameEntry action="Invite" onEnter={(invitee) => inviteToGuild(game, invitee)} />
            <Entry
              label="New notice"
              action="Post"
              maxLength={MAX_NOTICE_LENGTH}
              onEnter={(text) => client.guild.setNotice(text)}
            />
          </>
        )}
        <LeaveGuild game={game} />
      </footer>
    </>
  );
}

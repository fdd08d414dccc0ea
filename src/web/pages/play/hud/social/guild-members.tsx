import type { JSX } from 'preact';
import type { SeenMember } from '../../../../../client/social/guild-model.ts';
import { GuildRank } from '../../../../../protocols/aupacket/codec/layouts/guild.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { leadsGuild } from '../../game/invitations.ts';
import { WhisperAndInvite } from './controls.tsx';
import { onlineFirst, Person } from './person.tsx';

/** In display order: members who await an answer come first. */
const TITLES = new Map<number, string>([
  [GuildRank.applicant, 'Asks to join'],
  [GuildRank.leaving, 'Asks to leave'],
  [GuildRank.master, 'Master'],
  [GuildRank.deputy, 'Deputy'],
  [GuildRank.member, 'Member'],
]);

/** What the player's rank lets it do to another member (R-GUILD). */
function MemberActions({ game, member: { name, rank } }: { game: Game; member: SeenMember }): JSX.Element | null {
  const { guild } = game.client;
  if (!leadsGuild(game.model)) return null;
  if (rank === GuildRank.leaving)
    return <Button label="Let leave" subject={name} onClick={() => guild.letLeave(name)} />;
  if (rank === GuildRank.applicant) {
    return (
      <>
        <Button label="Admit" subject={name} class="primary" onClick={() => guild.admit(name)} />
        <Button label="Reject" subject={name} onClick={() => guild.kick(name)} />
      </>
    );
  }
  const kick = <Button label="Kick" subject={name} onClick={() => guild.kick(name)} />;
  if (game.model.guild.rank !== GuildRank.master) return rank === GuildRank.member ? kick : null;
  const otherRank = rank === GuildRank.deputy ? 'member' : 'deputy';
  const handOver = (): void =>
    game.confirm({
      title: `Make ${name} the master?`,
      effect: 'You become a deputy, and only the new master can hand the guild back.',
      confirmLabel: 'Hand over for good',
      onConfirm: () => guild.setRank(name, 'master'),
    });
  return (
    <>
      <Button label={`Make ${otherRank}`} subject={name} onClick={() => guild.setRank(name, otherRank)} />
      <Button label="Make master" subject={name} onClick={handOver} />
      {kick}
    </>
  );
}

export function GuildMembers({ game }: { game: Game }): JSX.Element {
  const { model } = game;
  const members = [...model.guild.members.values()].sort(onlineFirst);
  const row = (member: SeenMember, title: string): JSX.Element => {
    const { name, level, isOnline } = member;
    const isOther = name !== model.self.name;
    return (
      <Person key={name} name={name} isOnline={isOnline} detail={`${title} · Level ${level}`}>
        {isOther && isOnline && <WhisperAndInvite game={game} name={name} />}
        {/* New buttons for a new rank, so that a second Enter does not press the one that takes the first's place. */}
        {isOther && <MemberActions key={member.rank} game={game} member={member} />}
      </Person>
    );
  };
  return (
    <div class="persons">
      {[...TITLES].flatMap(([rank, title]) =>
        members.filter((member) => member.rank === rank).map((member) => row(member, title)),
      )}
    </div>
  );
}

import type { VNode } from 'preact';
import { referenceTo } from '../../../../contracts/ledger.ts';
import type { Guild } from '../../../../contracts/social.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchGuild } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatCount, formatMoment, formatNumber } from '../format.ts';
import { hashOf } from '../navigation.tsx';
import { usePolled } from '../use-poll.ts';
import { MemberTable } from './member-table.tsx';

const PAUSE_MS = 3_000;

export function GuildDetails({ id, commands }: { id: number; commands: Commands }): VNode {
  const answer = usePolled('guild', PAUSE_MS, async () => ({ guild: await fetchGuild(id) }), [commands.answered]);
  return (
    <>
      <p>
        <a href={hashOf('Guilds')}>← All guilds</a>
      </p>
      {answer?.guild && <Sheet guild={answer.guild} commands={commands} />}
      {answer && !answer.guild && <p class="empty panel">This guild has been disbanded, or the link is wrong.</p>}
    </>
  );
}

function Sheet({ guild, commands: { act, propose } }: { guild: Guild; commands: Commands }): VNode {
  const { name, notice, createdAt, members } = guild;
  const admitted = members.filter(({ rank }) => rank !== 'applicant');
  const memberCount = formatCount(admitted.length, 'member');
  const online = formatNumber(admitted.filter(({ isOnline }) => isOnline).length);
  const disband = {
    verb: 'Disband',
    name,
    effect: `Its ${memberCount} will have no guild, and anyone may take its name. This cannot be undone.`,
    isDestructive: true,
    lineFor: () => `/guild_disband ${name}`,
  };
  return (
    <>
      <div class="toolbar guild-head">
        <div>
          <h2>{name}</h2>
          <p class="faint">
            {memberCount}, {online} online. Founded {formatMoment(createdAt)}.
          </p>
        </div>
        <Button label="Disband" class="small" onClick={() => propose(disband)} />
      </div>
      <section class="panel note guild-notice" aria-label="Notice">
        <h3>Notice</h3>
        {notice ? <p>{notice}</p> : <p class="faint">The guild has no notice.</p>}
      </section>
      <MemberTable members={members} onMakeMaster={(heirId) => void act(`/guild_master ${referenceTo(heirId)}`)} />
    </>
  );
}

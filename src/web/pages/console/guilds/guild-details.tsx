import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Guild } from '../../../../messages/social.ts';
import { fetchGuild } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { ConfirmDialog } from '../confirm-dialog.tsx';
import { formatCount, formatMoment, formatNumber } from '../format.ts';
import { hashOf } from '../navigation.tsx';
import { usePoll } from '../use-poll.ts';
import { MemberTable } from './member-table.tsx';

const PAUSE_MS = 3_000;

export function GuildDetails({ id, act }: { id: number; act: Commands['act'] }): VNode {
  const [answer, setAnswer] = useState<{ readonly guild?: Guild }>();
  const [actsDone, setActsDone] = useState(0);
  usePoll('guild', PAUSE_MS, async () => setAnswer({ guild: await fetchGuild(id) }), [actsDone]);
  const actAndAsk = (line: string): void => void act(line).then(() => setActsDone((count) => count + 1));
  return (
    <>
      <p>
        <a href={hashOf('Guilds')}>← All guilds</a>
      </p>
      {answer?.guild && <Sheet guild={answer.guild} act={actAndAsk} />}
      {answer && !answer.guild && <p class="empty panel">This guild has been disbanded, or never was.</p>}
    </>
  );
}

function Sheet({ guild, act }: { guild: Guild; act: (line: string) => void }): VNode {
  const { name, notice, createdAt, members } = guild;
  const [isConfirming, setConfirming] = useState(false);
  const admitted = members.filter(({ rank }) => rank !== 'applicant');
  const headcount = formatCount(admitted.length, 'member');
  const online = formatNumber(admitted.filter(({ isOnline }) => isOnline).length);
  return (
    <>
      <div class="toolbar guild-head">
        <div>
          <h2>{name}</h2>
          <p class="faint">
            {headcount}, {online} online. Founded {formatMoment(createdAt)}.
          </p>
        </div>
        <button type="button" class="small" onClick={() => setConfirming(true)}>
          Disband
        </button>
      </div>
      <section class="panel guild-notice" aria-label="Notice">
        <h3>Notice</h3>
        {notice ? <p>{notice}</p> : <p class="faint">The guild has no notice.</p>}
      </section>
      <MemberTable members={members} onMakeMaster={(heir) => act(`/guild_master ${heir}`)} />
      {isConfirming && (
        <ConfirmDialog
          verb="Disband"
          name={name}
          effect={`Its ${headcount} will have no guild, and anyone may take its name. This cannot be undone.`}
          onConfirm={() => act(`/guild_disband ${name}`)}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}

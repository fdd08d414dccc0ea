import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './players.css';
import type { PlayerRow } from '../../../../messages/surveys.ts';
import { fetchRoster, type Roster } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatNumber } from '../format.ts';
import { usePoll } from '../use-poll.ts';
import { PlayerTable } from './player-table.tsx';
import { SanctionDialog } from './sanction-dialog.tsx';
import { BAN, type Sanction } from './sanctions.ts';

const PAUSE_MS = 1_000;
const ONE_WORD = /^[^\s"]+$/;

export function PlayersView({ act, onShow }: { act: Commands['act']; onShow: (player: PlayerRow) => void }): VNode {
  const [search, setSearch] = useState('');
  const [roster, setRoster] = useState<Roster & { readonly search: string }>();
  const [proposal, setProposal] = useState<{ sanction: Sanction; name: string }>();
  const [actsDone, setActsDone] = useState(0);

  async function ask(isWanted: () => boolean): Promise<void> {
    const answer = await fetchRoster(search);
    if (isWanted()) setRoster({ ...answer, search });
  }
  usePoll('players', PAUSE_MS, ask, [search, actsDone]);
  const actAndRefresh = (line: string): void => void act(line).then(() => setActsDone((count) => count + 1));

  return (
    <div class="page">
      <div class="toolbar">
        <h2>Players</h2>
        {roster && (
          <p class="tally faint">
            {formatNumber(roster.rows.length)} shown of {formatNumber(roster.online)} online
          </p>
        )}
        <input
          type="search"
          aria-label="Search players"
          placeholder="Search by character name"
          maxLength={48}
          autocapitalize="none"
          onInput={({ currentTarget }) => setSearch(currentTarget.value.trim())}
        />
      </div>
      {roster && roster.rows.length > 0 && (
        <PlayerTable
          rows={roster.rows}
          onShow={onShow}
          onUnmute={(name) => actAndRefresh(`/chatban ${name} 0`)}
          onSanction={(sanction, name) => setProposal({ sanction, name })}
        />
      )}
      {roster?.rows.length === 0 && (
        <div class="empty panel">
          <p>{roster.search ? `Nobody online has “${roster.search}” in their name.` : 'Nobody is online.'}</p>
          {ONE_WORD.test(roster.search) && (
            <div class="buttons">
              <button type="button" onClick={() => setProposal({ sanction: BAN, name: roster.search })}>
                Ban offline character
              </button>
              <button type="button" onClick={() => actAndRefresh(`/unban ${roster.search}`)}>
                Lift ban
              </button>
            </div>
          )}
        </div>
      )}
      {proposal && <SanctionDialog {...proposal} onConfirm={actAndRefresh} onClose={() => setProposal(undefined)} />}
    </div>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isCharacterName, nameKey } from '../../../../contracts/characters.ts';
import type { PlayerRow } from '../../../../contracts/inspector.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchRoster, type Roster } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatDuration, formatNumber, formatPlace } from '../format.ts';
import { HealthGauge } from '../health-gauge.tsx';
import { historyHashOf } from '../history/lookup.ts';
import { SearchBox } from '../search-box.tsx';
import { Table } from '../table.tsx';
import { usePolled } from '../use-poll.ts';
import { type Actions, RowActions } from './row-actions.tsx';
import { banOf, muteOf } from './sanctions.ts';

const PAUSE_MS = 1_000;
const COLUMNS = ['Character', 'Account', 'Level', 'Health', 'Place', 'Actions'];

type SearchResult = Roster & { readonly search: string };

export function OnlineList({ actions }: { actions: Actions }): VNode {
  const [search, setSearch] = useState('');
  const ask = async (): Promise<SearchResult> => ({ ...(await fetchRoster(search)), search });
  const roster = usePolled('players', PAUSE_MS, ask, [search, actions.commands.answered]);

  const mayBeOffline =
    roster &&
    isCharacterName(roster.search) &&
    roster.rows.every(({ name }) => nameKey(name) !== nameKey(roster.search));

  return (
    <>
      <div class="toolbar">
        <p class="faint">
          {roster && `${formatNumber(roster.rows.length)} shown of ${formatNumber(roster.online)} online`}
        </p>
        <SearchBox label="Search players" hint="Search by character name" onSearch={setSearch} />
      </div>
      <Table kind="players" label="Players online" columns={COLUMNS}>
        {roster?.rows.map((player) => (
          <Row key={player.id} player={player} actions={actions} />
        ))}
      </Table>
      {roster && (roster.rows.length === 0 || mayBeOffline) && (
        <div class="empty panel">
          <p>{describeAbsence(roster)}</p>
          {mayBeOffline && <OfflineActions name={roster.search} commands={actions.commands} />}
        </div>
      )}
    </>
  );
}

function describeAbsence({ rows, search }: SearchResult): string {
  if (!search) return 'Nobody is online.';
  return rows.length > 0
    ? `Nobody online has the whole name “${search}”.`
    : `Nobody online has “${search}” in their name.`;
}

function Row({ player, actions }: { player: PlayerRow; actions: Actions }): VNode {
  const { name, account, gmLevel, level, hp, maxHp, x, z, mutedMs } = player;
  return (
    <tr>
      <th scope="row">
        {name} {gmLevel > 0 && <span class="badge good">GM {gmLevel}</span>}{' '}
        {mutedMs > 0 && <span class="badge bad">muted {formatDuration(mutedMs)}</span>}
      </th>
      <td class="faint">{account}</td>
      <td data-label="Level">{level}</td>
      <td>
        <HealthGauge hp={hp} maxHp={maxHp} />
      </td>
      <td class="place faint">{[player.zone, formatPlace(x, z)].filter(Boolean).join(': ')}</td>
      <RowActions player={player} isOnline isMuted={mutedMs > 0} actions={actions} />
    </tr>
  );
}

function OfflineActions({
  name,
  commands: { act, mayRead, mayRun, propose },
}: {
  name: string;
  commands: Commands;
}): VNode {
  const target = { name, reference: name };
  const actions = {
    ...(mayRead('history') && { History: () => location.assign(historyHashOf(name)) }),
    ...(mayRun('/chatban') && {
      'Mute offline character': () => propose(muteOf(target)),
      'Lift mute': () => void act(`/chatban ${name} 0`),
    }),
    ...(mayRun('/ban') && { 'Ban offline character': () => propose(banOf(target)) }),
    ...(mayRun('/unban') && { 'Lift ban': () => void act(`/unban ${name}`) }),
  };
  return (
    <div class="buttons offline">
      {Object.entries(actions).map(([label, action]) => (
        <Button key={label} label={label} onClick={action} />
      ))}
    </div>
  );
}

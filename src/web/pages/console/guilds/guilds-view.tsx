import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './guilds.css';
import { fetchGuilds } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatCount, formatNumber } from '../format.ts';
import { hashOf, idIn } from '../navigation.tsx';
import { SearchBox } from '../search-box.tsx';
import { Table } from '../table.tsx';
import { usePolled } from '../use-poll.ts';
import { GuildDetails } from './guild-details.tsx';

const PAUSE_MS = 3_000;
const COLUMNS = ['Guild', 'Master', 'Members', 'Online'];

export function GuildsView({ query, commands }: { query: string; commands: Commands }): VNode {
  // Kept here, so that it is still there on coming back from a guild.
  const [search, setSearch] = useState('');
  const id = idIn(query);
  return (
    <div class="page">
      {id !== undefined ? (
        <GuildDetails key={id} id={id} commands={commands} />
      ) : (
        <GuildSearch search={search} onSearch={setSearch} />
      )}
    </div>
  );
}

function GuildSearch({ search, onSearch }: { search: string; onSearch: (search: string) => void }): VNode {
  const found = usePolled('guilds', PAUSE_MS, async () => ({ ...(await fetchGuilds(search)), search }), [search]);

  return (
    <>
      <h2>Guilds</h2>
      <div class="toolbar">
        <p class="faint">
          {found && `${formatNumber(found.rows.length)} shown of ${formatCount(found.count, 'guild')}`}
        </p>
        <SearchBox label="Search guilds" hint="Search by the start of a name" initial={search} onSearch={onSearch} />
      </div>
      {found?.rows.length === 0 && (
        <p class="empty panel">
          {found.search ? `No guild's name begins with “${found.search}”.` : 'Nobody has founded a guild.'}
        </p>
      )}
      <Table kind="guilds" label="Guilds" columns={COLUMNS}>
        {found?.rows.map(({ id, name, master, members, online }) => (
          <tr key={id}>
            <th scope="row">
              <a href={`${hashOf('Guilds')}?id=${id}`}>{name}</a>
            </th>
            <td data-label="Master">{master}</td>
            <td data-label="Members">{formatNumber(members)}</td>
            <td data-label="Online">{formatNumber(online)}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}

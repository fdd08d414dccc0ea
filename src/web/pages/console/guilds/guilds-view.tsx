import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './guilds.css';
import type { Commands } from '../commands/use-commands.ts';
import { idIn } from '../navigation.tsx';
import { GuildDetails } from './guild-details.tsx';
import { GuildSearch } from './guild-search.tsx';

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

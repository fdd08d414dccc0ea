import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './guilds.css';
import type { Commands } from '../commands/use-commands.ts';
import { GuildDetails } from './guild-details.tsx';
import { GuildSearch } from './guild-search.tsx';

export function GuildsView({ query, act }: { query: string; act: Commands['act'] }): VNode {
  // Kept here, so that it is still there on coming back from a guild.
  const [search, setSearch] = useState('');
  const id = new URLSearchParams(query).get('id');
  return (
    <div class="page">
      {id ? <GuildDetails key={id} id={Number(id)} act={act} /> : <GuildSearch search={search} onSearch={setSearch} />}
    </div>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './bans.css';
import { SANCTION_KINDS } from '../../../../contracts/web.ts';
import type { Commands } from '../commands/use-commands.ts';
import { SearchBox } from '../search-box.tsx';
import { SanctionList } from './sanction-list.tsx';

export function BansView({ commands }: { commands: Commands }): VNode {
  const [search, setSearch] = useState('');
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Bans and mutes</h2>
        <SearchBox label="Search bans and mutes" hint="Account, address or character name" onSearch={setSearch} />
      </div>
      {SANCTION_KINDS.map((kind) => (
        <SanctionList key={kind} kind={kind} search={search} commands={commands} />
      ))}
    </div>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './players.css';
import { OnlineList } from './online-list.tsx';
import type { Actions } from './row-actions.tsx';
import { SuspectList } from './suspect-list.tsx';

const LISTS = [
  { label: 'Online', List: OnlineList },
  { label: 'Corrected or refused', List: SuspectList },
];

export function PlayersView(actions: Actions): VNode {
  const [chosen, choose] = useState(LISTS[0]);
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Players</h2>
        <div class="buttons">
          {LISTS.map((list) => (
            <button
              key={list.label}
              type="button"
              class="small"
              aria-pressed={list === chosen}
              onClick={() => choose(list)}
            >
              {list.label}
            </button>
          ))}
        </div>
      </div>
      <chosen.List actions={actions} />
    </div>
  );
}

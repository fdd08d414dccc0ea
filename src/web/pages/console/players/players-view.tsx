import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './players.css';
import { Tabs } from '../../shared/buttons.tsx';
import { OnlineList } from './online-list.tsx';
import type { Actions } from './row-actions.tsx';
import { SuspectList } from './suspect-list.tsx';

const LISTS = ['Online', 'Corrected or refused'] as const;

export function PlayersView(actions: Actions): VNode {
  const [chosen, choose] = useState<(typeof LISTS)[number]>('Online');
  const hasSuspects = actions.commands.mayRead('suspects');
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Players</h2>
        {hasSuspects && <Tabs names={LISTS} chosen={chosen} onChoose={choose} />}
      </div>
      {chosen === 'Online' || !hasSuspects ? <OnlineList actions={actions} /> : <SuspectList actions={actions} />}
    </div>
  );
}

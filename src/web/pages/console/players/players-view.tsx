import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './players.css';
import { ClipDialog } from '../clips/clip-dialog.tsx';
import type { Commands } from '../commands/use-commands.ts';
import { OnlineList } from './online-list.tsx';
import type { Actions } from './row-actions.tsx';
import { SanctionDialog } from './sanction-dialog.tsx';
import type { Sanction } from './sanctions.ts';
import { SuspectList } from './suspect-list.tsx';

const LISTS = [
  { label: 'Online', List: OnlineList },
  { label: 'Corrected or refused', List: SuspectList },
];

export function PlayersView({ act, onShow }: { act: Commands['act']; onShow: Actions['show'] }): VNode {
  const [chosen, choose] = useState(LISTS[0]);
  const [proposal, setProposal] = useState<{ sanction: Sanction; name: string }>();
  const [toClip, setToClip] = useState<string>();
  const [actsDone, setActsDone] = useState(0);
  const actions: Actions = {
    show: onShow,
    clip: setToClip,
    act: (line) => void act(line).then(() => setActsDone((count) => count + 1)),
    propose: (sanction, name) => setProposal({ sanction, name }),
  };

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
      <chosen.List actsDone={actsDone} actions={actions} />
      {proposal && <SanctionDialog {...proposal} onConfirm={actions.act} onClose={() => setProposal(undefined)} />}
      {toClip && <ClipDialog of={toClip} onConfirm={actions.act} onClose={() => setToClip(undefined)} />}
    </div>
  );
}

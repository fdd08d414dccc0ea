import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeenCharacter } from '../../../../client/seen.ts';
import { AccountLinks } from '../account-links.tsx';
import type { Game } from '../game/game.ts';
import { Creation } from './creation.tsx';
import { explain, type Lobby, type Wait } from './lobby.ts';
import { Roster } from './roster.tsx';
import './lobby.css';
import { Button } from '../../shared/buttons.tsx';
import { Modal } from '../modal.tsx';

/** Scrolls an error into view: on a small screen, the button that caused it may be far below. */
const reveal = (problem: HTMLElement | null): void => problem?.scrollIntoView({ block: 'nearest' });

export function LobbyScreen({ lobby, onEnter }: { lobby: Lobby; onEnter: (game: Game) => void }): JSX.Element {
  const [wantsNew, setWantsNew] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const [wait, setWait] = useState<Wait>();
  const isCreating = wantsNew || lobby.characters.length === 0;

  const attempt = (work: () => Promise<void>): void => {
    setBusy(true);
    setProblem('');
    void work()
      .catch((error: unknown) => setProblem(explain(error)))
      .finally(() => setBusy(false));
  };
  const enter = async (character: SeenCharacter): Promise<void> => {
    const game = await lobby.enter(character, setWait).finally(() => setWait(undefined));
    if (game) onEnter(game);
  };
  const createAndEnter = async (name: string, tid: number): Promise<void> => {
    const character = await lobby.create(name, tid);
    // If entering fails, show the roster, which now has the new character.
    setWantsNew(false);
    await enter(character);
  };
  const show = (isNew: boolean): void => {
    setProblem('');
    setWantsNew(isNew);
  };

  return (
    <main class="lobby">
      <p class="world">{lobby.tables.worldName}</p>
      <h1>{isCreating ? 'Create a character' : 'Choose a character'}</h1>
      {problem && (
        <p class="problem" role="alert" ref={reveal}>
          {problem}
        </p>
      )}
      <fieldset disabled={isBusy}>
        {isCreating ? (
          <Creation
            models={lobby.models}
            onCreate={(name, tid) => attempt(() => createAndEnter(name, tid))}
            onBack={lobby.characters.length > 0 ? () => show(false) : undefined}
          />
        ) : (
          <Roster
            lobby={lobby}
            onPlay={(character) => attempt(() => enter(character))}
            onDelete={(character) => attempt(() => lobby.delete(character))}
            onNew={() => show(true)}
          />
        )}
      </fieldset>
      {isBusy && !wait && (
        <p class="busy" role="status">
          Waiting for the server…
        </p>
      )}
      {wait && <QueueNotice {...wait} />}
      <footer>
        <span>Signed in as {lobby.account}</span>
        <AccountLinks gmLevel={lobby.gmLevel} />
      </footer>
    </main>
  );
}

function QueueNotice({ place, giveUp }: Wait): JSX.Element {
  return (
    <Modal title="Waiting to enter">
      <p role="status">
        Your place in the queue is <b class="queue-place">{place.toLocaleString('en')}</b>
      </p>
      <p>Keep this page open, and you will enter when your turn comes.</p>
      <Button label="Leave the queue" onClick={giveUp} />
    </Modal>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { drawPlayer } from '../art/people.ts';
import { Picture } from '../art/picture.tsx';
import { Modal } from '../modal.tsx';
import { raceOf } from './callings.ts';
import type { Lobby } from './lobby.ts';

/** R-CHAR-1 */
const MOST_CHARACTERS = 3;

interface Props {
  readonly lobby: Lobby;
  readonly onPlay: (name: string) => void;
  readonly onDelete: (name: string) => void;
  readonly onNew: () => void;
}

export function Roster({ lobby: { characters, models }, onPlay, onDelete, onNew }: Props): JSX.Element {
  const [doomed, setDoomed] = useState('');
  const confirm = (): void => {
    onDelete(doomed);
    setDoomed('');
  };
  return (
    <div class="roster">
      {characters.map((character) => (
        <article key={character.cid} aria-label={character.name}>
          <Picture of={drawPlayer(character)} />
          <h2>{character.name}</h2>
          <small>
            Level {character.level} {raceOf(character)} {models.find(({ tid }) => tid === character.tid)?.name}
          </small>
          <div class="choices">
            <button type="button" class="primary" onClick={() => onPlay(character.name)}>
              Play
            </button>
            <button type="button" onClick={() => setDoomed(character.name)}>
              Delete
            </button>
          </div>
        </article>
      ))}
      {characters.length < MOST_CHARACTERS && (
        <button type="button" class="vacant" onClick={onNew}>
          New character
        </button>
      )}
      {doomed && (
        <Modal title={`Delete ${doomed}?`}>
          <p>The character and all that it owns will be gone for good.</p>
          <div class="choices">
            <button type="button" onClick={() => setDoomed('')}>
              Keep
            </button>
            <button type="button" class="destructive" onClick={confirm}>
              Delete for good
            </button>
          </div>
        </Modal>
      )}
    </div>
  );
}

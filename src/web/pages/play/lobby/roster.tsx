import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeenCharacter } from '../../../../client/seen.ts';
import { Button } from '../../shared/buttons.tsx';
import { ConfirmDialog } from '../../shared/confirm-dialog.tsx';
import { drawPlayer } from '../art/people.ts';
import { Picture } from '../art/picture.tsx';
import { raceAndClassOf } from './classes.ts';
import type { Lobby } from './lobby.ts';

/** R-CHAR-1 */
const MAX_CHARACTERS = 3;

interface Props {
  readonly lobby: Lobby;
  readonly onPlay: (character: SeenCharacter) => void;
  readonly onDelete: (character: SeenCharacter) => void;
  readonly onNew: () => void;
}

export function Roster({ lobby: { characters, models }, onPlay, onDelete, onNew }: Props): JSX.Element {
  const [toDelete, setToDelete] = useState<SeenCharacter>();
  return (
    <div class="roster">
      {characters.map((character) => (
        <article key={character.cid} aria-label={character.name}>
          <Picture of={drawPlayer(character)} />
          <h2>{character.name}</h2>
          <small>
            Level {character.level} {raceAndClassOf(character, models.find(({ tid }) => tid === character.tid)?.name)}
          </small>
          <div class="choices">
            <Button label="Play" class="primary" onClick={() => onPlay(character)} />
            <Button label="Delete" onClick={() => setToDelete(character)} />
          </div>
        </article>
      ))}
      {characters.length < MAX_CHARACTERS && <Button label="New character" class="vacant" onClick={onNew} />}
      {toDelete && (
        <ConfirmDialog
          role="alertdialog"
          title={`Delete ${toDelete.name}?`}
          effect="The character and all that it owns will be gone for good."
          cancelLabel="Keep"
          confirmLabel="Delete for good"
          tone="destructive"
          onConfirm={() => onDelete(toDelete)}
          onClose={() => setToDelete(undefined)}
        />
      )}
    </div>
  );
}

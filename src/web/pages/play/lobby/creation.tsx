import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeenCharacter } from '../../../../client/seen.ts';
import { Button } from '../../shared/buttons.tsx';
import { drawPlayer } from '../art/people.ts';
import { Picture } from '../art/picture.tsx';
import { raceOf, styleOf } from './classes.ts';

interface Props {
  readonly models: readonly SeenCharacter[];
  readonly onCreate: (name: string, tid: number) => void;
  readonly onBack?: () => void;
}

export function Creation({ models, onCreate, onBack }: Props): JSX.Element {
  const [chosen, choose] = useState(models.at(0));
  const [name, setName] = useState('');
  if (!chosen) return <p class="problem">This world has no class that can be played.</p>;
  const submit = (event: Event): void => {
    event.preventDefault();
    onCreate(name.trim(), chosen.tid);
  };
  return (
    <form class="creation" onSubmit={submit}>
      <div class="models" role="radiogroup" aria-label="Class">
        {models.map((model) => (
          <label key={model.tid} class="model">
            <input type="radio" name="model" checked={model === chosen} onChange={() => choose(model)} />
            <Picture of={drawPlayer(model)} />
            <b>{model.name}</b>
            <small>{raceOf(model)}</small>
          </label>
        ))}
      </div>
      <p>
        {styleOf(chosen)} Health {chosen.maxHp}, mana {chosen.maxMp}.
      </p>
      <div class="choices">
        <input
          aria-label="Character name"
          placeholder="Character name"
          required
          maxLength={24}
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Create and play
        </button>
        {onBack && <Button label="Back" onClick={onBack} />}
      </div>
    </form>
  );
}

import type { JSX } from 'preact';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { inviteToParty, mayInviteToParty } from '../../game/invitations.ts';

/** R-CHAR-2 */
const MAX_NAME_LENGTH = 24;

interface EntryProps {
  readonly label: string;
  readonly action: string;
  readonly maxLength: number;
  readonly onEnter: (text: string) => void;
}

/** One field and its button. */
export function Entry({ label, action, maxLength, onEnter }: EntryProps): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = field.value.trim();
    if (text) onEnter(text);
    field.value = '';
  };
  return (
    <form class="entry" onSubmit={submit}>
      <input aria-label={label} placeholder={label} maxLength={maxLength} autocomplete="off" required />
      <button type="submit">{action}</button>
    </form>
  );
}

export function NameEntry(props: Pick<EntryProps, 'action' | 'onEnter'>): JSX.Element {
  return <Entry label="Player’s name" maxLength={MAX_NAME_LENGTH} {...props} />;
}

interface FlagsProps {
  readonly title: string;
  /** Each bit by its label. */
  readonly bits: Readonly<Record<string, number>>;
  readonly value: number;
  readonly onSet: (value: number) => void;
}

/** A button for each bit, which shows as pressed only once the server has agreed. */
export function Flags({ title, bits, value, onSet }: FlagsProps): JSX.Element {
  return (
    <div class="tabs" role="group" aria-label={title}>
      {Object.entries(bits).map(([label, bit]) => (
        <Button key={label} label={label} aria-pressed={(value & bit) !== 0} onClick={() => onSet(value ^ bit)} />
      ))}
    </div>
  );
}

/** What can be done with any other player who is online. */
export function WhisperAndInvite({ game, name }: { game: Game; name: string }): JSX.Element {
  return (
    <>
      <Button label="Whisper" subject={name} onClick={() => game.compose(`/w ${name} `)} />
      {mayInviteToParty(game.model) && (
        <Button label="Invite to party" subject={name} onClick={() => inviteToParty(game, name)} />
      )}
    </>
  );
}

import type { JSX } from 'preact';
import type { Game } from '../../game/game.ts';
import { Panel } from '../panel.tsx';

/** The guild packet's limit, as is the password's 12 below. */
export const MAX_GUILD_NAME_LENGTH = 32;
/** A pattern, because `maxLength` would silently truncate a longer password. */
export const PASSWORD_FIELD = {
  type: 'password',
  pattern: '.{1,12}',
  title: '12 characters at most',
  required: true,
} as const;

export function FoundingPanel({ game }: { game: Game }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    const [name, password] = (event.currentTarget as HTMLFormElement).querySelectorAll('input');
    game.client.guild.create(name.value.trim(), password.value);
  };
  return (
    <Panel game={game} title="Found a guild">
      <form class="founding" onSubmit={submit}>
        <label>
          Name, in letters and digits
          <input maxLength={MAX_GUILD_NAME_LENGTH} autocomplete="off" required />
        </label>
        <label>
          Password, needed only to disband it
          <input {...PASSWORD_FIELD} autocomplete="new-password" />
        </label>
        <button type="submit" class="primary">
          Found
        </button>
      </form>
    </Panel>
  );
}

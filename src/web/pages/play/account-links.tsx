import type { JSX } from 'preact';
import { MAX_GM_LEVEL } from '../../../contracts/gm-commands.ts';

export function AccountLinks({ gmLevel }: { gmLevel: number }): JSX.Element {
  return (
    <form class="choices" method="post" action="/logout">
      {gmLevel === MAX_GM_LEVEL && (
        <a class="button" href="/console" target="_blank" rel="noopener">
          Console
        </a>
      )}
      <button type="submit">Log out</button>
    </form>
  );
}

import type { JSX } from 'preact';

export function AccountLinks({ gmLevel }: { gmLevel: number }): JSX.Element {
  return (
    <form class="choices" method="post" action="/logout">
      {gmLevel > 0 && (
        <a class="button" href="/console" target="_blank" rel="noopener">
          Console
        </a>
      )}
      <button type="submit">Log out</button>
    </form>
  );
}

import type { JSX } from 'preact';

export function AccountLinks({ gmLevel }: { gmLevel: number }): JSX.Element {
  return (
    <form class="choices" method="post" action="/logout">
      {gmLevel > 0 && (
        <a class="button" href="/console" target="_blank" rel="noopener">
          Console
        </a>
      )}
      <a class="button" href="/password" target="_blank" rel="noopener">
        Password
      </a>
      <button type="submit">Log out</button>
    </form>
  );
}

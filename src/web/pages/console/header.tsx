import type { VNode } from 'preact';
import type { Status } from '../../contracts.ts';
import { formatMs, formatNumber } from './format.ts';

export function Header({ status, isSilent }: { status?: Status; isSilent: boolean }): VNode {
  const latest = status?.samples.at(-1);
  return (
    <>
      <header class="brand">
        <img src="/assets/icon.svg" alt="" width="28" height="28" />
        <h1>{status?.worldName ?? 'Console'}</h1>
      </header>
      {status && latest && (
        <p class="vitals">
          <span class={isSilent ? 'pulse bad' : 'pulse'} />
          <span>
            <b>{formatNumber(latest.players)}</b> online
          </span>
          <span>
            <b>{formatNumber(status.entities)}</b> entities
          </span>
          <span>
            tick <b class={latest.meanTickMs > status.budgetMs ? 'bad' : undefined}>{formatMs(latest.meanTickMs)}</b>
          </span>
        </p>
      )}
      <form class="account" method="post" action="/logout">
        <span title="Your account">{status?.account}</span>
        <a class="button small" href="/play">
          Play
        </a>
        <button class="small" type="submit">
          Log out
        </button>
      </form>
    </>
  );
}

import type { TargetedSubmitEvent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Reply } from './api.ts';
import type { Commands } from './commands/use-commands.ts';
import { hashOf } from './navigation.tsx';

export const accountHashOf = (of: string): string => `${hashOf('Accounts')}?${new URLSearchParams({ of })}`;

const isAddress = (text: string): boolean => /^\d+(\.\d+){3}$|:/.test(text);

/** Everything here is a GM command, so each look at a person's addresses is in the audit log. */
export function AccountsView({ query, commands }: { query: string; commands: Commands }): VNode {
  const of = new URLSearchParams(query).get('of') ?? '';
  const [repeats, setRepeats] = useState(0);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = (new FormData(event.currentTarget).get('of') as string).trim();
    if (typed === of) setRepeats(repeats + 1);
    else location.assign(accountHashOf(typed));
  }

  const label = '@account, character or address';
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Accounts</h2>
        <form class="lookup" onSubmit={submit}>
          <input
            key={of}
            name="of"
            aria-label={label}
            placeholder={label}
            defaultValue={of}
            required
            maxLength={64}
            autocomplete="off"
            autocapitalize="none"
          />
          <button type="submit" class="primary">
            Look up
          </button>
        </form>
      </div>
      {of ? (
        <Findings key={`${repeats} ${of}`} of={of} commands={commands} />
      ) : (
        <p class="empty panel">
          Give @account or a character's name to see its last sign-in, its addresses and who shares them. An address
          lists its accounts.
        </p>
      )}
    </div>
  );
}

function Findings({ of, commands }: { of: string; commands: Commands }): VNode {
  const [found, setFound] = useState<Reply>();
  const [outcome, setOutcome] = useState<Reply>();
  useEffect(() => void commands.run(`/${isAddress(of) ? 'accounts_at' : 'account'} "${of}"`).then(setFound), []);
  const account = found?.ok ? /^Account ([\w.-]+),/.exec(found.text)?.[1] : undefined;

  const issue = (line: string): void => void commands.run(line).then(setOutcome);
  const proposeDeletion = (line: string): void =>
    commands.preview(line, { verb: 'Delete', name: `account ${account}` });
  const buttons = [
    ['/reset_link', 'Password reset link', issue],
    ['/export_link', 'Data export link', issue],
    ['/account_delete', 'Delete account', proposeDeletion],
  ] as const;

  return (
    <section class="panel note" aria-label="Account">
      <p class="log" role="status">
        {found?.text ?? 'Asking the shard…'}
      </p>
      {account && (
        <div class="buttons">
          {buttons
            .filter(([line]) => commands.mayRun(line))
            .map(([line, label, act]) => (
              <button key={line} type="button" onClick={() => act(`${line} @${account}`)}>
                {label}
              </button>
            ))}
        </div>
      )}
      {outcome && (
        <p class="log" role="status">
          {outcome.text}
        </p>
      )}
    </section>
  );
}

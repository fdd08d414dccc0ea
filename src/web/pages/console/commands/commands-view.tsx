import type { TargetedSubmitEvent, VNode } from 'preact';
import './commands.css';
import type { GmCommandName } from '../../../../contracts/gm-commands.ts';
import type { Rates } from '../../../../contracts/orders.ts';
import { CommandLine } from './command-line.tsx';
import type { Commands } from './use-commands.ts';

const RATES: readonly { rate: keyof Rates; label: string; command: GmCommandName }[] = [
  { rate: 'exp', label: 'Experience', command: 'SetExp' },
  { rate: 'gold', label: 'Gold', command: 'SetGold' },
  { rate: 'drop', label: 'Drop', command: 'SetDrop' },
  { rate: 'respawnTime', label: 'Respawn time', command: 'SetRespawn' },
];

export function CommandsView({ rates, commands }: { rates: Rates; commands: Commands }): VNode {
  /** For a form whose one field is the command's argument. */
  const sendAs = (command: GmCommandName) => (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const field = form.elements.namedItem('argument') as HTMLInputElement;
    const typed = field.value;
    // A number field lets "1e1" through, and a command does not.
    void commands.act(`/${command} ${field.type === 'number' ? field.valueAsNumber : typed}`).then(({ ok }) => {
      if (ok && field.value === typed) form.reset();
    });
  };
  return (
    <div class="page commands">
      <section class="panel" aria-label="Rates">
        <h2>Rates</h2>
        <p class="faint">
          For the whole shard, until it is set again. A respawn time below 1 brings monsters back sooner.
        </p>
        {RATES.map(({ rate, label, command }) => (
          <form key={rate} class="field rate" aria-label={`${label} rate`} onSubmit={sendAs(command)}>
            <span>
              {label} <b>×{rates[rate]}</b>
            </span>
            <input
              name="argument"
              type="number"
              aria-label={`New ${label.toLowerCase()} rate`}
              placeholder="0–100"
              min={0}
              max={100}
              step="any"
              required
              disabled={!commands.mayRun(`/${command}`)}
            />
            <button type="submit" disabled={!commands.mayRun(`/${command}`)}>
              Set
            </button>
          </form>
        ))}
      </section>
      <section class="panel">
        <h2>Announcement</h2>
        <p class="faint">Everyone in the world sees it at once.</p>
        <form class="field" onSubmit={sendAs('announce')}>
          <input name="argument" aria-label="Announcement" maxLength={200} autocomplete="off" required />
          <button type="submit" disabled={!commands.mayRun('/announce')}>
            Announce
          </button>
        </form>
      </section>
      <CommandLine log={commands.log} run={commands.run} />
    </div>
  );
}

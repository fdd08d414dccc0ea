import type { TargetedSubmitEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import './history.css';
import { describeGap } from '../../../../messages/ledger-text.ts';
import { formatNumber } from '../format.ts';
import { EntryTable } from './entry-table.tsx';
import { historyHashOf, isStackId, type Lookup, lookupIn } from './lookup.ts';
import { type Reading, useHistory } from './use-history.ts';

export function HistoryView({ query }: { query: string }): VNode {
  const lookup = lookupIn(query);
  const [repeats, setRepeats] = useState(0);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [of, search] = ['of', 'search'].map((field) => (form.get(field) as string).trim());
    if (of === lookup.of && search === lookup.search) setRepeats(repeats + 1);
    else location.assign(historyHashOf(of, search));
  }

  const field = (name: keyof Lookup, label: string): VNode => (
    <input
      name={name}
      aria-label={label}
      placeholder={label}
      defaultValue={lookup[name]}
      required={name === 'of'}
      maxLength={64}
      autocomplete="off"
      autocapitalize="none"
      spellcheck={false}
    />
  );
  return (
    <div key={query} class="page">
      <div class="toolbar">
        <h2>History</h2>
        <form class="lookup" onSubmit={submit}>
          {field('of', 'Character name or item id')}
          {field('search', 'Item name or TID, if any')}
          <button type="submit" class="primary">
            Look up
          </button>
        </form>
      </div>
      {lookup.of ? (
        <Findings key={repeats} lookup={lookup} />
      ) : (
        <p class="empty panel">
          Give a character's whole name, even a deleted one's, to see what it gained and lost. An item id, such as 2-17,
          follows one stack.
        </p>
      )}
    </div>
  );
}

function Findings({ lookup }: { lookup: Lookup }): VNode {
  const { reading, readOlder } = useHistory(lookup);
  const { state, shown, passed, gapAt, beginning } = reading;
  return (
    <>
      {beginning && <p class="faint">{beginning}</p>}
      {gapAt && <p class="bad">{describeGap(gapAt)}</p>}
      {passed > 0 && <p class="faint">{formatNumber(passed)} newer entries are hidden. Look up again to see them.</p>}
      {shown.length > 0 && <EntryTable entries={shown} passed={passed} of={lookup.of} />}
      <div class={shown.length > 0 ? 'empty outcome' : 'empty outcome panel'}>
        <p role="status" aria-label="Outcome" class={state === 'failed' ? 'bad' : undefined}>
          {describeOutcome(reading, lookup)}
        </p>
        {state !== 'ended' && state !== 'unknown' && (
          // Not `disabled`, which would take the keyboard's focus away.
          <button type="button" aria-disabled={state === 'reading'} onClick={readOlder}>
            {state === 'failed' ? 'Try again' : 'Older'}
          </button>
        )}
      </div>
    </>
  );
}

function describeOutcome({ state, shown, passed }: Reading, { of, search }: Lookup): string {
  const count = passed + shown.length;
  const found = count === 1 ? '1 entry' : `${count > 0 ? formatNumber(count) : 'No'} entries`;
  const subject = `${isStackId(of) ? 'item ' : ''}${of}${search && ` with “${search}”`}`;
  return {
    reading: 'Reading the ledger…',
    paused: `${found} for ${subject} so far.`,
    ended: `${found} for ${subject}${count > 0 ? ', and the ledger has nothing older' : ' in the ledger'}.`,
    unknown: `No character has or had the name “${of}”. Give the whole name.`,
    failed: 'The shard did not give the next entries.',
  }[state];
}

import type { TargetedSubmitEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import './history.css';
import { characterIdIn, referenceTo } from '../../../../contracts/ledger.ts';
import { describeBeginning, describeGap } from '../../../../contracts/ledger-text.ts';
import { Button } from '../../shared/buttons.tsx';
import type { Commands } from '../commands/use-commands.ts';
import { formatMoment, formatNumber } from '../format.ts';
import { CharacterCard } from './character-card.tsx';
import { EntryTable } from './entry-table.tsx';
import { historyHashOf, isStackId, type Lookup, lookupIn } from './lookup.ts';
import { type Reading, useHistory } from './use-history.ts';

export function HistoryView({ query, commands }: { query: string; commands: Commands }): VNode {
  const lookup = lookupIn(query);
  const [repeats, setRepeats] = useState(0);
  // A confirmed command, such as an undo, may have added entries.
  const lastEdit = commands.log.findLast(({ line, reply }) => reply?.ok && line.endsWith(' confirm'));
  const formRef = useRef<HTMLFormElement>(null);
  // Reset the fields when the URL changes, instead of remounting the form, so that it keeps the focus.
  useLayoutEffect(() => formRef.current?.reset(), [query]);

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
    <div class="page">
      <div class="toolbar">
        <h2>History</h2>
        <form ref={formRef} class="lookup" onSubmit={submit}>
          {field('of', 'Character name or item id')}
          {field('search', 'Item name or TID, if any')}
          <button type="submit" class="primary">
            Look up
          </button>
        </form>
      </div>
      {lookup.of ? (
        <Findings key={`${repeats} ${lastEdit?.serial} ${query}`} lookup={lookup} commands={commands} />
      ) : (
        <p class="empty panel">
          Give a character's whole name, even a former or a deleted one, or its id, such as #12, to see what it gained
          and lost. An item id, such as 2-17, follows one stack.
        </p>
      )}
    </div>
  );
}

const localTime = (iso: string): string => formatMoment(Date.parse(iso));

function Findings({ lookup, commands }: { lookup: Lookup; commands: Commands }): VNode {
  const { reading, readOlder } = useHistory(lookup);
  const { state, shown, passed, first } = reading;
  const { beginsAt, character, gapAt, namesakes } = first ?? {};
  return (
    <>
      {character && <CharacterCard character={character} namesakes={namesakes} commands={commands} />}
      {first && <p class="faint">{describeBeginning(beginsAt && localTime(beginsAt))}</p>}
      {gapAt && <p class="bad">{describeGap(localTime(gapAt))}</p>}
      {passed > 0 && <p class="faint">{formatNumber(passed)} newer entries are hidden. Look up again to see them.</p>}
      <EntryTable
        entries={shown}
        passed={passed}
        of={character ? referenceTo(character.id) : lookup.of}
        commands={commands}
      />
      <div class={shown.length > 0 ? 'empty outcome' : 'empty outcome panel'}>
        <p role="status" aria-label="Outcome" class={state === 'failed' ? 'bad' : undefined}>
          {describeOutcome(reading, lookup)}
        </p>
        {state !== 'ended' && state !== 'unknown' && (
          // Not `disabled`, which would take the keyboard's focus away.
          <Button
            label={state === 'failed' ? 'Try again' : 'Older'}
            data-repeatable
            aria-disabled={state === 'reading'}
            onClick={readOlder}
          />
        )}
      </div>
    </>
  );
}

function describeOutcome({ state, shown, passed, first }: Reading, { of, search }: Lookup): string {
  const count = passed + shown.length;
  const found = count === 1 ? '1 entry' : `${count > 0 ? formatNumber(count) : 'No'} entries`;
  const subject = `${isStackId(of) ? 'item ' : ''}${first?.character?.name ?? of}${search && ` with “${search}”`}`;
  return {
    reading: 'Reading the ledger…',
    paused: `${found} for ${subject} so far.`,
    ended: `${found} for ${subject}${count > 0 ? ', and the ledger has nothing older' : ' in the ledger'}.`,
    unknown:
      characterIdIn(of) === undefined
        ? `No character has or had the name “${of}”, as far as the ledger goes back. Give the whole name.`
        : `There is no character ${of}, and the ledger has nothing on one.`,
    failed: 'The shard did not give the next entries.',
  }[state];
}

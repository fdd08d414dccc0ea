import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import './bans.css';
import { referenceTo } from '../../../../contracts/ledger.ts';
import { SANCTION_KINDS, type SanctionKind, type SanctionRow } from '../../../../contracts/web.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchSanctions } from '../api.ts';
import type { Proposal } from '../commands/proposal.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatMoment } from '../format.ts';
import { historyHashOf } from '../history/lookup.ts';
import { SearchBox } from '../search-box.tsx';
import { Table } from '../table.tsx';
import { usePolled } from '../use-poll.ts';

const PAUSE_MS = 3_000;

interface Wording {
  readonly title: string;
  readonly noun: string;
  readonly column: string;
  /** What the target may do again once the sanction is lifted. */
  readonly regained: string;
  readonly lineFor: (target: string) => string;
}

const WORDINGS: Readonly<Record<SanctionKind, Wording>> = {
  bans: {
    title: 'Banned accounts',
    noun: 'ban',
    column: 'Account',
    regained: 'sign in',
    lineFor: (account) => `/unban @${account}`,
  },
  mutes: {
    title: 'Muted accounts',
    noun: 'mute',
    column: 'Account',
    regained: 'speak',
    lineFor: (account) => `/chatban @${account} 0`,
  },
  addressBans: {
    title: 'Banned addresses',
    noun: 'ban',
    column: 'Address',
    regained: 'connect',
    lineFor: (address) => `/unbanip ${address}`,
  },
};

function liftOf({ noun, regained, lineFor }: Wording, target: string): Proposal {
  return {
    verb: 'Lift',
    name: `the ${noun} on ${target}`,
    effect: `It may ${regained} again at once.`,
    lineFor: () => lineFor(target),
  };
}

interface Props {
  readonly kind: SanctionKind;
  readonly search: string;
  readonly commands: Commands;
}

export function BansView({ commands }: { commands: Commands }): VNode {
  const [search, setSearch] = useState('');
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Bans and mutes</h2>
        <SearchBox label="Search bans and mutes" hint="Account, address or character name" onSearch={setSearch} />
      </div>
      {SANCTION_KINDS.filter((kind) => commands.mayRead(`sanctions/${kind}`)).map((kind) => (
        <SanctionList key={kind} kind={kind} search={search} commands={commands} />
      ))}
    </div>
  );
}

function SanctionList({ kind, search, commands }: Props): VNode {
  const wording = WORDINGS[kind];
  const [position, setPosition] = useState<{ readonly search: string; readonly from?: string }>();
  const from = position?.search === search ? position.from : undefined;

  const page = usePolled(kind, PAUSE_MS, () => fetchSanctions({ kind, search, from }), [
    search,
    from,
    commands.answered,
  ]);

  const pageButton = (label: string, start: string | undefined, isPossible: boolean): VNode => (
    <Button label={label} class="small" disabled={!isPossible} onClick={() => setPosition({ search, from: start })} />
  );
  return (
    <section class="sanctions" aria-label={wording.title}>
      <div class="toolbar">
        <h3>{wording.title}</h3>
        {(from ?? page?.next) && (
          <div class="buttons">
            {pageButton('First page', undefined, from !== undefined)}
            {pageButton('Next page', page?.next, page?.next !== undefined)}
          </div>
        )}
      </div>
      {page?.rows.length === 0 && <p class="faint">{search ? `None for “${search}”.` : from ? 'No more.' : 'None.'}</p>}
      <Table label={wording.title} columns={[wording.column, 'Until', 'Reason', 'Actions']}>
        {page?.rows.map((row) => (
          <Row key={row.target} row={row} lift={liftOf(wording, row.target)} onPropose={commands.propose} />
        ))}
      </Table>
    </section>
  );
}

function Row({ row, lift, onPropose }: { row: SanctionRow; lift: Proposal; onPropose: Commands['propose'] }): VNode {
  const { target, characters, reason, until } = row;
  return (
    <tr>
      <th scope="row">
        {target}
        {characters.map(({ id, name }) => [
          ' ',
          <a key={id} href={historyHashOf(referenceTo(id))}>
            {name}
          </a>,
        ])}
      </th>
      <td data-label={until && 'Until'}>{until ? formatMoment(Date.parse(until)) : 'For good'}</td>
      <td class="faint">{reason}</td>
      <td class="actions">
        <Button label="Lift" class="small" aria-label={`Lift ${lift.name}`} onClick={() => onPropose(lift)} />
      </td>
    </tr>
  );
}

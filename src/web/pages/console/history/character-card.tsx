import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type CharacterRecord, referenceTo } from '../../../../contracts/ledger.ts';
import { describeCharacter } from '../../../../contracts/ledger-text.ts';
import { accountHashOf } from '../accounts-view.tsx';
import type { Commands } from '../commands/use-commands.ts';
import { formatMoment } from '../format.ts';
import { banOf, muteOf } from '../players/sanctions.ts';
import { historyHashOf } from './lookup.ts';

interface Props {
  readonly character: CharacterRecord;
  readonly namesakes?: readonly CharacterRecord[];
  readonly commands: Commands;
}

export function CharacterCard({ character, namesakes = [], commands }: Props): VNode {
  const { id, name, account, formerNames, deletedAt } = character;
  const target = { name: `account ${account}`, reference: `@${account}` };
  const [bag, setBag] = useState<string>();
  const showBag = (): void => void commands.run(`/bag ${referenceTo(id)}`).then(({ text }) => setBag(text));
  const undelete = (): void => commands.preview(`/undelete ${referenceTo(id)}`, { verb: 'Undelete', name });
  return (
    <section class="panel note" aria-label="Character">
      <div class="toolbar">
        <h3>
          {name} <span class="faint">{referenceTo(id)}</span>{' '}
          {deletedAt && <span class="badge bad">deleted {formatMoment(Date.parse(deletedAt))}</span>}
        </h3>
        {account && (
          <div class="buttons">
            <button type="button" class="small" onClick={deletedAt ? undelete : showBag}>
              {deletedAt ? 'Undelete' : 'Show bag'}
            </button>
            {[muteOf(target), banOf(target)].map((proposal) => (
              <button key={proposal.verb} type="button" class="small" onClick={() => commands.propose(proposal)}>
                {proposal.verb} account
              </button>
            ))}
          </div>
        )}
      </div>
      <p class="faint">
        {account
          ? [
              'Account ',
              <a key="account" href={accountHashOf(`@${account}`)}>
                {account}
              </a>,
              '.',
            ]
          : 'Its account was not recorded.'}
        {formerNames.length > 0 && [' Formerly ', <b key="names">{formerNames.join(', ')}</b>, '.']}
      </p>
      {bag && <p class="log">{bag}</p>}
      {namesakes.map((other) => (
        <p key={other.id} class="faint">
          <a href={historyHashOf(referenceTo(other.id))}>{describeCharacter(other)}</a> had that name too.
        </p>
      ))}
    </section>
  );
}

import type { VNode } from 'preact';
import { referenceTo } from '../../../../contracts/ledger.ts';
import { Button } from '../../shared/buttons.tsx';
import { clipOfPlayer } from '../clips/proposals.ts';
import type { Proposal } from '../commands/proposal.ts';
import type { Commands } from '../commands/use-commands.ts';
import { historyHashOf } from '../history/lookup.ts';
import { addressBanOf, banOf, kickOf, muteOf } from './sanctions.ts';

export interface Actions {
  readonly commands: Commands;
  readonly maxClipMinutes: number;
  readonly onShow: (player: { readonly id: number }) => void;
}

interface Props {
  readonly player: { readonly id: number; readonly name: string };
  readonly isOnline: boolean;
  /** If it is not known, both Mute and Unmute are offered. */
  readonly isMuted?: boolean;
  readonly actions: Actions;
}

/** A row's last cell. Actions that need the player online are disabled, not hidden, so that no button moves. */
export function RowActions({ player, isOnline, isMuted, actions: { commands, maxClipMinutes, onShow } }: Props): VNode {
  const { name } = player;
  const target = { name, reference: referenceTo(player.id) };
  const button = (verb: string, onClick: () => void, isPossible = true): VNode => (
    <Button label={verb} class="small" aria-label={`${verb} ${name}`} disabled={!isPossible} onClick={onClick} />
  );
  const buttonFor = (proposal: Proposal, isPossible = true): VNode | false =>
    commands.mayRun(proposal.lineFor({})) && button(proposal.verb, () => commands.propose(proposal), isPossible);
  const mute = buttonFor(muteOf(target));
  const unmute = mute && button('Unmute', () => void commands.act(`/chatban ${target.reference} 0`));
  return (
    <td class="actions">
      <div>
        {button('Show on map', () => onShow(player), isOnline)}
        {commands.mayRead('history') && button('History', () => location.assign(historyHashOf(target.reference)))}
        {/* One element for both, so that it keeps the focus as it changes. */}
        {isMuted ? unmute : mute}
        {isMuted === undefined && unmute}
        {buttonFor(kickOf(target), isOnline)}
        {buttonFor(banOf(target))}
        {buttonFor(addressBanOf(target), isOnline)}
        {buttonFor(clipOfPlayer(target, maxClipMinutes), isOnline)}
      </div>
    </td>
  );
}

import type { VNode } from 'preact';
import { historyHashOf } from '../history/lookup.ts';
import { BAN, BAN_ADDRESS, KICK, MUTE, type Sanction } from './sanctions.ts';

export interface Actions {
  readonly show: (player: { readonly id: number }) => void;
  readonly clip: (name: string) => void;
  readonly act: (line: string) => void;
  readonly propose: (sanction: Sanction, name: string) => void;
}

interface Props {
  readonly player: { readonly id: number; readonly name: string };
  readonly isOnline: boolean;
  /** If it is not known, both Mute and Unmute are offered. */
  readonly isMuted?: boolean;
  readonly actions: Actions;
}

/** A row's last cell. What needs the player online is disabled and not left out, so that no button moves under the pointer. */
export function RowActions({ player, isOnline, isMuted, actions: { show, clip, act, propose } }: Props): VNode {
  const { name } = player;
  const button = (verb: string, onClick: () => void, isPossible = true): VNode => (
    <button type="button" class="small" aria-label={`${verb} ${name}`} disabled={!isPossible} onClick={onClick}>
      {verb}
    </button>
  );
  const sanctionButton = (sanction: Sanction): VNode =>
    button(sanction.verb, () => propose(sanction, name), isOnline || !sanction.needsOnline);
  return (
    <td class="actions">
      <div>
        {button('Show on map', () => show(player), isOnline)}
        {button('History', () => location.assign(historyHashOf(name)))}
        {isMuted !== true && sanctionButton(MUTE)}
        {isMuted !== false && button('Unmute', () => act(`/chatban ${name} 0`))}
        {sanctionButton(KICK)}
        {sanctionButton(BAN)}
        {sanctionButton(BAN_ADDRESS)}
        {button('Clip', () => clip(name), isOnline)}
      </div>
    </td>
  );
}

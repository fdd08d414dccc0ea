import type { VNode } from 'preact';
import type { PlayerRow } from '../../../../messages/surveys.ts';
import { formatDuration, formatPlace } from '../format.ts';
import { HealthGauge } from '../health-gauge.tsx';
import { BAN, KICK, MUTE, type Sanction } from './sanctions.ts';

interface Actions {
  readonly onShow: (player: PlayerRow) => void;
  readonly onUnmute: (name: string) => void;
  readonly onSanction: (sanction: Sanction, name: string) => void;
}

const COLUMNS = ['Character', 'Account', 'Level', 'Health', 'Place', 'Actions'];

export function PlayerTable({ rows, ...actions }: Actions & { readonly rows: readonly PlayerRow[] }): VNode {
  return (
    <table class="players panel" aria-label="Players online">
      <thead>
        <tr>
          {COLUMNS.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((player) => (
          <Row key={player.id} player={player} {...actions} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ player, onShow, onUnmute, onSanction }: Actions & { readonly player: PlayerRow }): VNode {
  const { name, account, gmLevel, level, hp, maxHp, x, z, mutedMs } = player;
  const button = (verb: string, onClick: () => void): VNode => (
    <button type="button" class="small" aria-label={`${verb} ${name}`} onClick={onClick}>
      {verb}
    </button>
  );
  const sanctionButton = (sanction: Sanction): VNode => button(sanction.verb, () => onSanction(sanction, name));
  return (
    <tr>
      <th scope="row">
        {name} {gmLevel > 0 && <span class="badge good">GM {gmLevel}</span>}{' '}
        {mutedMs > 0 && <span class="badge bad">muted {formatDuration(mutedMs)}</span>}
      </th>
      <td class="faint">{account}</td>
      <td class="level">{level}</td>
      <td>
        <HealthGauge hp={hp} maxHp={maxHp} />
      </td>
      <td class="place faint">{formatPlace(x, z)}</td>
      <td class="actions">
        <div class="buttons">
          {button('Show on map', () => onShow(player))}
          {mutedMs > 0 ? button('Unmute', () => onUnmute(name)) : sanctionButton(MUTE)}
          {sanctionButton(KICK)}
          {sanctionButton(BAN)}
        </div>
      </td>
    </tr>
  );
}

import type { VNode } from 'preact';
import type { InstanceRow } from '../../../../contracts/inspector.ts';
import { formatNumber } from '../format.ts';
import type { MapState } from './map-state.ts';

function labelOf({ name, zone, players, playerNames, monsters }: InstanceRow): string {
  const unnamed = players - playerNames.length;
  const who = `${playerNames.join(', ') || 'nobody'}${unnamed > 0 ? ` and ${unnamed} more` : ''}`;
  return `${name}${zone ? ` (${zone})` : ''}: ${who}; ${formatNumber(monsters)} monster${monsters === 1 ? '' : 's'}`;
}

export function InstancePicker({ mapState }: { mapState: MapState }): VNode | null {
  const { instances, instanceCount } = mapState.layout;
  if (instanceCount === 0) return null;
  return (
    <select
      aria-label="Instance"
      value={mapState.instance}
      onChange={({ currentTarget }) => mapState.visitInstance(Number(currentTarget.value))}
    >
      <option value={0}>Open world</option>
      {instances
        .toSorted((a, b) => a.number - b.number)
        .map((row) => (
          <option key={row.number} value={row.number}>
            {labelOf(row)}
          </option>
        ))}
      {instanceCount > instances.length && (
        <option disabled>And {formatNumber(instanceCount - instances.length)} more: find a player of theirs</option>
      )}
    </select>
  );
}

import type { VNode } from 'preact';
import { type GuildMember, RANKS, type Rank } from '../../../../contracts/social.ts';
import { Button } from '../../shared/buttons.tsx';
import { Table } from '../table.tsx';

interface Props {
  readonly members: readonly GuildMember[];
  readonly onMakeMaster: (id: number) => void;
}

const COLUMNS = ['Character', 'Rank', 'Level', 'Actions'];
const RANK_LABELS: Readonly<Record<Rank, string>> = {
  master: 'Master',
  deputy: 'Deputy',
  member: 'Member',
  leaving: 'Asks to leave',
  applicant: 'Asks to join',
};

/** Not sorted by online status, which would move buttons under the pointer. */
const byRankAndName = (a: GuildMember, b: GuildMember): number =>
  RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank) || a.name.localeCompare(b.name);

export function MemberTable({ members, onMakeMaster }: Props): VNode {
  return (
    <Table kind="guilds" label="Members" columns={COLUMNS}>
      {members.toSorted(byRankAndName).map(({ id, name, rank, level, isOnline }) => (
        <tr key={id}>
          <th scope="row">
            {name} <span class={isOnline ? 'badge good' : 'badge'}>{isOnline ? 'online' : 'offline'}</span>
          </th>
          <td>{RANK_LABELS[rank]}</td>
          <td data-label="Level">{level}</td>
          <td class="actions">
            <Button
              label="Make master"
              class="small"
              subject={name}
              disabled={rank === 'master' || rank === 'applicant'}
              onClick={() => onMakeMaster(id)}
            />
          </td>
        </tr>
      ))}
    </Table>
  );
}

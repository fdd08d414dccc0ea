import {
  type EconomyAnswer,
  type EconomyView,
  type GoldByCause,
  type Holder,
  netOf,
  PARTIAL_NOTE,
  sumOf,
} from '../../../contracts/economy.ts';
import { referenceTo } from '../../../contracts/ledger.ts';
import type { Call, Handlers } from './call.ts';

const grouped = (value: number): string => value.toLocaleString('en');
const spanOf = (days: number): string => `the last ${days === 1 ? '24 hours' : `${days} days`}`;
const describe = ({ id, name = 'A deleted character' }: Holder): string => `${name} (${referenceTo(id)})`;

const byCause = (verb: string, gold: GoldByCause): string[] => [
  `${verb}: ${grouped(sumOf(gold))}`,
  ...Object.entries(gold)
    .sort(([, a], [, b]) => b - a)
    .map(([cause, amount]) => `  ${cause}: ${grouped(amount)}`),
];

const numbered = (title: string, rows: readonly string[]): string[] =>
  rows.length === 0 ? [`${title}: none.`] : [`${title}:`, ...rows.map((row, index) => `${index + 1}. ${row}`)];

async function show<View extends EconomyView>(
  { economy }: Call,
  view: View,
  days: number,
  linesOf: (answer: EconomyAnswer<View>) => string[],
): Promise<string[]> {
  const answer = await economy.view({ view, days });
  return answer.isPartial ? [...linesOf(answer), PARTIAL_NOTE] : linesOf(answer);
}

export const ECONOMY_HANDLERS: Pick<Handlers, EconomyView> = {
  economy: (call, { days = 1 }) =>
    show(call, 'economy', days, (gold) => [
      `Characters hold ${grouped(gold.held)} gold, ${grouped(Math.abs(netOf(gold)))} ${netOf(gold) < 0 ? 'less' : 'more'} over ${spanOf(days)}.`,
      ...byCause('Made', gold.made),
      ...byCause('Destroyed', gold.destroyed),
    ]),

  richest: (call) =>
    show(call, 'richest', 1, ({ held, rows }) =>
      numbered(
        'The richest characters',
        rows.map(
          (row) => `${describe(row)}: ${grouped(row.gold)} gold, ${((100 * row.gold) / held).toFixed(1)}% of all`,
        ),
      ),
    ),

  transfers: (call, { days = 1 }) =>
    show(call, 'transfers', days, ({ rows }) =>
      numbered(
        `The largest one-way transfers of ${spanOf(days)}`,
        rows.map(({ at, cause, trade, from, to, given, returned, largest: { count, name, item } }) => {
          const most = `${grouped(count)} ${name}${item === undefined ? '' : ` (${item})`}`;
          return `${describe(from)} to ${describe(to)}: ${grouped(given)} for ${grouped(returned)}, chiefly ${most}, ${cause} at ${at}${trade ? ` (${trade})` : ''}`;
        }),
      ),
    ),

  playtime: (call, { days = 1 }) =>
    show(call, 'playtime', days, ({ hours, rows }) =>
      numbered(
        `Online longest in ${spanOf(days)}, of which ${hours} h had players`,
        rows.map(
          (row) =>
            `${describe(row)}: ${Math.floor(row.minutes / 60)} h ${row.minutes % 60} min, longest break ${row.longestBreakHours} h`,
        ),
      ),
    ),
};

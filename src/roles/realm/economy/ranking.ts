import { MAX_RANKED } from '../../../contracts/economy.ts';

/** Puts `row` in its place among the highest, which are in order. Most rows cost one comparison. */
export function rank<Row>(highest: Row[], row: Row, scoreOf: (row: Row) => number): void {
  const score = scoreOf(row);
  let place = highest.length;
  while (place > 0 && scoreOf(highest[place - 1]) < score) place--;
  if (place === MAX_RANKED) return;
  highest.splice(place, 0, row);
  if (highest.length > MAX_RANKED) highest.pop();
}

import { parseArgs } from 'node:util';
import { CONTENDERS, type Contender, type Workload } from './workload.ts';

export const USAGE = `Usage: npm start --prefix bench/peers -- [options]

  --players N       100 to 20000 (default 1000)
  --seconds S       measured in each run, after a warm-up (default 20)
  --rounds R        runs of each contender, in turn; the median is used (default 1)
  --flush-ticks K   ticks between flushes, 1 to 4 (default 1)
  --only NAME       ${CONTENDERS.join(', ')}; may be repeated
  --json            print the figures as JSON`;

export interface Options {
  readonly workload: Workload;
  readonly rounds: number;
  readonly contenders: readonly Contender[];
  readonly json: boolean;
  readonly help: boolean;
}

export function readOptions(): Options {
  const { values } = parseArgs({
    options: {
      players: { type: 'string', default: '1000' },
      seconds: { type: 'string', default: '20' },
      rounds: { type: 'string', default: '1' },
      'flush-ticks': { type: 'string', default: '1' },
      only: { type: 'string', multiple: true, default: [...CONTENDERS] },
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  });
  const whole = (name: 'players' | 'seconds' | 'rounds' | 'flush-ticks', min: number, max: number): number => {
    const value = Number(values[name]);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new Error(`--${name} must be a whole number from ${min} to ${max}, not "${values[name]}".`);
  };
  const stranger = values.only.find((name) => !CONTENDERS.some((contender) => contender === name));
  if (stranger !== undefined) throw new Error(`--only must be one of ${CONTENDERS.join(', ')}, not "${stranger}".`);

  return {
    workload: {
      players: whole('players', 100, 20_000),
      seconds: whole('seconds', 1, 3_600),
      flushTicks: whole('flush-ticks', 1, 4),
    },
    rounds: whole('rounds', 1, 100),
    contenders: CONTENDERS.filter((contender) => values.only.includes(contender)),
    json: values.json,
    help: values.help,
  };
}

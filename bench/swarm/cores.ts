import { spawnSync } from 'node:child_process';

export interface Placement {
  /** Command prefixes that pin each process to its cores. */
  readonly server: readonly string[];
  readonly bots: readonly string[];
  readonly description: string;
}

const UNPINNED: Placement = { server: [], bots: [], description: 'on any core' };

/** Pins the server to one core per thread and the bots to the rest, if `taskset` is available. */
export function placeOnCores(serverThreads: number): Placement {
  const cores = allowedCores();
  if (cores.length <= serverThreads) return UNPINNED;
  const [bots, server] = [cores.slice(0, -serverThreads).join(), cores.slice(-serverThreads).join()];
  return {
    server: ['taskset', '-c', server],
    bots: ['taskset', '-c', bots],
    description: `server on core ${server}, bots on core ${bots}`,
  };
}

function allowedCores(): number[] {
  const { status, stdout } = spawnSync('taskset', ['-cp', `${process.pid}`], { encoding: 'utf8' });
  const ranges = (status === 0 && /[\d,-]+$/.exec(stdout.trim())?.[0].split(',')) || [];
  return ranges.flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

import { readFileSync } from 'node:fs';

/** The processes' resident memory less mapped files, such as the store's pages. Undefined except on Linux. */
export function rssAnonMb(pids: readonly number[]): number | undefined {
  try {
    const kibOf = (pid: number): number =>
      Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return Math.round(pids.reduce((sum, pid) => sum + kibOf(pid), 0) / 1_024) || undefined;
  } catch {
    return undefined;
  }
}

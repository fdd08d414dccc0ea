import { readFileSync } from 'node:fs';

/** /proc reports CPU time in hundredths of a second, whatever the kernel's tick rate. */
const MS_PER_UNIT = 10;

/** What another process has used so far. Undefined on a system without /proc. */
export function usageOf(pid: number): { cpuMs: number; rssMb: number } | undefined {
  if (process.platform !== 'linux') return undefined;
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '');
  const [user, system] = afterName.split(' ').slice(11, 13).map(Number);
  const [, peakKib] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return { cpuMs: (user + system) * MS_PER_UNIT, rssMb: Math.round(Number(peakKib) / 1_024) };
}

import { readFileSync, readlinkSync } from 'node:fs';

/** How often a running script is sampled. */
export const SAMPLE_MS = 20;
/** A virtual machine that was frozen may book the whole freeze to the thread that was running. */
const MAX_MS_PER_SAMPLE = 5 * SAMPLE_MS;
/** Linux reports CPU time in hundredths of a second. */
const MS_PER_JIFFY = 10;

/** Where Linux reports on the calling thread. Undefined on other systems. */
export function findThreadStatFile(): string | undefined {
  try {
    const file = `/proc/${readlinkSync('/proc/thread-self')}/stat`;
    return readStat(file).cpuMs >= 0 ? file : undefined;
  } catch {
    return undefined;
  }
}

interface Sample {
  readonly cpuMs: number;
  /** It waits by its own choice, and not for a processor or for memory. Undefined if the system does not say. */
  readonly isAsleep?: boolean;
}

function readStat(file: string): Sample {
  const stat = readFileSync(file, 'latin1');
  // From the third field of proc_pid_stat(5) on, because the second may contain spaces.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { cpuMs: MS_PER_JIFFY * (Number(fields[11]) + Number(fields[12])), isAsleep: fields[0] === 'S' };
}

function readProcess(): Sample {
  const { user, system } = process.cpuUsage();
  return { cpuMs: (user + system) / 1_000 };
}

/**
 * Adds up a thread's time from the first sample on. Time in which it was stopped or starved does not count.
 * Without a stat file it measures the whole process, which is all that Node 20 offers.
 */
export class ThreadTimer {
  cpuMs = 0;
  blockedMs = 0;
  private readonly statFile: string | undefined;
  private lastCpuMs: number | undefined;
  private sampledAt = 0;

  constructor(statFile: string | undefined) {
    this.statFile = statFile;
  }

  sample(): void {
    const now = performance.now();
    let sample: Sample;
    try {
      sample = this.statFile ? readStat(this.statFile) : readProcess();
    } catch {
      // A process that is out of file descriptors still has to stop an endless loop.
      this.blockedMs += SAMPLE_MS;
      return;
    }
    if (this.lastCpuMs !== undefined) {
      const usedMs = sample.cpuMs - this.lastCpuMs;
      this.cpuMs += Math.min(usedMs, now - this.sampledAt, MAX_MS_PER_SAMPLE);
      // By samples and not by the clock, so that a stop of the whole process counts as one.
      if (sample.isAsleep ?? usedMs < SAMPLE_MS / 2) this.blockedMs += SAMPLE_MS;
    }
    this.lastCpuMs = sample.cpuMs;
    this.sampledAt = now;
  }
}

// What the main thread and the watchdog's thread share.

export interface WatchdogData {
  readonly cells: Int32Array;
  /** The main thread's. */
  readonly statFile: string | undefined;
}

/** `job` holds the serial number of the running job, from 1, or else a `JobState`. */
export const Cell = { job: 0, timeoutMs: 1, isDebuggable: 2 } as const;

/** Only the watchdog's thread sets the negative ones, and it then always terminates the job. */
export const JobState = { idle: 0, outOfCpu: -1, blocked: -2 } as const;

/** A job may be blocked for this many timeouts, because a slow disk or child process is not its fault. */
export const BLOCKED_TIMEOUTS = 10;

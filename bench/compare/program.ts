// Runs other programs, without a shell.
import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Windows has no process groups, but sends Ctrl+C to every process on the console. */
const HAS_PROCESS_GROUPS = process.platform !== 'win32';
const MAX_CAUSE_LENGTH = 300;

export interface Outcome {
  readonly succeeded: boolean;
  /** Whether the program was not found. */
  readonly isMissing: boolean;
  readonly stdout: string;
  /** If it failed: the line of its output that best says why. */
  readonly cause: string;
}

export interface Surroundings {
  readonly cwd?: string;
  /** Added to this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
}

/** Runs a program. A signal that ends this process first ends the program and its children. */
export function runProgram([command, ...args]: readonly string[], { cwd, env }: Surroundings): Promise<Outcome> {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: HAS_PROCESS_GROUPS,
  });
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    stopListening();
    try {
      if (child.pid !== undefined) process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // The program has already exited.
    }
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  // Must run before the listener that removes the program's working folder.
  for (const signal of SIGNALS) process.prependListener(signal, interrupt);

  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  return new Promise<Outcome>((resolve) => {
    child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      resolve({ succeeded: false, isMissing: code === 'ENOENT', stdout, cause: message }),
    );
    child.on('close', (status, signal) => {
      const cause = causeIn(`${stdout}\n${stderr}`) ?? signal ?? `status ${status}`;
      resolve({ succeeded: status === 0, isMissing: false, stdout, cause });
    });
  }).finally(stopListening);
}

function causeIn(output: string): string | undefined {
  const lines = stripVTControlCharacters(output).split(/[\r\n]+/);
  // Node prints the throwing line above the error, and npm prints a bare code above its message. Skip both.
  const line = lines.find((text) =>
    /^(\w*error|fatal)( \[\w+\])?:|: error TS|^npm (error|ERR!) (?!code)\S/i.test(text),
  );
  return line?.replace(/^(error|fatal): /, '').slice(0, MAX_CAUSE_LENGTH);
}

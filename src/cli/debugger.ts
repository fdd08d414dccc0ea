// `--inspect`, and what the commands do when Node itself was given that flag.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { runInThisContext } from 'node:vm';
import { Option } from 'commander';
import { inspector } from '../base/debugging.ts';
import { UserError } from '../base/errors.ts';
import { DEFAULT_PORT } from './inspect-flags.ts';
import { wholeNumber } from './options.ts';

/** Never another address, because whoever connects can run any code. */
const HOST = '127.0.0.1';

/** Debuggers show a file, and bind its breakpoints, only once it has loaded. This pause gives them the time. */
const FIRST_PAUSE = `// Your scripts have loaded. Set breakpoints in them, and then resume.
debugger;
`;

/** Each holds a port. */
export interface InspectOptions {
  readonly inspect?: number;
  readonly inspectBrk?: number;
}

const portOption = (flag: string, description: string): Option =>
  new Option(`${flag} [port]`, description).argParser(wholeNumber(0, 65_535));

export const inspectOption = (action: string): Option =>
  portOption('--inspect', `${action} a debugger on ${HOST} (default port: ${DEFAULT_PORT}; 0 picks a free one)`);

export const inspectBrkOption = (): Option =>
  portOption('--inspect-brk', 'as --inspect, but wait for the debugger, and pause once the scripts have loaded');

/** For a command that would end before anyone could attach, and so always waits. */
export const waitingInspectBrkOption = (): Option => portOption('--inspect-brk', 'the same as --inspect');

export const debuggerPortOf = ({ inspect, inspectBrk }: InspectOptions): number | undefined => inspectBrk ?? inspect;

/** Node would report a port that is taken, and then run without a debugger. */
export async function checkDebuggerPort(port: number): Promise<void> {
  if (!inspector) throw new UserError('this Node was built without the inspector; leave out --inspect');
  const probe = createServer().listen(port, HOST);
  await once(probe, 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`cannot listen for a debugger on port ${port} (${code}); give --inspect another, or 0`);
  });
  await once(probe.close(), 'close');
}

/** Does nothing without a port, or if Node listens already. Node prints the address on stderr. */
export async function listenForDebugger(port: number | undefined, { wait = false } = {}): Promise<void> {
  if (port === undefined || inspector?.url() !== undefined) return;
  await checkDebuggerPort(port);
  openInspector(port, { wait });
}

export function openInspector(port: number, { wait }: { wait: boolean }): void {
  if (wait) console.error('Waiting for a debugger: attach your editor, or open chrome://inspect.');
  inspector?.open(port, HOST, wait);
  // Otherwise the process would not end until the debugger had left.
  process.once('exit', () => inspector?.close());
}

/** Does nothing unless a debugger is attached. */
export function pauseForBreakpoints(): void {
  runInThisContext(FIRST_PAUSE, { filename: 'aushard-ready' });
}

// A server's stdout and stderr may be blocked, closed or on a full disk. That must neither stall it nor keep it from exiting.
import { closeSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { OutputQueue } from './output-queue.ts';

/** How long an exit waits for a slow reader. */
const DRAIN_MS = 2_000;
/** A write that takes longer is blocked in the kernel. */
const BLOCKED_WRITE_MS = 1_000;

/** A stream that goes to a file has no `_handle`. */
type StdioStream = NodeJS.WriteStream & { fd: number; _handle?: { setBlocking?(isBlocking: boolean): void } };

const queues: OutputQueue[] = [];

/** Queues all later writes to stdout and stderr. After an overflow, the stream emits `dropped` with a count. */
export function unblockStdio(): void {
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  for (const stream of [process.stdout, process.stderr]) queues.push(queueWritesOf(stream));
  process.on('exit', () => {
    for (const queue of queues) queue.flushSync();
    // Node aborts if it cannot restore the modes of a terminal that has hung up, unless the descriptor is closed.
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}

function queueWritesOf(stream: StdioStream): OutputQueue {
  const queue = new OutputQueue({
    descriptor: stream.fd,
    // Set before every write, because a child process that inherits the descriptor makes it blocking again.
    beforeWrite: () => stream._handle?.setBlocking?.(false),
    onDropped: (count) => stream.emit('dropped', count),
  });
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const [encoding, callback] = [rest[0], rest.at(-1)];
    const isEncoded = typeof chunk === 'string' && typeof encoding === 'string';
    queue.push(isEncoded ? Buffer.from(chunk, encoding as BufferEncoding) : Buffer.from(chunk));
    if (typeof callback === 'function') process.nextTick(callback);
    return true;
  };
  return queue;
}

/** Exits once the queued output is written, or cannot be. */
export async function exit(status: number): Promise<never> {
  await drainsWithin(DRAIN_MS, ({ isDraining }) => isDraining);
  // Windows has no non-blocking pipes, and an ordinary exit would wait for the blocked thread.
  if (!(await drainsWithin(BLOCKED_WRITE_MS, ({ isWriting }) => isWriting))) process.kill(process.pid, 'SIGKILL');
  process.exit(status);
}

async function drainsWithin(ms: number, isBusy: (queue: OutputQueue) => boolean): Promise<boolean> {
  for (const deadline = performance.now() + ms; queues.some(isBusy); await delay(1))
    if (performance.now() > deadline) return false;
  return true;
}

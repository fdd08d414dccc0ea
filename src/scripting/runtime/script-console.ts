import { format } from 'node:util';
import type { World } from '../../engine/world.ts';

const BURST_BYTES = 64 * 1_024;
const BYTES_PER_SECOND = 8 * 1_024;
/** A line costs a system call, however short it is. */
const LINE_BYTES = 100;
const QUIET_MS = 10_000;

/** A script file's `console`. It drops output past its budget, so that a script cannot fill a disk. */
export function createScriptConsole(world: World, onDrop: (why: string) => void): Console {
  let fullAt = 0;
  let quietUntil = 0;

  function write(method: (...args: unknown[]) => void, args: unknown[]): void {
    const owedMs = Math.max(0, fullAt - world.now);
    if (owedMs < (1_000 * BURST_BYTES) / BYTES_PER_SECOND) {
      const text = format(...args);
      fullAt = world.now + owedMs + (1_000 * (LINE_BYTES + text.length)) / BYTES_PER_SECOND;
      if (text.length <= BURST_BYTES) return method.apply(console, args);
    }
    if (world.now < quietUntil) return;
    quietUntil = world.now + QUIET_MS;
    onDrop(
      `a file can print ${BURST_BYTES / 1_024} KiB at once and ${BYTES_PER_SECOND / 1_024} KiB a second; print less`,
    );
  }

  const methods = Object.entries(console)
    .filter(([name, method]) => typeof method === 'function' && name !== 'Console')
    .map(([name, method]) => [name, (...args: unknown[]) => write(method, args)]);
  return { ...console, ...Object.fromEntries(methods) };
}

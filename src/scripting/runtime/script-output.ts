// What scripts print and log. Output past a budget is dropped, so that a script cannot fill a disk.
import { format } from 'node:util';
import type { World } from '../../engine/world.ts';
import type { Log } from '../api/context.ts';
import { describeValue } from './records.ts';

const BURST_BYTES = 64 * 1_024;
const BYTES_PER_SECOND = 8 * 1_024;
/** A line costs a system call, however short it is. */
const LINE_BYTES = 100;
const QUIET_MS = 10_000;
const BUDGET = `${BURST_BYTES / 1_024} KiB at once and ${BYTES_PER_SECOND / 1_024} KiB a second`;

export interface LogLine {
  readonly level: keyof Log;
  readonly message: string;
  readonly data?: unknown;
}

/** Returns a function that renders a line if there is budget left, and returns whether that may be written. */
function createBudget(world: World, onDrop: () => void): (render: () => string) => boolean {
  let fullAt = 0;
  let quietUntil = 0;
  return (render) => {
    const owedMs = Math.max(0, fullAt - world.now);
    if (owedMs < (1_000 * BURST_BYTES) / BYTES_PER_SECOND) {
      const { length } = render();
      fullAt = world.now + owedMs + (1_000 * (LINE_BYTES + length)) / BYTES_PER_SECOND;
      if (length <= BURST_BYTES) return true;
    }
    if (world.now < quietUntil) return false;
    quietUntil = world.now + QUIET_MS;
    onDrop();
    return false;
  };
}

/** A script file's `console`. */
export function createScriptConsole(world: World, onDrop: (why: string) => void): Console {
  const allows = createBudget(world, () => onDrop(`a file can print ${BUDGET}; print less`));
  const methods = Object.entries(console)
    .filter(([name, method]) => typeof method === 'function' && name !== 'Console')
    .map(([name, method]) => [
      name,
      (...args: unknown[]) => (allows(() => format(...args)) ? method.apply(console, args) : undefined),
    ]);
  return { ...console, ...Object.fromEntries(methods) };
}

/** A line is copied to plain data at once, so that writing it later runs none of the script's code. */
export function createLog(world: World, write: (line: LogLine) => void, onDrop: (why: string) => void): Log {
  const allows = createBudget(world, () => onDrop(`a script can log ${BUDGET}; log less`));
  const at =
    (level: keyof Log) =>
    (...args: unknown[]): void => {
      const data = typeof args[0] === 'object' ? args.shift() : undefined;
      let json = '';
      if (allows(() => (json = toJson({ level, message: format(...args), data })))) write(JSON.parse(json) as LogLine);
    };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

function toJson(line: LogLine): string {
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Error ? String(value) : value instanceof Map || value instanceof Set ? [...value] : value;
  try {
    return JSON.stringify(line, plain);
  } catch {
    // It holds itself, or a bigint.
    return JSON.stringify({ ...line, data: describeValue(line.data, 2_000) });
  }
}

// The `--inspect` flags on a command line: Node's own, and ours.

export const DEFAULT_PORT = 9229;

const FLAG = /(?<!\S)--inspect(?:[-_](?:brk|wait))?(?:=\S*)?(?!\S)/g;
const isFlag = (text: string): boolean => text.search(FLAG) >= 0;

export const wasNodeInspected = [...process.execArgv, process.env.NODE_OPTIONS ?? ''].some(isFlag);

/** Child processes would inherit Node's, and compete for the port. */
export function keepInspectFlagsFromChildren(): void {
  if (!wasNodeInspected) return;
  process.execArgv = process.execArgv.filter((argument) => !isFlag(argument));
  if (process.env.NODE_OPTIONS) process.env.NODE_OPTIONS = process.env.NODE_OPTIONS.replace(FLAG, '');
}

/** Commander would take the file in `--inspect boss.ts` for a port. */
export function withDebuggerPort(args: readonly string[]): string[] {
  const lacksPort = (index: number): boolean =>
    /^--inspect(-brk)?$/.test(args[index]) && !/^\d+$/.test(args[index + 1] ?? '');
  return args.map((argument, index) => (lacksPort(index) ? `${argument}=${DEFAULT_PORT}` : argument));
}

/** Escapes control characters, so that text from a file or an argument cannot break a line or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Prints a command's result: one JSON value with `--json`, and otherwise text for people. */
export function printResult({ json }: { json?: boolean }, value: unknown, text: string): void {
  console.log(json ? JSON.stringify(value) : text);
}

/** As `printResult`, for lines that must be escaped. */
export function printLines(options: { json?: boolean }, value: unknown, lines: readonly string[]): void {
  printResult(options, value, lines.map(printable).join('\n'));
}

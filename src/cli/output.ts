/** Escapes control characters, so that text from a file or an argument cannot break a line or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex.padStart(4, '0')}` : `\\x${hex.padStart(2, '0')}`;
  });
}

/** Prints a command's result: one JSON value with `--json`, and otherwise text for people. */
export function printResult({ json }: { json?: boolean }, value: unknown, text: string): void {
  console.log(json ? JSON.stringify(value) : text);
}

/** As `printResult`, for lines that must be escaped. */
export function printLines(options: { json?: boolean }, value: unknown, lines: readonly string[]): void {
  printResult(options, value, lines.map(printable).join('\n'));
}

// Stricter than Number(), which also takes '0x10', 'Infinity' and ''.
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d+,\d+(e[+-]?\d+)?$/i;
/** An integer part with one kind of thousands separator, then optional decimals after a different separator. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'\u2019 \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Parses a number with a decimal point and no thousands separator. Returns NaN for anything else. */
export function plainNumber(text: string): number {
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/** Parses a number in any locale's format, or returns NaN. An ambiguous separator is taken as the decimal one. */
export function localNumber(text: string): number {
  if (PLAIN.test(text)) return Number(text);
  if (DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  const grouped = GROUPED.exec(text);
  return grouped ? Number(`${grouped[1].replaceAll(grouped[2], '')}.${grouped[3] ?? 0}`) : Number.NaN;
}

export function holdsNumber(cell: string): boolean {
  return !Number.isNaN(localNumber(cell.trim()));
}

/** Returns both readings of `1.234` or `1,234`, whose separator marks decimals or thousands depending on the locale. */
export function twoReadingsOf(text: string): { small: number; large: number; advice: string } | undefined {
  if (!AMBIGUOUS.test(text)) return undefined;
  const [small, large] = [localNumber(text), Number(text.replace(/[.,]/, ''))];
  const unmistakable = text.endsWith('0') ? String(small) : `${text}0`;
  return { small, large, advice: `write ${large} or ${unmistakable}, whichever is meant` };
}

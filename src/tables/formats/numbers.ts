// Stricter than Number(), which also takes '0x10', 'Infinity' and ''.
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d+,\d+(e[+-]?\d+)?$/i;
/** The whole part with one kind of mark between its thousands, then decimals after another kind. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'\u2019 \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** With a decimal point and no other mark. NaN for anything else. */
export function plainNumber(text: string): number {
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/** As any country writes it, and otherwise NaN. A mark that could go either way is taken as the decimal one. */
export function localNumber(text: string): number {
  if (PLAIN.test(text)) return Number(text);
  if (DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  const grouped = GROUPED.exec(text);
  return grouped ? Number(`${grouped[1].replaceAll(grouped[2], '')}.${grouped[3] ?? 0}`) : Number.NaN;
}

export function holdsNumber(cell: string): boolean {
  return !Number.isNaN(localNumber(cell.trim()));
}

/** For `1.234` and `1,234`, whose mark sets off decimals in some countries and thousands in others. */
export function twoReadingsOf(text: string): { small: number; large: number; cure: string } | undefined {
  if (!TWO_WAYS.test(text)) return undefined;
  const [small, large] = [localNumber(text), Number(text.replace(/[.,]/, ''))];
  const unmistakable = text.endsWith('0') ? String(small) : `${text}0`;
  return { small, large, cure: `write ${large} or ${unmistakable}, whichever is meant` };
}

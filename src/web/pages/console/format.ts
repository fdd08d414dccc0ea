const upToTwoPlaces = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const signed = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });
const calendar = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
const dayAndHour = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
});
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export const formatNumber = (value: number): string => upToTwoPlaces.format(value);
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
export const formatBriefly = (value: number): string => threeDigits.format(value);
export const formatCompactly = (value: number): string => compact.format(value);
export const formatMs = (ms: number): string => `${ms.toFixed(ms < 0.1 ? 3 : ms < 10 ? 2 : 1)} ms`;
export const formatClock = (unixMs: number): string => clock.format(unixMs);
export const formatHour = (unixMs: number): string => dayAndHour.format(unixMs);
export const formatMoment = (unixMs: number): string => calendar.format(unixMs);
export const formatChange = (change: number): string => signed.format(change);
export const formatPlace = (x: number, z: number): string => `${Math.round(x)}, ${Math.round(z)}`;

export const formatBytes = (bytes: number): string =>
  bytes < 2 ** 20 ? `${formatNumber(Math.ceil(bytes / 2 ** 10))} KB` : `${formatBriefly(bytes / 2 ** 20)} MB`;
export const formatStopwatch = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${`${Math.floor(ms / 1_000) % 60}`.padStart(2, '0')}`;

export function formatDuration(ms: number): string {
  const minutes = Math.ceil(ms / 60_000);
  if (minutes < 120) return `${minutes} min`;
  return minutes < 2_880 ? `${Math.round(minutes / 60)} h` : `${formatNumber(Math.round(minutes / 1_440))} days`;
}

/** Formats any component or script value. Whole numbers may be ids, so they get no separators. */
export function formatValue(value: unknown): string {
  if (typeof value === 'number') return `${Math.round(value * 100) / 100}`;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

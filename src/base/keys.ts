import { timingSafeEqual } from 'node:crypto';

/** Compares in constant time. No key fits an empty one. */
export function isSameKey(key: string, wantedKey = ''): boolean {
  const [shown, wanted] = [Buffer.from(key), Buffer.from(wantedKey)];
  return wanted.length > 0 && shown.length === wanted.length && timingSafeEqual(shown, wanted);
}

const MAX_KEPT = 100;

/** Adds to a list that forgets its oldest entry when it is full. */
export function keepLatest<Entry>(entries: Entry[], entry: Entry): void {
  if (entries.push(entry) > MAX_KEPT) entries.shift();
}

// The History view's query. It is kept in the URL, so that going back from a stack to its owner works.
import { hashOf } from '../navigation.tsx';

export interface Lookup {
  /** A character's name or `#id`, or a stack's id. */
  readonly of: string;
  readonly search: string;
}

/** Unambiguous, because no character name has a hyphen. */
export const isStackId = (text: string): boolean => /^\d+-\d+$/.test(text);

export const historyHashOf = (of: string, search = ''): string =>
  `${hashOf('History')}?${new URLSearchParams({ of, ...(search && { search }) })}`;

export function lookupIn(query: string): Lookup {
  const fields = new URLSearchParams(query);
  return { of: fields.get('of') ?? '', search: fields.get('search') ?? '' };
}

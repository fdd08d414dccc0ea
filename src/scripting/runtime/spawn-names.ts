// Which spawn names a behaviour can ever meet.

import { patternOf } from '../../base/glob.ts';
import type { Content } from '../../tables/content.ts';
import type { Source } from './source.ts';

/** The option of `act.spawn` as esbuild prints it: with a string, with anything else, or in shorthand. */
const SPAWN_OPTION = /[{,]\s*spawn(?:: "([^"\\]*)"(?=\s*[,}])|:|(?=\s*[,}]))/g;

/** A system may spawn its monsters only hours from now, so its code is the only place to learn their name. */
export function spawnNamesIn(code: string): Source['spawnNames'] {
  return /\.spawn\(/.test(code) ? [...code.matchAll(SPAWN_OPTION)].map(([, name]) => name) : [];
}

/** Returns a test of whether a pattern can match any monster. It passes all where that cannot be known. */
export function spawnMatcher(
  { spawnPoints }: Content,
  scriptedNames: readonly (string | undefined)[],
): (glob: string) => boolean {
  // The test kit has no spawn points, and its tests name spawns as they please.
  if (spawnPoints.length === 0 || scriptedNames.includes(undefined)) return () => true;
  const names = new Set([...spawnPoints.map(({ name }) => name), ...(scriptedNames as string[])]);
  return (glob) => {
    if (!glob.includes('*')) return names.has(glob);
    const pattern = patternOf(glob);
    return [...names].some((name) => pattern.test(name));
  };
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const folder = resolve(process.env.AUSHARD_REFERENCE ?? join(import.meta.dirname, '../../../shared'));

/** A path in the reference folder, which holds other people's data and is not part of this repository. */
export const referencePath = (path: string) => join(folder, path);

/** Gives `test` itself when the reference folder has `path`, and otherwise one that says what it skips. */
export function needsReference(test, path: string) {
  if (existsSync(referencePath(path))) return test;
  return (name: string, body) => {
    console.log(`skipped, as AUSHARD_REFERENCE has no ${path}: ${name}`);
    test.skip(name, body);
  };
}

// A project's own copy of the types. With it, editors and `tsc` work in any clone, and nothing needs installing.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';

/** No part of it is named `dist` or `node_modules`, which people have git ignore. */
export const TYPES_FOLDER = '.aushard/types';

/** Inside the package's `dist`. */
const ENTRIES = {
  aushard: 'src/scripting/index.d.ts',
  'aushard/bench': 'bench/custom/index.d.ts',
  'aushard/testing': 'src/scripting/testing/index.d.ts',
};
const RELATIVE_IMPORT = /(?:from |import\(?\s*)['"](\.\.?\/[^'"]+)\.[jt]s['"]/g;

/** The compiler options that find the copy. */
export const TYPE_OPTIONS = {
  types: ['node'],
  typeRoots: [`./${TYPES_FOLDER}`],
  paths: {
    ...Object.fromEntries(Object.entries(ENTRIES).map(([name, file]) => [name, [`./${TYPES_FOLDER}/aushard/${file}`]])),
    'undici-types': [`./${TYPES_FOLDER}/undici-types/index.d.ts`],
  },
};

/** Replaces any earlier copy. Returns its path. */
export function copyTypes(project: string): string {
  const folder = join(project, TYPES_FOLDER);
  const ownManifest = manifestOf('aushard', import.meta.url);
  const nodeManifest = manifestOf('@types/node', import.meta.url);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });

  const built = join(dirname(ownManifest), 'dist');
  for (const file of withImports(Object.values(ENTRIES).map((entry) => join(built, entry))))
    cpSync(file, join(folder, 'aushard', relative(built, file)));
  const whole = { recursive: true, dereference: true };
  cpSync(dirname(nodeManifest), join(folder, 'node'), whole);
  // Node's types import it.
  cpSync(dirname(manifestOf('undici-types', nodeManifest)), join(folder, 'undici-types'), whole);

  const { version } = JSON.parse(readFileSync(ownManifest, 'utf8')) as { version: string };
  const note = `Types for your editor, from aushard ${version}. Commit them. After an upgrade, run: aushard init --types .\n`;
  writeFileSync(join(folder, 'README.md'), note);
  writeFileSync(join(folder, '.gitattributes'), '* linguist-generated\n');
  return folder;
}

const manifestOf = (name: string, importer: string): string => createRequire(importer).resolve(`${name}/package.json`);

/** The declaration files, and all that they import from this package. */
function withImports(entries: readonly string[]): Set<string> {
  const files = new Set(entries);
  for (const file of files) {
    for (const [, stem] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
      const imported = resolve(dirname(file), `${stem}.d.ts`);
      // A comment may show an import of a file that is not ours.
      if (existsSync(imported)) files.add(imported);
    }
  }
  return files;
}

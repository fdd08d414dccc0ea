import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

const CODE = /\.[cm]?[jt]s$/i;
const TEST = /\.(test|spec)\.[cm]?[jt]s$/i;
const DECLARATIONS = /\.d\.[cm]?ts$/i;
const DEEPEST = 8;

export const isCode = (path: string): boolean => CODE.test(path);
export const isTestFile = (path: string): boolean => TEST.test(path);
export const isInPackage = (path: string): boolean => /[\\/]node_modules[\\/]/.test(path);
export const isScriptFile = (path: string): boolean => !TEST.test(path) && !DECLARATIONS.test(path);

/** Every `.ts` and `.js` file in the folder and below it, in a fixed order. A folder that is not there has none. */
export async function listCode(folder: string, depth = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    // Any other failure says nothing about the files, which must then not be taken for deleted.
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
    throw error;
  });
  const files: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    // Editors keep their locks and backups in dot-files.
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    if (!entry.isDirectory() && isCode(entry.name)) files.push(path);
    else if (!entry.isFile() && depth < DEEPEST) files.push(...(await listCode(path, depth + 1)));
  }
  return files;
}

/** It differs whenever the file has been written. */
export function stampOf(path: string): Promise<string> {
  return stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`,
    () => 'absent',
  );
}

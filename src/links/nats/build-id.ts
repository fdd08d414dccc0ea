import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

const CODE_FOLDERS = ['components', 'src', 'systems'];

/** A hash of the server's code under `root`, which is the same on every platform and wherever it is installed. */
export function buildIdOf(root: string, extension: string): string {
  const files = CODE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => extname(file) === extension)
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  );
  const hash = createHash('sha256');
  for (const file of files.sort())
    hash.update(`${file}\0${readFileSync(join(root, file), 'latin1').replaceAll('\r\n', '\n')}\0`);
  return hash.digest('hex').slice(0, 12);
}

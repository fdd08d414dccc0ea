import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';
import { decodeFile } from '../../base/decode-file.ts';

/** Reads scripts as Windows tools may save them: in UTF-16, or with `.TS` in capitals. */
export const authorsFiles: Plugin = {
  name: 'authors-files',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cmCM]?[jtJT][sS]$/ }, async ({ path }) => {
      if (path.includes('node_modules')) return undefined;
      return { contents: decodeFile(await readFile(path)), loader: /ts$/i.test(path) ? 'ts' : 'js' };
    });
  },
};

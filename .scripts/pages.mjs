// Bundles the web pages into dist/assets. Run it alone to rebuild only those.
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { inRoot } from './stamps.mjs';

export function buildPages() {
  return build({
    absWorkingDir: inRoot('src/web/pages'),
    entryPoints: {
      play: 'play/main.tsx',
      console: 'console/main.tsx',
      fight: 'fight/main.tsx',
      door: 'door.css',
      icon: 'icon.svg',
    },
    loader: { '.svg': 'copy' },
    outdir: inRoot('dist/assets'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  });
}

if (argv[1] === fileURLToPath(import.meta.url)) await buildPages();

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const BUILD_CONFIG = inRoot('.scripts/tsconfig.build.json');
export const BUILD_STAMP = inRoot('dist/.source-hash');
/** The build copies this folder as it is. */
export const COPIED = 'src/cli/deploy-kit/files';

/** The lock too, because the pages are bundled with their packages. */
const BUILD_INPUTS = ['tsconfig.json', 'package-lock.json', '.scripts/build.mjs', '.scripts/pages.mjs'];

export function sourceHash() {
  const hash = createHash('sha256').update(readFileSync(BUILD_CONFIG));
  for (const file of BUILD_INPUTS) hash.update(readFileSync(inRoot(file)));
  for (const file of readdirSync(inRoot(COPIED)).sort())
    hash.update(file).update(readFileSync(inRoot(`${COPIED}/${file}`)));
  for (const folder of ['bench', 'components', 'src', 'systems'].map(inRoot)) {
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
      if (!/\.(tsx?|css|svg)$/.test(file) || file.endsWith('.generated.ts') || file.startsWith('peers')) continue;
      hash.update(file).update(readFileSync(join(folder, file)));
    }
  }
  return hash.digest('hex');
}

export function isBuilt() {
  return existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === sourceHash();
}

/** Whether every direct dependency is there, at its locked version. */
export function isInstalled() {
  const { packages } = JSON.parse(readFileSync(inRoot('package-lock.json'), 'utf8'));
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every((name) => {
    const manifest = inRoot(`node_modules/${name}/package.json`);
    const locked = packages[`node_modules/${name}`].version;
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === locked;
  });
}

// npm runs this after installing in a clone, before packing, and twice when it installs from a git URL.
import { existsSync } from 'node:fs';
import { inRoot, isBuilt } from './stamps.mjs';
import { build, install } from './steps.mjs';

if (!isBuilt()) {
  // Packing a fresh clone installs nothing first, and --omit=dev leaves out the compilers.
  if (!existsSync(inRoot('node_modules/assemblyscript'))) install();
  build();
}

// npm runs this after installing in a clone, before packing, and twice when it installs from a git URL.
import { existsSync } from 'node:fs';
import { inRoot, isBuilt } from './stamps.mjs';
import { build, install } from './steps.mjs';

function installTools() {
  // In that case npm links its temporary clone into the global folder, and then deletes the clone.
  if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_) {
    console.error('error: npm cannot build a git URL with --global; run npm pack URL, and install that file instead');
    process.exit(1);
  }
  install();
}

if (!isBuilt()) {
  // Packing a fresh clone installs nothing first, and --omit=dev leaves out the compilers.
  if (!existsSync(inRoot('node_modules/assemblyscript'))) installTools();
  build();
}

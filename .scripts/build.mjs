// Compiles the cipher to WebAssembly, then the server and the web pages to dist/.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { buildPages } from './pages.mjs';
import { BUILD_CONFIG, BUILD_STAMP, COPIED, inRoot, sourceHash } from './stamps.mjs';

const SEALER = inRoot('src/protocols/aupacket/codec/sealer');

async function buildSealer() {
  const { error, stderr, binary } = await asc.compileString(readFileSync(`${SEALER}.as.ts`, 'utf8'), {
    optimizeLevel: 3,
    runtime: 'stub',
    importMemory: true,
    noAssert: true,
    enable: 'simd',
  });
  // oxlint-disable-next-line typescript/no-base-to-string -- the stream's toString gives its text, but is not declared
  if (error) throw new Error(`sealer.as.ts does not compile:\n${stderr.toString()}`);
  const module = `export const SEALER_WASM = new Uint8Array([${binary.join(',')}]);\n`;
  writeFileSync(`${SEALER}.generated.ts`, `// Built from sealer.as.ts by \`npm run build\`.\n${module}`);
}

/** For benchmark reports. */
function recordCommit() {
  // Git sets these variables when it runs a hook, and they may point at another repository.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const git = (...args) =>
    spawnSync('git', ['--no-optional-locks', ...args], { cwd: inRoot('.'), env, encoding: 'utf8' });
  const { status, stdout } = git('rev-parse', '--show-prefix', 'HEAD');
  const [prefix, commit] = status === 0 ? stdout.split('\n') : [];
  // A prefix means that this folder is inside another project's checkout.
  if (prefix !== '') return;
  const dirty = git('status', '--porcelain', '--untracked-files=no').stdout !== '';
  writeFileSync(inRoot('dist/bench/commit.json'), JSON.stringify({ commit, dirty }));
}

const hash = sourceHash();
await buildSealer();
rmSync(inRoot('dist'), { recursive: true, force: true });
try {
  // To stderr, because `npm start` builds too and its stdout is the log.
  execFileSync(process.execPath, [inRoot('node_modules/typescript/bin/tsc'), '-p', BUILD_CONFIG], {
    cwd: inRoot('.'),
    stdio: ['ignore', 2, 2],
  });
} catch {
  process.exit(1);
}
await buildPages();
cpSync(inRoot(COPIED), inRoot(`dist/${COPIED}`), { recursive: true });
recordCommit();
chmodSync(inRoot('dist/src/cli/main.js'), 0o755);
writeFileSync(BUILD_STAMP, hash);

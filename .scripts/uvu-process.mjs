// Runs some test files in a uvu process of their own, and judges what it printed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { inRoot } from './stamps.mjs';

const SUMMARY = /\n {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)\n {2}Duration: .*\n/g;
/** Windows has no process groups. */
const HAS_GROUPS = process.platform !== 'win32';

const escaped = (text) => text.replace(/[^\w]/g, '\\$&');

/** `files` are relative to `folder`. `fault` is undefined if they passed. */
export async function runUvu({ folder, files, limitSeconds, lingerSeconds = 20, signal, env }) {
  const scratch = mkdtempSync(join(tmpdir(), 'aushard-uvu-'));
  // A file and not a pipe: it keeps both streams in order, and a stray process cannot hold it open.
  const outputFile = join(scratch, 'output');
  const descriptor = openSync(outputFile, 'a');
  const startedAt = performance.now();
  const pattern = `^(${files.map(escaped).join('|')})$`;
  const child = spawn(process.execPath, ['--import', 'tsx', inRoot('node_modules/uvu/bin.js'), folder, pattern], {
    cwd: inRoot('.'),
    env: { ...process.env, ...env },
    stdio: ['ignore', descriptor, descriptor],
    detached: HAS_GROUPS,
  });
  closeSync(descriptor);

  let stoppedBecause;
  const stop = (reason) => {
    stoppedBecause ??= reason;
    killWithChildren(child);
  };
  const interrupt = () => stop('it was interrupted');
  const timer = setTimeout(stop, limitSeconds * 1_000, `it had not ended after ${limitSeconds} s, and was stopped`);
  const printed = () => stripVTControlCharacters(readFileSync(outputFile, 'utf8'));
  // A test that fails before it stops its shard leaves the process running.
  let hasFinished = false;
  const watcher = setInterval(() => {
    if (hasFinished) stop('something was still running after its tests');
    hasFinished = printed().match(SUMMARY) !== null;
  }, lingerSeconds * 1_000);
  signal?.addEventListener('abort', interrupt);
  try {
    const [status, deadlySignal] = await once(child, 'exit');
    const outcome = judge(printed(), status ?? deadlySignal);
    return { ...outcome, fault: stoppedBecause ?? outcome.fault, seconds: (performance.now() - startedAt) / 1_000 };
  } finally {
    clearTimeout(timer);
    clearInterval(watcher);
    signal?.removeEventListener('abort', interrupt);
    // A crash may have left shards behind.
    killWithChildren(child);
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

function killWithChildren(child) {
  try {
    if (HAS_GROUPS) process.kill(-child.pid, 'SIGKILL');
    else child.kill();
  } catch {
    // They have all ended.
  }
}

function judge(printed, ending) {
  const summary = [...printed.matchAll(SUMMARY)].at(-1);
  const [total, passed, skipped] = summary?.slice(1).map(Number) ?? [0, 0, 0];
  const faults = [
    [!summary, `it ended early (${ending})`],
    // uvu itself exits with 0 when a hook throws, or no file calls `run`.
    [passed < total, `${total - passed} of ${total} did not pass`],
    [total + skipped === 0, 'it ran no tests'],
    [ending !== 0, `it ended with ${ending} after its tests`],
  ];
  const output = printed.replace(summary?.[0] ?? '', '').trimEnd();
  return { output, total, passed, skipped, fault: faults.find(([isSo]) => isSo)?.[1] };
}

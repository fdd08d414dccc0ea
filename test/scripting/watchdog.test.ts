import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runWatched } from '../../src/scripting/runtime/watchdog.ts';

const TIMEOUT_MS = 200;
/** Longer than a job may be blocked. */
const STALL_MS = 2_500;

const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function outcomesOf(...works) {
  const outcomes = [];
  const jobs = works.map((work, index) => ({
    run() {
      work();
      outcomes[index] = 'returned';
    },
    timedOut: (reason) => (outcomes[index] = reason),
  }));
  runWatched(jobs, TIMEOUT_MS);
  return outcomes;
}

test('a job that loops or blocks for ever is stopped, and those around it are not', () => {
  const loop = () => {
    for (;;);
  };
  const poll = () => {
    for (;;) sleep(30);
  };
  const [looped, blocked] = ['did not return within 200 ms of CPU time', 'did not return, and was blocked for 2000 ms'];
  assert.equal(
    outcomesOf(
      () => {},
      loop,
      () => /(a+)+b/.test('a'.repeat(64)),
      sleep,
      poll,
      () => {},
    ),
    ['returned', looped, looped, blocked, blocked, 'returned'],
  );
});

test('a job that waits for longer than the timeout, without using the CPU, is not stopped', () => {
  assert.equal(
    outcomesOf(() => sleep(3 * TIMEOUT_MS)),
    ['returned'],
  );
});

test("an error in a job is the caller's, and the watchdog goes on", () => {
  assert.throws(() => outcomesOf(() => JSON.parse('{')), /JSON/);
  assert.equal(
    outcomesOf(() => {}),
    ['returned'],
  );
});

if (process.platform !== 'win32') {
  test('a job is not stopped because its process was', () => {
    const freeze = `process.kill(${process.pid}, 'SIGSTOP'); setTimeout(() => process.kill(${process.pid}, 'SIGCONT'), ${STALL_MS});`;
    assert.equal(
      outcomesOf(() => execFileSync(process.execPath, ['-e', freeze])),
      ['returned'],
    );
  });
}

test('a job is not stopped at a breakpoint', async () => {
  const debuggerThread = new Worker(
    `const session = new (require('node:inspector').Session)();
    const { parentPort } = require('node:worker_threads');
    parentPort.once('message', () => session.disconnect());
    session.connectToMainThread();
    session.on('Debugger.paused', () => setTimeout(() => session.post('Debugger.resume'), ${STALL_MS}));
    session.post('Debugger.enable', () => parentPort.postMessage('attached'));`,
    { eval: true, execArgv: [] },
  );
  await once(debuggerThread, 'message');
  const start = performance.now();
  // oxlint-disable-next-line typescript/no-implied-eval -- the formatter would remove a bare statement
  const outcomes = outcomesOf(new Function('debugger'));
  const hasPaused = performance.now() - start > STALL_MS / 2;
  debuggerThread.postMessage('detach');
  await once(debuggerThread, 'exit');
  assert.equal([outcomes, hasPaused], [['returned'], true]);
});

test('on a worker thread, as under some test runners, an endless loop is still stopped', async () => {
  const module = new URL('../../dist/src/scripting/runtime/watchdog.js', import.meta.url);
  const thread = new Worker(
    `import('${module.href}').then(({ runWatched }) =>
      runWatched([{ run() { for (;;); }, timedOut: (reason) => require('node:worker_threads').parentPort.postMessage(reason) }], 10));`,
    { eval: true, execArgv: [] },
  );
  assert.equal(await once(thread, 'message'), ['did not return within 100 ms']);
});

test.run();

// Hashing runs on threads of its own. libuv's four are too few for a large host, and saving needs them.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Access } from '../accounts.ts';
import type { AccountRecord } from '../store/records.ts';

const IDLE_MS = 10_000;
const PROGRAM = `const { parentPort, workerData } = require('node:worker_threads');
  const argon2 = require(workerData);
  parentPort.on('message', ([method, ...values]) => parentPort.postMessage(argon2[method](...values)));`;

/** Callers bound how many hashes run at once, and so how many threads there are. */
const idleWorkers = new Map<Worker, NodeJS.Timeout>();

function takeWorker(): Worker {
  const [idle] = idleWorkers;
  if (!idle) {
    const workerData = createRequire(import.meta.url).resolve('@node-rs/argon2');
    return new Worker(PROGRAM, { eval: true, execArgv: [], workerData });
  }
  const [worker, timer] = idle;
  clearTimeout(timer);
  idleWorkers.delete(worker);
  worker.ref();
  return worker;
}

async function callArgon2(...call: [method: string, ...values: unknown[]]): Promise<unknown> {
  const worker = takeWorker();
  worker.postMessage(call);
  // If the worker throws, this rejects and the worker ends.
  const [result] = (await once(worker, 'message')) as unknown[];
  worker.unref();
  idleWorkers.set(worker, setTimeout(() => idleWorkers.delete(worker) && void worker.terminate(), IDLE_MS).unref());
  return result;
}

/** Argon2id, which is the library's default. */
export async function hashPassword(password: string, memoryKib: number): Promise<string> {
  return (await callArgon2('hashSync', password, { memoryCost: memoryKib, timeCost: 2, parallelism: 1 })) as string;
}

/** An empty or missing hash matches no password. */
export async function verifyPassword(passwordHash: string | undefined, password: string): Promise<boolean> {
  return Boolean(passwordHash) && (await callArgon2('verifySync', passwordHash, password)) === true;
}

/** What changes in an account with a new password. One that a game client has sent before stays exposed. */
export async function changesForPassword(
  account: AccountRecord,
  password: string,
  passwordHash: string,
): Promise<Access> {
  const isSame = await verifyPassword(account.passwordHash, password);
  const wasSent = isSame ? account.isPasswordExposed : await verifyPassword(account.gamePasswordHash, password);
  // Clear the game password too, or whoever knew it would keep access to the account.
  return { passwordHash, gamePasswordHash: undefined, isPasswordExposed: wasSent || undefined };
}

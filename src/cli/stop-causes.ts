const PARENT_CHECK_MS = 250;

/** Listens from now on, and for good: a second signal must not cut the last save short. */
export function untilSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, () => resolve(signal));
  });
}

/** npm runs the command through a shell, which dies of a signal sent to npm without passing it on. */
export function untilNpmHasGone(): Promise<string> {
  return new Promise((resolve) => {
    if (!/^"?aushard\b|cli\/main\.js (start|cluster)/.test(process.env.npm_lifecycle_script ?? '')) return;
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve('npm has gone'), PARENT_CHECK_MS).unref();
  });
}

/** For a process that `cluster up` has started. Windows has no gentle signal, and the parent may die without sending one. */
export function untilParentSays(): Promise<string> {
  return new Promise((resolve) => {
    if (process.env.AUSHARD_SUPERVISED === undefined) return;
    process.on('message', () => resolve('aushard cluster up is stopping'));
    process.on('disconnect', () => resolve('aushard cluster up has gone'));
  });
}

/** Makes the `cluster up` that started this process, if one did, stop and start nothing again. */
export function tellParentToStop(cause: string): void {
  if (process.env.AUSHARD_SUPERVISED !== undefined && process.connected) process.send?.(cause, () => {});
}

const PARENT_CHECK_MS = 250;

/** Resolves on the first stop signal. The handlers stay, so that a second signal cannot interrupt the last save. */
export function untilSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, () => resolve(signal));
  });
}

/** Resolves when the parent npm exits. npm runs the command through a shell, which does not forward signals. */
export function untilNpmHasGone(): Promise<string> {
  return new Promise((resolve) => {
    if (!/^"?aushard\b|cli\/main\.js (start|cluster)/.test(process.env.npm_lifecycle_script ?? '')) return;
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve('npm has gone'), PARENT_CHECK_MS).unref();
  });
}

/** Resolves when the parent `cluster up` says to stop, or dies. It uses IPC because Windows has no graceful signal. */
export function untilParentSays(): Promise<string> {
  return new Promise((resolve) => {
    if (process.env.AUSHARD_SUPERVISED === undefined) return;
    process.on('message', () => resolve('aushard cluster up is stopping'));
    process.on('disconnect', () => resolve('aushard cluster up has gone'));
  });
}

/** Asks the parent `cluster up`, if there is one, to stop the whole cluster. */
export function tellParentToStop(cause: string): void {
  if (process.env.AUSHARD_SUPERVISED !== undefined && process.connected) process.send?.(cause, () => {});
}

import { type BuildOptions, type BuildResult, build, type SameShape, stop } from 'esbuild';

/** How often esbuild's child process has been replaced. */
let restarts = 0;

/** The build failed for no fault of the files: esbuild's child process has died, or did not start. */
export function isServiceFailure(error: unknown): boolean {
  return /The service (was stopped|is no longer running)/.test((error as Error).message);
}

/** esbuild's `build`, which by itself would fail for good once its child process had died. */
export async function bundle<Options extends BuildOptions>(
  options: SameShape<BuildOptions, Options>,
): Promise<BuildResult<Options>> {
  for (let isRetry = false; ; isRetry = true) {
    const service = restarts;
    try {
      return await build(options);
    } catch (error) {
      if (!isServiceFailure(error)) throw error;
      // Once for all the builds that failed together, because stopping the next process would strand their retries.
      if (service === restarts) {
        restarts++;
        await stop();
      }
      if (isRetry) throw error;
    }
  }
}

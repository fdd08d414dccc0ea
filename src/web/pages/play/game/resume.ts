import { ResumeRefused, type WorldClient } from '../../../../client/world-client.ts';

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 5_000;

/**
 * Repeats `attempt`, with back-off, until it succeeds. Resolves to undefined if the server refuses, or as soon as
 * `signal` aborts.
 */
export function resumeWithBackOff(
  attempt: () => Promise<WorldClient>,
  signal: AbortSignal,
): Promise<WorldClient | undefined> {
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(undefined));
    const tryOnce = (delayMs: number): void => {
      if (signal.aborted) return;
      attempt().then(
        (client) => (signal.aborted ? void client.close() : resolve(client)),
        (error: unknown) => {
          if (error instanceof ResumeRefused) return resolve(undefined);
          // Jitter, so that the players of a gateway that has failed do not all return at once.
          setTimeout(() => tryOnce(Math.min(2 * delayMs, MAX_DELAY_MS)), delayMs * (0.5 + Math.random() / 2));
        },
      );
    };
    tryOnce(FIRST_DELAY_MS);
  });
}

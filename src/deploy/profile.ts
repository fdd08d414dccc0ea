import { writeFile } from 'node:fs/promises';
import { UserError } from '../base/errors.ts';
import { allowForProfiler } from './busy-clock.ts';

/** A profile grows by some megabytes a minute, and is held in memory until it ends. */
const MAX_PROFILE_MS = 600_000;

/** Samples this thread, if a file is named. Returns the function that ends the profile, and resolves once it is written. */
export async function startProfile(file: string | undefined): Promise<() => Promise<void>> {
  if (file === undefined) return async () => {};
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  allowForProfiler(true);
  await session.post('Profiler.start');

  async function write(to: string): Promise<void> {
    clearTimeout(timer);
    const { profile } = await session.post('Profiler.stop');
    allowForProfiler(false);
    session.disconnect();
    await writeFile(to, JSON.stringify(profile)).catch(({ code }: NodeJS.ErrnoException) => {
      throw new UserError(`cannot write the profile ${to} (${code}); give --profile another file`);
    });
  }
  let written: Promise<void> | undefined;
  const end = (): Promise<void> => (written ??= write(file));
  // A failure is reported when the profile is ended.
  const timer = setTimeout(() => void end().catch(() => {}), MAX_PROFILE_MS).unref();
  return end;
}

import { spawnSync } from 'node:child_process';

export const hasProgram = (name: string): boolean => spawnSync(name, ['--version']).status === 0;

/** Gives `test` itself if the program was `found`, and otherwise one that says what it skips. Under CI that is a failure. */
export function needs(test, found: unknown, what: string) {
  if (found) return test;
  return (name: string, body) => {
    if (process.env.CI) return test(name, () => Promise.reject(new Error(`there is no ${what}`)));
    console.log(`skipped, as there is no ${what}: ${name}`);
    return test.skip(name, body);
  };
}

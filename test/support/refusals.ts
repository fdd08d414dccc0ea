import * as assert from 'uvu/assert';
import { aushard } from './command-line.ts';

/** The command fails with one line that names the cause. */
export async function assertRefused(args: string[], cause: RegExp, status = 1) {
  const outcome = await aushard(args);
  assert.match(outcome.stderr, new RegExp(`^error: .*${cause.source}.*\n$`), `${args.join(' ')}: ${outcome.stderr}`);
  assert.is(outcome.status, status);
}

// The reporter under `--name`: Node's `spec`, without the tests that were filtered out.
import { pipeline, Readable } from 'node:stream';
import { spec, type TestEvent } from 'node:test/reporters';

/** Node 20 reports them as skipped for this reason. Later versions leave them out. */
const FILTERED_OUT = 'test name does not match pattern';

/** Node reports a file in which no test ran as a test of that name. */
const isBundle = (name: string): boolean => name.endsWith('.mjs');

async function* matching(events: AsyncIterable<TestEvent>): AsyncGenerator<TestEvent> {
  let start: TestEvent | undefined;
  let hasRunAny = false;
  for await (const event of events) {
    const isFilteredOut = event.type === 'test:pass' && event.data.skip === FILTERED_OUT;
    if (start && !isFilteredOut) yield start;
    start = event.type === 'test:start' ? event : undefined;
    if (start || isFilteredOut) continue;
    hasRunAny ||=
      event.type === 'test:fail' ||
      (event.type === 'test:pass' && event.data.details.type !== 'suite' && !isBundle(event.data.name));
    yield event;
  }
  if (hasRunAny) return;
  console.error("error: no test's name matches --name; give it a part of one");
  process.exitCode = 1;
}

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  // An error also ends the iteration, which throws it.
  yield* pipeline(Readable.from(matching(events)), new spec(), () => {});
}

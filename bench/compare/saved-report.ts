// Reads the JSON of a benchmark, of this version or an older one.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { decodeFile, SAVE_AS_UNICODE } from '../../src/base/decode-file.ts';
import { UserError } from '../../src/base/errors.ts';
import { environmentSchema } from '../environment.ts';

const ADVICE = 'save what bench tick, bench swarm or replay prints with --json';

const amount = z.number().nonnegative();
const percentiles = z.object({ p50: amount, p99: amount });
const timing = percentiles.extend({
  mean: amount.optional(),
  blocks: z.array(amount).optional(),
  work: amount.optional(),
});
const delays = percentiles.extend({ samples: amount.optional() });

/** `tickMs` is the only field that every version of the report has. */
const savedReport = z.object({
  tickMs: timing,
  systems: z
    .record(z.string(), timing)
    .default({})
    // A Map, because a script may be named `constructor`, which every plain object already has.
    .transform((systems) => new Map(Object.entries(systems))),
  scenario: z.string().optional(),
  players: amount.optional(),
  monsters: amount.optional(),
  ticks: amount.optional(),
  seed: amount.optional(),
  warmUp: amount.optional(),
  environment: environmentSchema.optional().catch(undefined),
  transport: z.string().optional(),
  relog: amount.optional(),
  dropped: amount.optional(),
  serverCpuMsPerPlayerSecond: amount.optional(),
  ownActionMs: delays.optional(),
  bystanderMs: delays.optional(),
});

export type SavedReport = z.infer<typeof savedReport>;
export type SavedTiming = z.infer<typeof timing>;

export function readReport(file: string): SavedReport {
  let text: string;
  try {
    text = decodeFile(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? `there is no file ${file}` : `cannot read ${file} (${code})`;
    throw new UserError(`${code === 'EISDIR' ? `${file} is a folder` : cause}; ${ADVICE}, and name that file`);
  }
  return parseReport(text, file);
}

/** `source` names the text in errors. */
export function parseReport(text: string, source: string): SavedReport {
  if (text.trim() === '') throw new UserError(`${source} is empty; ${ADVICE}`);
  if (text.includes('\0')) throw new UserError(`${source} is not plain text; ${SAVE_AS_UNICODE}`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new UserError(`${source} is not JSON; ${ADVICE}, without its stderr or npm's banner`);
  }
  if ('runs' in Object(value) && Array.isArray((value as { runs: unknown }).runs))
    throw new UserError(`${source} is a sweep; save a run with a single number of --players`);
  const { data, error } = savedReport.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues;
  const fault = [path.join('.'), message.replace('Invalid input: ', '')].filter(Boolean).join(': ');
  throw new UserError(`${source} is not a benchmark's report (${fault}); ${ADVICE}`);
}

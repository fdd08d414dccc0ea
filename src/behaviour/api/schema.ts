// Checks what authors hand to the `define…` functions, at once, so that the error names their line.
import { z } from 'zod';

export const nameSchema = z.string().regex(/^[^\p{Cc}]{1,64}$/u, 'must be 1 to 64 characters on one line');

/** Which fields have been written is kept in 32 bits. */
export const fieldsSchema = z
  .record(
    z.string(),
    z.custom((value) => ['number', 'boolean', 'string'].includes(typeof value), 'must be a number, boolean or string'),
  )
  .refine((fields) => Object.keys(fields).length <= 32, 'can have 32 fields at most');

export const timersSchema = z.array(z.string()).max(32);

export const runSchema = z.custom(
  (run) => typeof run === 'function' && run.constructor.name === 'Function',
  'must be a plain function, neither async nor a generator: a tick cannot wait, so use a timer',
);

export function check(caller: string, schema: z.ZodType, options: unknown): void {
  const [issue] = schema.safeParse(options).error?.issues ?? [];
  if (issue)
    throw new TypeError(`${caller}: ${issue.path.length > 0 ? `${issue.path.join('.')}: ` : ''}${issue.message}`);
}

import { MalformedError } from '../../../base/errors.ts';

/** Returns undefined if `read` throws a `MalformedError`. */
export function unlessMalformed<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}

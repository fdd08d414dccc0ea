import { createRequire } from 'node:module';

/** Undefined in a Node that was built without it, where importing it throws. */
export const inspector = process.features.inspector
  ? (createRequire(import.meta.url)('node:inspector') as typeof import('node:inspector'))
  : undefined;

/** Whether this process listens for a debugger, and so may stand still at a breakpoint. */
export const isDebuggable = (): boolean => inspector?.url() !== undefined;

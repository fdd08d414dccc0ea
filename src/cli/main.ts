#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { UsageError, UserError } from '../messages/errors.ts';
import { addCommands } from './commands.ts';
import { printable } from './output.ts';

const FAILURE = 1;
const WRONG_USAGE = 2;

const { version, description } = createRequire(import.meta.url)('aushard/package.json') as {
  version: string;
  description: string;
};

const program = new Command('aushard')
  .description(description)
  .version(version)
  .exitOverride()
  // Commander puts its suggestion on a line of its own.
  .configureOutput({ outputError: (text, write) => write(`${printable(text.trim().replaceAll('\n', ' '))}\n`) });
await addCommands(program, process.argv[2]);

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof UserError) {
    console.error(`error: ${printable(error.message)}`);
    process.exit(error instanceof UsageError ? WRONG_USAGE : FAILURE);
  } else {
    // A bug of ours, for which the stack is what a report needs.
    console.error(error);
    process.exit(FAILURE);
  }
}

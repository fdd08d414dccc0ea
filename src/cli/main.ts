#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { UsageError, UserError } from '../base/errors.ts';
import { addCommands } from './commands.ts';
import { keepInspectFlagsFromChildren, withDebuggerPort } from './inspect-flags.ts';
import { printable } from './output.ts';
import { exit, unblockStdio } from './stdio.ts';

const FAILURE = 1;
const WRONG_USAGE = 2;
/** The commands that run until they are stopped. */
const SERVERS = ['start', 'up'];

const { version, description } = createRequire(import.meta.url)('aushard/package.json') as {
  version: string;
  description: string;
};

keepInspectFlagsFromChildren();

const program = new Command('aushard')
  .description(description)
  .version(version)
  .exitOverride()
  .hook('preAction', (_, command) => {
    if (!SERVERS.includes(command.name())) return;
    // A server's files hold password hashes or players' chat, so only their owner may read them.
    process.umask(0o077);
    unblockStdio();
  })
  // Exit explicitly, because scripts and unanswered calls may have left timers running.
  .hook('postAction', (_, command) => {
    if (command.parent?.name() === 'bench') process.stdout.write('', () => process.exit());
    return SERVERS.includes(command.name()) ? exit(0) : undefined;
  })
  // Commander puts its suggestion on a line of its own.
  .configureOutput({ outputError: (text, write) => write(`${printable(text.trim().replaceAll('\n', ' '))}\n`) });
await addCommands(program, process.argv[2]);

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`error: cannot write to stdout (${error.code}); send it elsewhere, or make room on its disk`);
  process.exit(FAILURE);
});

try {
  await program.parseAsync(withDebuggerPort(process.argv));
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof UserError) {
    console.error(`error: ${printable(error.message)}`);
    await exit(error instanceof UsageError ? WRONG_USAGE : FAILURE);
  } else {
    // An unexpected error is a bug, so print the stack for the report.
    console.error(error);
    await exit(FAILURE);
  }
}

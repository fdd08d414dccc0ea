import type { Command } from 'commander';
import { UsageError } from '../base/errors.ts';
import { MAX_COMMAND_LENGTH } from '../contracts/gm-commands.ts';
import { askShard } from '../deploy/admin-port.ts';
import { dataOption, jsonOption } from './options.ts';
import { printLines } from './output.ts';
import { shellUser } from './shell-entry.ts';

export function addAdminCommand(program: Command): void {
  program
    .command('admin')
    .description('run a GM command on the running shard; admin /help lists them')
    .argument('<line>', 'the command, in quotes, such as "/kick Hero spamming"')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(admin);
}

async function admin(typed: string, options: { data: string; json?: boolean }): Promise<void> {
  // The slash is optional, because Git Bash on Windows turns a word that begins with one into a path.
  const line = typed.trim().replace(/^\/?/, '/');
  if (line === '/' || line.length > MAX_COMMAND_LENGTH || /[\r\n]/.test(line))
    throw new UsageError(`give one command on one line, such as "/who", of ${MAX_COMMAND_LENGTH} characters at most`);
  const { lines, ok } = await askShard(options.data, { name: shellUser(), line });
  printLines(options, { ok, reply: lines.join('\n') }, lines);
  if (!ok) process.exitCode = 1;
}
